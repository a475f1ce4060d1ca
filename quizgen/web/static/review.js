// Deciding cases from the keyboard. The next card is ready at once, while decisions are saved in order behind it.

const list = document.querySelector("#cases");
const alerts = document.querySelector("#alerts");
const words = JSON.parse(alerts.dataset.words);
const [undoButton, onward, left] = ["#undo", "#onward", "#left"].map(id => document.querySelector(id));
const cards = [...list.querySelectorAll(".case")];
const history = []; // for undo: a card, and its cells before the decision
const failures = new Map();
const lastSent = new Map(); // by card
let current = null;
let queue = Promise.resolve();
let unsent = 0;

function goTo(card) {
  (card ?? onward)?.focus({ preventScroll: Boolean(card) });
  card?.scrollIntoView({ block: card.offsetHeight < innerHeight - 120 ? "center" : "start" });
}

const isWaiting = card => card.dataset.waiting !== "0" && !card.ariaBusy;

function decide(card, cells) {
  const step = { card };
  history.push(step);
  send(card, () => {
    step.before = JSON.parse(card.dataset.saved);
    return cells;
  }).then(() => {
    if (failures.has(card)) step.before = JSON.parse(card.dataset.saved); // there is nothing of ours to undo
  });
  if (onward) goTo(cards.slice(cards.indexOf(card) + 1).find(isWaiting) ?? cards.find(isWaiting));
}

function undo() {
  const step = history.pop();
  fill(step.card, step.before ?? JSON.parse(step.card.dataset.saved));
  send(step.card, () => step.before);
  goTo(step.card);
}

function fill(card, cells) {
  for (const box of card.querySelectorAll("textarea, input[type=text]")) box.value = cells[box.name];
  for (const line of card.querySelectorAll("[data-worth]")) line.checked = cells.ticked.split(", ").includes(line.value);
}

// The cells are asked for only when their turn comes, since they may depend on an earlier reply.
function send(card, cells) {
  unsent += 1;
  card.ariaBusy = "true";
  card.querySelector(".badge").textContent = words.saving;
  if (undoButton) undoButton.disabled = !history.length;
  lastSent.set(card, cells);
  queue = queue.then(async () => {
    const reply = await post(card, cells());
    unsent -= 1;
    show(card, reply, lastSent.get(card) !== cells);
    if (!unsent && !failures.size && "reloads" in list.dataset) location.reload();
  });
  return queue;
}

async function post(card, cells) {
  const [ids, state] = JSON.parse(card.dataset.seen);
  const body = new URLSearchParams([...Object.entries(cells), ...ids.flatMap(id => [["case", id], ["state", state]])]);
  try {
    return await (await fetch(list.dataset.url, { method: "POST", body, headers: { Accept: "application/json" } })).json();
  } catch {
    return { error: words.offline };
  }
}

// A reply that a later decision has overtaken is noted but not drawn, or it would bring back what was undone.
function show(card, { html, error }, isOvertaken) {
  const fresh = html && new DOMParser().parseFromString(html, "text/html").querySelector(".case");
  if (fresh) Object.assign(card.dataset, fresh.dataset);
  if (fresh && !isOvertaken) redraw(card, fresh);
  if (!isOvertaken) card.ariaBusy = null;
  card.classList.toggle("unsaved", Boolean(error));
  failures.delete(card);
  if (error) fail(card, error);
  alerts.replaceChildren(...[...failures.values()].slice(-1));
  if (left) left.textContent = cards.reduce((sum, each) => sum + Number(each.dataset.waiting), 0);
}

function redraw(card, fresh) {
  const hadFocus = card.contains(document.activeElement);
  if (hadFocus && card.dataset.edited) card.firstElementChild.replaceWith(fresh.firstElementChild);
  else card.replaceChildren(...fresh.children);
  if (hadFocus && !card.contains(document.activeElement)) card.focus({ preventScroll: true });
}

// The focus stays where it is, or the next key would decide the wrong card.
function fail(card, error) {
  Object.assign(card.querySelector(".badge"), { className: "badge bad", textContent: words.unsaved });
  const who = card.querySelector("[id^=who]").textContent.trim();
  const link = Object.assign(document.createElement("a"), { className: "notice bad", href: "#", textContent: `${who}: ${error}` });
  link.addEventListener("click", event => {
    event.preventDefault();
    goTo(card);
  });
  failures.set(card, link);
}

function submit(card) {
  const entered = new FormData(card);
  const cells = { ...Object.fromEntries(entered), ticked: entered.getAll("ticked").join(", ") };
  delete card.dataset.edited;
  decide(card, cells);
}

function choose(card, column, value) {
  card.elements[column].value = value;
  if (card.elements.answer) card.elements.answer.value = "";
  for (const line of card.querySelectorAll("[data-worth]")) line.checked = value !== "0";
  submit(card);
}

list.addEventListener("submit", event => {
  event.preventDefault();
  submit(event.target);
});

list.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button[type=button]");
  if (!button || detail > 1) return; // after a first click, another card lies under the pointer
  if (button.dataset.column) choose(button.form, button.dataset.column, button.value);
  else decide(button.form, {});
});

list.addEventListener("input", ({ target }) => {
  const card = target.form;
  card.dataset.edited = "yes";
  if (target.name === "answer") card.elements.marks.value = ""; // a mark would outrank the reading
  if (target.name !== "ticked") return;
  const ticked = [...card.querySelectorAll("[data-worth]:checked")];
  const sum = ticked.reduce((total, line) => total + Number(line.dataset.worth), 0);
  card.elements.marks.value = Math.min(Number(sum.toFixed(4)), card.dataset.most);
});

document.addEventListener("focusin", ({ target }) => {
  current = target.closest(".case") ?? current;
});

document.addEventListener("keydown", event => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const card = target.closest(".case");
  const isTyping = target.matches("textarea, input[type=text]");
  const isOnControl = target.matches("a, button, summary");
  const control = `[data-key="${CSS.escape(event.key.toLowerCase())}"]`;
  const keyed = isTyping ? null : (card?.querySelector(control) ?? document.querySelector(`.tools ${control}`));
  if (event.key === "Escape" && card) card.focus();
  else if (event.key === "Enter" && card && !isOnControl && !event.shiftKey) event.repeat || submit(card);
  else if (!keyed) return;
  else if (keyed.matches("textarea, input[type=text]")) keyed.focus(), keyed.select();
  else if (!event.repeat || "jk".includes(event.key)) keyed.click();
  event.preventDefault();
});

addEventListener("beforeunload", event => {
  if (unsent || failures.size) event.preventDefault();
});

if (onward) {
  document.querySelector("#next").addEventListener("click", () => goTo(cards[cards.indexOf(current) + 1]));
  document.querySelector("#previous").addEventListener("click", () => {
    goTo(document.activeElement === onward ? cards.at(-1) : cards[Math.max(cards.indexOf(current) - 1, 0)]);
  });
  undoButton.addEventListener("click", undo);
  onward.addEventListener("click", event => {
    event.preventDefault();
    queue.then(() => location.assign(onward.href));
  });
  goTo(cards[0]);
}
