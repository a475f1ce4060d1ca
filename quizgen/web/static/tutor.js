// A session's page. Moves are sent without leaving it, so a lost connection loses nothing and outcomes can be announced.

const LAST_CALL = 2; // seconds before a mock ends, when what is in the field is sent
const WARNINGS = [300, 60]; // seconds left

const find = selector => document.querySelector(selector);
const words = () => JSON.parse(find("#session").dataset.words);
const inputs = () => [...document.querySelectorAll("#move [name=value]")];
const isTicked = input => ["radio", "checkbox"].includes(input.type);
const draftKey = () => `quizgen/${find("#session").dataset.name}/${find("#move")?.dataset.field}`;
const announce = text => { find("#announced").textContent = text; };
let isBusy = false;
let clock;

// The style sheet needs the problem's height to keep its end in view.
const measure = () => find(".problem")?.style.setProperty("--height", `${find(".problem").offsetHeight}px`);
addEventListener("resize", measure);
addEventListener("pageshow", ({ persisted }) => { if (persisted) load(); });

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#move")) return;
  sessionStorage.setItem(draftKey(), JSON.stringify(inputs().map(input => isTicked(input) ? input.checked : input.value)));
});

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  if (draft?.length !== inputs().length) return;
  inputs().forEach((input, at) => { input[isTicked(input) ? "checked" : "value"] = draft[at]; });
  inputs()[0].dispatchEvent(new Event("input", { bubbles: true }));
}

// On the window, so that a confirmation has had its say.
addEventListener("submit", event => {
  if (event.target.id !== "move" || event.defaultPrevented) return;
  event.preventDefault();
  load({ method: "POST", body: new URLSearchParams(new FormData(event.target, event.submitter)) });
});

// The second click of a double click would land on the next part's button.
addEventListener("click", event => {
  if (event.detail > 1 && event.target.closest("button")?.form?.id === "move") event.preventDefault();
}, true);

async function load(request = {}) {
  if (isBusy) return;
  isBusy = true;
  try {
    const response = await fetch(location.pathname, { ...request, signal: AbortSignal.timeout(30_000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.querySelector("#session")) show(page, request.body);
    else complain(page.querySelector("[role=alert]")?.textContent ?? words().offline);
  } catch {
    complain(words().offline);
  } finally {
    isBusy = false;
  }
}

function complain(text) {
  Object.assign(find("#trouble"), { hidden: false, textContent: text }).scrollIntoView({ block: "nearest" });
}

function show(page, sent) {
  if (sent && !page.querySelector("#stale")) sessionStorage.removeItem(draftKey());
  const heading = find("h1").textContent;
  const problemScroll = find(".problem")?.scrollTop;
  find("#session").replaceWith(page.querySelector("#session"));
  document.title = page.title;
  const isNewProblem = find("h1").textContent !== heading;
  if (!isNewProblem) find(".problem")?.scrollTo(0, problemScroll);
  begin(isNewProblem);
  announce([find("#stale"), find("#latest") ?? find(".notes"), find("#summary h3")].map(each => each?.innerText.slice(0, 600) ?? "").join(" "));
}

function begin(isNewProblem) {
  restoreDraft();
  startClock();
  measure();
  const latest = find("#latest");
  for (const step of document.querySelectorAll("#latest details, #move .hint details, #summary details")) step.open = true;
  if (latest && (!inputs().length || latest.matches(".explain"))) {
    latest.focus({ preventScroll: true }); // there is something to read first
    (latest.closest(".done") ?? latest).scrollIntoView({ block: "start" });
  } else if (isNewProblem && !latest) {
    scrollTo(0, 0);
    // A phone's keyboard would cover a problem that has not been read yet.
    (matchMedia("(pointer: fine)").matches && inputs()[0] || find("h1")).focus({ preventScroll: true });
  } else {
    (inputs().find(input => input.checked) ?? inputs()[0])?.focus({ preventScroll: true });
    // If they do not all fit, the last of these wins.
    for (const each of [find("#move .actions"), find("#move .field"), find("#stale") ?? latest]) each?.scrollIntoView({ block: "nearest" });
  }
}

function startClock() {
  clearInterval(clock);
  const face = find("#countdown");
  if (!face) return;
  let before = Number(face.dataset.seconds);
  const end = Date.now() + 1000 * before;
  const tick = () => {
    const left = (end - Date.now()) / 1000;
    const seconds = Math.max(Math.ceil(left), 0);
    const passed = mark => before > mark && left <= mark;
    face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    face.classList.toggle("fair", left <= WARNINGS[0]);
    if (WARNINGS.some(passed)) announce(`${words().left} ${face.textContent}`);
    if (passed(LAST_CALL) && sessionStorage.getItem(draftKey())) find("#move").requestSubmit(find("#move .primary"));
    if (left < 0 && find("#trouble").hidden) load();
    before = left;
  };
  clock = setInterval(tick, 500);
  tick();
}

begin(true);
