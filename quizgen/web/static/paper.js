// Saves each answer as it is typed. Until the server has it, a copy waits in this browser's storage.

const PAUSE = 600; // milliseconds without typing
const LONGEST_WAIT = 4000; // while typing goes on
const RETRY = 3000;
const PATIENCE = 10_000;

const paper = document.querySelector("#paper");
const words = JSON.parse(paper.dataset.words);
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
let turn = 0;

/** The status and JSON of the reply. Status 0 means that none came. */
async function post(url, pairs) {
  const options = { method: "POST", body: new URLSearchParams(pairs), headers: { Accept: "application/json" } };
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE) });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0 };
  }
}

/** A browser may refuse storage. The answer is then still saved, but would not outlive the tab while offline. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

class Answer {
  state = "saved"; // or saving, offline, conflict, refused

  constructor(box) {
    this.box = box;
    this.label = box.dataset.label;
    this.revision = Number(box.dataset.revision);
    this.inputs = [...box.querySelectorAll("input, select, textarea")];
    this.isChoice = box.querySelector(".choice") !== null;
    this.storageKey = `quizgen/${paper.dataset.id}/${this.label}`;
    box.addEventListener("input", () => this.changed());
  }

  get cells() {
    return this.inputs.filter(input => !this.isChoice || input.checked).map(input => input.value);
  }

  set cells(cells) {
    this.inputs.forEach((input, at) => {
      if (this.isChoice) input.checked = cells.includes(input.value);
      else input.value = cells[at] ?? "";
    });
  }

  /** Takes up what an earlier visit could not send. */
  recover() {
    const kept = JSON.parse(withStorage(storage => storage.getItem(this.storageKey)));
    if (!kept) return;
    if (String(kept.cells) === String(this.cells)) return this.forget();
    if (!("open" in paper.dataset)) return this.tell(`${words.never_sent} ${kept.cells.join(", ")}`);
    [this.cells, this.revision] = [kept.cells, kept.revision];
    this.changed();
  }

  changed() {
    const kept = JSON.stringify({ cells: this.cells, revision: this.revision });
    withStorage(storage => storage.setItem(this.storageKey, kept));
    if (this.state === "conflict") return;
    if (this.state !== "offline") this.become("saving");
    this.since ??= Date.now();
    this.sendIn(Date.now() - this.since > LONGEST_WAIT ? 0 : PAUSE);
  }

  sendIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), milliseconds);
  }

  async send() {
    clearTimeout(this.timer);
    if (this.state === "saved" || this.state === "conflict") return;
    const [cells, own] = [this.cells, ++turn];
    [this.latest, this.since] = [own, null];
    const pairs = [...cells.map(cell => ["value", cell]), ["revision", this.revision], ["tab", tab], ["turn", own]];
    const reply = await post(paper.dataset.answers + this.label, pairs);
    if (this.latest !== own) return;
    if (reply.status === 200) this.saved(reply, cells);
    else if (reply.status === 409) this.conflict(reply);
    else if (reply.status === 0 || reply.status >= 500) this.retry("offline");
    else this.retry("refused", `${words.not_saved} ${reply.error}`); // the teacher may give an extension
  }

  saved(reply, cells) {
    this.revision = reply.revision;
    if (JSON.stringify(cells) !== JSON.stringify(this.cells)) return this.changed();
    this.forget();
    this.box.querySelector(".field").dispatchEvent(new CustomEvent("reading", { bubbles: true, detail: reply.reading }));
    this.become("saved");
  }

  retry(state, message) {
    this.become(state, message);
    this.sendIn(RETRY);
  }

  conflict(other) {
    const settle = cells => () => {
      [this.cells, this.revision, this.state] = [cells ?? this.cells, other.revision, "saving"];
      this.changed();
      this.inputs[0].focus();
    };
    const keep = element("button", { type: "button", onclick: settle(null) }, words.keep_mine);
    const take = element("button", { type: "button", onclick: settle(other.cells) }, words.take_other);
    const theirs = element("p", { className: "typed" }, other.typed || words.blank);
    this.become("conflict", words.other_answer, theirs, element("p", { className: "row" }, keep, take));
  }

  forget() {
    withStorage(storage => storage.removeItem(this.storageKey));
  }

  become(state, ...message) {
    const isNews = state !== this.state;
    this.state = state;
    if (isNews) this.tell(...message);
    showState();
  }

  tell(...message) {
    this.box.querySelector(".notice")?.remove();
    if (message[0]) this.box.append(element("div", { className: "notice bad", role: "alert" }, ...message));
  }
}

const answers = [...paper.querySelectorAll(".answer")].map(box => new Answer(box));
const unsaved = () => answers.filter(answer => answer.state !== "saved");

function showState(message) {
  const worst = ["conflict", "refused", "offline", "saving"].find(state => answers.some(each => each.state === state));
  const line = document.querySelector("#state");
  const text = message ?? words[worst ?? "saved"];
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("trouble", Boolean(message) || ![undefined, "saving"].includes(worst));
}

async function askToHandIn() {
  await Promise.all(answers.map(answer => answer.send()));
  if (unsaved().length) return unsaved()[0].inputs[0].focus();
  const labels = test => answers.filter(test).map(answer => answer.label).join(", ");
  const blank = labels(answer => !answer.cells.some(cell => cell.trim()));
  const unreadable = labels(answer => answer.box.querySelector(".unreadable"));
  const doubts = document.querySelector("#doubts");
  doubts.innerText = [blank && `${words.left_blank} ${blank}`, unreadable && `${words.unreadable} ${unreadable}`].filter(Boolean).join("\n");
  doubts.hidden = !blank && !unreadable;
  document.querySelector("#confirm").showModal();
}

async function handIn({ submitter }) {
  if (!submitter.value) return;
  const reply = await post(paper.dataset.handIn, answers.map(answer => [answer.label, answer.revision]));
  if (reply.status !== 200) return showState(`${words.not_handed_in} ${reply.error ?? words.try_again}`);
  location.replace(location.pathname);
}

/** By the server's clock. The server decides, so a tab that missed an extension loses nothing. */
function countDown(seconds) {
  const end = Date.now() + 1000 * seconds;
  setInterval(() => {
    const minutes = Math.max(Math.ceil((end - Date.now()) / 60_000), 0);
    document.querySelector("#left").textContent = minutes <= 180 ? `${words.minutes_left} ${minutes}` : "";
  }, 1000);
}

answers.forEach(answer => answer.recover());
if ("open" in paper.dataset) {
  paper.addEventListener("submit", event => event.preventDefault());
  document.querySelector("#hand-in").addEventListener("click", askToHandIn);
  document.querySelector("#confirm").addEventListener("submit", handIn);
  document.addEventListener("visibilitychange", () => answers.forEach(answer => answer.send()));
  addEventListener("beforeunload", event => unsaved().length && event.preventDefault());
  if (paper.dataset.start) post(paper.dataset.start, []);
  if (paper.dataset.seconds) countDown(Number(paper.dataset.seconds));
}
