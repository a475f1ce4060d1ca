// What every page does: switching language, confirming, showing times, and helping to fill in an answer's field.

const PAUSE = 250; // milliseconds without typing
const SIGNS = { "−": "-", "/": "/", ".": ".", "√": "√", "(": "(", ")": ")", "^": "^" };

document.addEventListener("click", ({ target }) => {
  const code = target.closest("[data-language]")?.dataset.language;
  if (!code) return;
  document.cookie = `quizgen-lang=${code}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
});

document.addEventListener("submit", event => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A browser prints the page's address, and the secret is in it.
addEventListener("beforeprint", () => {
  const address = location.href;
  history.replaceState(null, "", "/");
  addEventListener("afterprint", () => history.replaceState(null, "", address), { once: true });
});

// Times are shown and typed in the browser's zone, which may not be the server's.
function showTimes() {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}
showTimes();
document.addEventListener("times", showTimes);

for (const input of document.querySelectorAll("[data-moment]")) {
  const moment = new Date(input.dataset.moment);
  if (input.dataset.moment) input.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  input.form.addEventListener("formdata", ({ formData }) => {
    if (input.value) formData.set(input.name, new Date(input.value).toISOString());
  });
}

// Not every browser lets the keyboard reach a table or formula that scrolls sideways.
function offerScrolling() {
  const wide = [...document.querySelectorAll(".scroll")].filter(box => box.scrollWidth > box.clientWidth);
  for (const box of wide) if (!box.querySelector("a, input, select")) box.tabIndex = 0;
}
addEventListener("load", offerScrolling);
document.addEventListener("toggle", offerScrolling, true);

const waiting = new WeakMap();

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".field[data-reading]");
  if (!field) return;
  clearTimeout(waiting.get(field));
  const turn = setTimeout(() => showReading(field, turn), PAUSE);
  waiting.set(field, turn);
});

async function showReading(field, turn) {
  const inputs = [...field.querySelectorAll("input[type=text]")];
  if (!inputs.length) return;
  const body = new URLSearchParams(inputs.map(input => ["value", input.value]));
  const response = await fetch(field.dataset.reading, { method: "POST", body }).catch(() => null);
  const reading = response?.ok ? await response.json() : { html: "", is_readable: true };
  if (waiting.get(field) === turn) field.dispatchEvent(new CustomEvent("reading", { bubbles: true, detail: reading }));
}

document.addEventListener("reading", ({ target, detail }) => {
  const line = target.querySelector(".reading");
  line.innerHTML = detail.html;
  line.classList.toggle("unreadable", !detail.is_readable);
});

// Enter moves on through a grid, and sends only from its last cell.
document.addEventListener("keydown", event => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".field input[type=text]")) return;
  const inputs = [...event.target.closest(".field").querySelectorAll("input")];
  const next = inputs[inputs.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// A phone's keyboard keeps these signs on other pages. The style sheet shows the strip only on touch screens.
const strip = Object.assign(document.createElement("div"), { className: "signs", ariaHidden: "true" });
for (const [face, sign] of Object.entries(SIGNS)) {
  const key = Object.assign(document.createElement("button"), { type: "button", textContent: face, tabIndex: -1 });
  key.addEventListener("mousedown", event => event.preventDefault()); // the cell keeps the focus
  key.addEventListener("click", () => insert(sign));
  strip.append(key);
}

function insert(sign) {
  const input = document.activeElement;
  if (!input.matches(".field input[type=text]")) return;
  input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".field input[type=text]")) target.closest(".field").querySelector(".reading").before(strip);
});
