// Shows the screen that the server sends. Texts only ever go into textContent.

import { startClock, stopClock } from "./clock.js";
import { Refusal, send } from "./server.js";

const REDIRECT_DELAY_MS = 2500;
const DOUBLE_TAP_MS = 350;
const EXITS = {
  complete: ["Thank you", "You have finished, and your answers are saved."],
  full: ["This study is full", "There is nothing left to judge at the moment. Thank you for your interest."],
  declined: ["You have not taken part", "We have stored nothing about you. Thank you for your time."],
  withdrawn: ["You have withdrawn", "Your answers have been deleted."],
  requested: [
    "Your request is with the researcher",
    "These answers were not all given in this browser, so the researcher will delete them after checking that the " +
      "request is yours. To delete them at once, withdraw in the browser that you took the study in.",
  ],
};

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

let busy = false;
let instructed = false;
let redirect = null;
let shownAt = 0;

// One request at a time: what is pressed meanwhile is dropped, not applied to a question nobody has seen.
async function call(action, details = {}) {
  if (busy) return null;
  busy = true;
  $("#screen").setAttribute("aria-busy", "true");
  try {
    const reply = await send(action, details, () => {
      const waiting = "Cannot reach the server. Keep this page open: it will carry on by itself.";
      if ($("#alert").textContent !== waiting) $("#alert").textContent = waiting;
    });
    $("#alert").textContent = reply.notice ?? "";
    return reply;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    $("#alert").textContent = error.message;
    return null;
  } finally {
    busy = false;
    $("#screen").removeAttribute("aria-busy");
  }
}

async function act(action) {
  const reply = await call(action);
  if (!reply) return;
  show(reply);
  // Only straight after finishing, so that someone who opens the link again can still withdraw.
  if (action === "finish" && reply.screen === "complete" && reply.address) {
    $("#message").append(" You are being sent back now.");
    redirect = setTimeout(() => $("#return").click(), REDIRECT_DELAY_MS);
  }
}

function show(screen) {
  stopClock();
  const name = screen.screen === "question" && screen.first && !instructed ? "instructions" : screen.screen;
  $("#screen").replaceChildren($(`template#${name in EXITS ? "exit" : name}`).content.cloneNode(true));
  $("#contact").textContent = screen.contact && `Questions or problems: ${screen.contact}`;
  $("#withdraw").hidden = !["instructions", "question", "review", "complete"].includes(name);
  $("#shortcuts-label").hidden = name !== "question";
  $("#spoken").textContent = "";
  (name in EXITS ? fillExit : { identify, consent, instructions, question, review }[name])?.(screen);
  for (const button of $$("[data-action]")) button.onclick = () => act(button.dataset.action);
  document.title = $("h1").textContent;
  shownAt = performance.now();
  scrollTo(0, 0);
  $("h1").focus({ preventScroll: true });
}

function identify(screen) {
  if (screen.platform === "prolific") $("#id-help").textContent = "Paste your Prolific ID. It has 24 characters.";
  $("#screen form").onsubmit = (event) => {
    event.preventDefault();
    const address = new URL(location.href);
    address.searchParams.set("id", $("#participant").value.trim());
    history.replaceState(null, "", address);
    act("look");
  };
}

function consent(screen) {
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  $("#length").textContent =
    `There are up to ${counted(screen.questions, "question")}. It takes about ${counted(screen.minutes, "minute")}.`;
  $("#terms").textContent = screen.consent;
}

const entries = (texts, details) =>
  texts.map((textContent) => Object.assign(document.createElement("li"), { textContent, ...details }));
const POST = { className: "post", dir: "auto" };
const copyOf = (name) => $(`template#${name}`).content.firstElementChild.cloneNode(true);

function instructions(screen) {
  if (screen.instructions.length) $("ol").replaceChildren(...entries(screen.instructions));
  $("#begin").textContent = screen.practice ? "Start the practice" : "Start";
  $("#begin").onclick = () => {
    instructed = true;
    show(screen);
  };
}

function showAuthors(screen) {
  $("#text").textContent = screen.text;
  for (const [side, posts] of Object.entries(screen.examples)) $(`#examples-${side}`).append(...entries(posts, POST));
  // A short text stays in view while the examples scroll past it.
  $("#probe").classList.toggle("pinned", $("#probe").offsetHeight < innerHeight / 4);
}

function showCards(screen) {
  $("#probe").remove();
  $(".authors").className = "cards";
  $(".cards").replaceChildren();
  for (const [title, texts] of screen.cards) {
    const card = $(".cards").appendChild(copyOf("card"));
    card.firstElementChild.textContent = title;
    card.classList.toggle("rival", Object.values(screen.answers).includes(title));
    card.lastElementChild.append(...entries(texts, POST));
  }
}

function question(screen) {
  const form = $("#screen form");
  $("#place").textContent = `${screen.practice ? "Practice" : "Question"} ${screen.number} of ${screen.total}.`;
  $("#asked").textContent = $("legend").textContent = screen.question;
  Object.assign($("progress"), { max: screen.total, value: screen.number - 1 });
  (screen.cards ? showCards : showAuthors)(screen);
  for (const [value, label] of Object.entries(screen.answers)) {
    const choice = $(".sides").appendChild(copyOf("choice"));
    choice.append(label);
    choice.control.value = value;
  }
  const scale = "1" in screen.answers;
  $(".sides").classList.toggle("scale", scale);
  $(".sureness").hidden = scale;
  $("#keys").textContent = scale ? "1 to 5 to choose" : "A or B to choose, 1 to 3 for confidence";
  $("#back").disabled = !screen.can_go_back;
  if (screen.side) form.elements.side.value = screen.side;
  form.onchange = () => ($("#feedback").textContent = "");

  let confidence;
  const setConfidence = (level) => {
    confidence = level;
    for (const button of $$(".sureness button")) button.setAttribute("aria-pressed", Number(button.value) === level);
  };
  setConfidence(screen.confidence);
  for (const button of $$(".sureness button")) {
    button.onclick = () => setConfidence(confidence === Number(button.value) ? null : Number(button.value));
  }

  if (screen.practice) $("#next").textContent = "Check";
  form.onsubmit = async (event) => {
    event.preventDefault();
    const side = form.elements.side.value;
    if (!side) $("#feedback").textContent = `Choose ${scale ? "a rating" : Object.values(screen.answers).join(" or ")} first.`;
    if (!side || busy) return;
    const { token, revision } = screen;
    const reply = await call("answer", { token, revision, side, confidence, seconds: stopClock() });
    if (reply?.solution || reply?.feedback) giveFeedback(form, side, reply);
    else if (reply) show(reply);
  };
  startClock(screen);
}

function giveFeedback(form, side, reply) {
  const right = side === reply.solution;
  const last = reply.practice ? "" : " The study starts next, and gives no feedback.";
  const verdict = reply.feedback ?? `${right ? "Correct" : "Not this time"}: Author ${reply.solution} wrote it.`;
  $("#feedback").className = reply.feedback ? "advice" : right ? "right" : "wrong";
  $("#feedback").textContent = verdict + last;
  $(`#examples-${reply.solution}`)?.parentElement.classList.add("solution");
  for (const control of $$(".sides input, .sureness button")) control.disabled = true;
  $("#next").textContent = "Next";
  $("#next").focus({ preventScroll: true });
  shownAt = performance.now();
  form.onsubmit = (event) => {
    event.preventDefault();
    show(reply);
  };
}

function review(screen) {
  $("#message").textContent = screen.message ?? "";
  $("#back").disabled = !screen.can_go_back;
}

function fillExit(screen) {
  const [title, message] = EXITS[screen.screen];
  const prolific = screen.platform === "prolific";
  $("h1").textContent = screen.title ?? title;
  $("#message").textContent = screen.message ?? message;
  if (prolific && screen.code && screen.screen !== "complete") {
    $("#message").append(" Please return your submission on Prolific.");
  }
  $("#code").textContent = screen.code;
  $("#code-line").hidden = !screen.code;
  $("#return").hidden = !screen.address;
  $("#return").textContent = prolific ? "Return to Prolific" : "Return to the platform";
  if (screen.address) $("#return").href = screen.address;
}

function shortcut(event) {
  const key = event.key.toUpperCase();
  const choice = $$("input[name=side]").find((each) => each.value === key);
  if (choice) return choice;
  if (["1", "2", "3"].includes(key)) return $(`.sureness button[value="${key}"]`);
  if (key === "BACKSPACE") return $("#back");
  if (key === "ENTER" && !event.target.matches("button, a")) return $("#next");
  return null;
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.id === "participant") return;
  if (event.repeat && (event.key === "Enter" || shortcut(event))) return event.preventDefault();
  const control = $("#shortcuts").checked && !$("#withdrawal").open && shortcut(event);
  if (!control) return;
  event.preventDefault();
  if (busy || control.disabled) return;
  control.click();
  if (control.type === "radio") $("#spoken").textContent = `${control.parentElement.textContent.trim()} chosen`;
  if (control.hasAttribute("aria-pressed")) {
    $("#spoken").textContent = control.ariaPressed === "true" ? control.textContent : "No confidence given";
  }
});

// While an answer is on its way it cannot be changed, and the second click of a double click must not land
// on whatever has just appeared in the same place.
$("#screen").addEventListener(
  "click",
  (event) => {
    if (!busy && !(event.detail > 1 && performance.now() - shownAt < DOUBLE_TAP_MS)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

$("#withdraw").onclick = () => {
  if (busy) return;
  clearTimeout(redirect);
  $("#withdrawal").returnValue = "";
  $("#withdrawal").showModal();
};
$("#withdrawal").onclose = () => $("#withdrawal").returnValue === "withdraw" && act("withdraw");

// With an unusable ID in the link, the reason is on show and the visitor can type a better one.
const first = (await call("look")) ?? (await send("look", { query: {} }, () => {}).catch(() => null));
if (first) show(first);
else $("h1").textContent = "This link does not work";
