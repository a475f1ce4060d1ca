// Keeps the list of students up to date.

const EVERY = 10_000; // milliseconds

setInterval(async () => {
  const list = document.querySelector("#students");
  if (document.hidden || list.contains(document.activeElement)) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  list.replaceWith(new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#students"));
  document.dispatchEvent(new Event("times"));
}, EVERY);
