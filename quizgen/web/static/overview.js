// Keeps the list of students up to date, and says how many reviews are open.

const EVERY = 10_000; // milliseconds

setInterval(async () => {
  const list = document.querySelector("#students");
  if (document.hidden || list.contains(document.activeElement)) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  list.replaceWith(new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#students"));
  document.dispatchEvent(new Event("times"));
}, EVERY);

// Asked for afterwards, so that the page does not wait while a large class is marked.
const reviews = document.querySelector("#reviews a");
const release = document.querySelector("[value=release]");
const question = release?.dataset.confirm;

function tell(text) {
  reviews.textContent = text;
  if (release) release.dataset.confirm = `${text} ${question}`;
}

tell(reviews.textContent);
const counted = await fetch(reviews.dataset.count, { headers: { Accept: "application/json" } }).catch(() => null);
if (counted) counted.json().then(({ text, error }) => tell(text ?? error));
