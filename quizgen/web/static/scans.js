// Confirming scans: Enter saves a card and moves to the next that waits, and ? shows its whole page.

const queue = document.getElementById("queue");
const whole = document.getElementById("whole");
const words = JSON.parse(queue.dataset.words);

const inputsOf = (card, name) => [...card.querySelectorAll(`[name=${name}]`)];

function moveOn(from) {
  const cards = [...queue.querySelectorAll("form")];
  const next = cards.slice(cards.indexOf(from) + 1).find(card => "waits" in card.dataset);
  if (!next) return (from || !cards.length) && document.getElementById("onward").focus();
  (next.querySelector("[data-doubted]") ?? next.querySelector("[name=text]")).focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}

async function send(card) {
  const body = new URLSearchParams(new FormData(card));
  if ("insists" in card.dataset) body.set("insists", "");
  try {
    const response = await fetch(card.getAttribute("action"), { method: "POST", body, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return { error: words.unsaved };
  }
}

function setState(card, state) {
  card.toggleAttribute("data-waits", state === "waits");
  Object.assign(card.querySelector(".badge"), { textContent: words[state], className: `badge ${state === "waits" ? "fair" : "good"}` });
}

queue.addEventListener("submit", async event => {
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  const card = event.target, inputs = inputsOf(card, "text"), remark = card.querySelector(".remark");
  if (inputs[0].readOnly) return; // it is on its way
  for (const input of inputs) input.readOnly = true;
  const reply = await send(card);
  for (const input of inputs) input.readOnly = false;
  remark.textContent = reply.error ?? "";
  card.toggleAttribute("data-insists", "doubt" in reply);
  if ("doubt" in reply) {
    remark.innerHTML = reply.doubt;
    remark.append(` ${words.insist}`);
  }
  if (!reply.saved) return;
  for (const each of [inputs, inputsOf(card, "seen")]) each.forEach((input, at) => (input.value = reply.saved[at]));
  for (const input of inputs) delete input.dataset.doubted;
  setState(card, "confirmed");
  moveOn(card);
});

queue.addEventListener("input", ({ target }) => {
  delete target.form.dataset.insists;
  setState(target.form, "waits");
});

queue.addEventListener("focusin", ({ target }) => target.select?.());

function showWhole(card) {
  whole.querySelector("img").src = card.dataset.whole;
  whole.showModal();
}

queue.addEventListener("click", ({ target }) => target.closest("[data-shows-whole]") && showWhole(target.closest("form")));

document.addEventListener("keydown", event => {
  // A key that is held down must not confirm readings that nobody has seen.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  const card = event.target.closest("form.scan");
  if (!["?", "？"].includes(event.key) || !(card || whole.open)) return;
  event.preventDefault();
  if (whole.open) whole.close();
  else showWhole(card);
});

moveOn(null);
