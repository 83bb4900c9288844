// The page's state, and what each key and button does to it.

import { ask } from "./api.js";
import { Editor } from "./editor.js";
import { drawHeader, drawLists } from "./lists.js";
import { amount, button, byId, el, fill, note } from "./parts.js";
import { resultsView, testRows } from "./results.js";
import { topicView } from "./topic.js";

const TABS = ["log", "topics", "test"];
const POLL_MS = 300;
const TOAST_MS = 6000;
const typed = byId("try");

let tab = "log";
let position = 0;
let view = null; // what the main pane shows: an element, and its keys. Null while the next is on its way
let subject = null; // what that view is of
let results = { of: null }; // the test's, and the model and files that they are of
let isSaving = false;
let isWatching = false;
let toastTimer;

const app = {
  state: null,

  say(message, extra = null, isError = false) {
    const toast = byId("toast");
    fill(toast, el("span", {}, message), extra);
    toast.className = isError ? "error" : "";
    toast.hidden = false;
    clearTimeout(toastTimer);
    if (!isError) toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  },

  add: (to, labels) =>
    decide("add", { to, labels }, ({ file }) => {
      typed.value = "";
      app.say(`Added ${amount(labels.length, "phrase")} to ${file}`, button("Undo", "U", undo));
    }),

  skip: (text) => decide("skip", { text }, () => app.say("Skipped", button("Undo", "U", undo))),

  tryOut(text) {
    typed.value = text;
    draw();
  },
};

function fail(error) {
  app.say(error.message, button("Close", "Esc", () => (byId("toast").hidden = true)), true);
}

// One change at a time, so that a key that bounces does not act twice.
async function decide(action, body, done) {
  if (isSaving) return;
  isSaving = true;
  byId("toast").hidden = true;
  try {
    const state = await ask(action, body);
    done?.(state);
    adopt(state);
  } catch (error) {
    fail(error);
  }
  isSaving = false;
}

const undo = () =>
  decide("undo", {}, (state) => {
    const row = state.groups.findIndex((group) => group.text === state.undone[0]);
    typed.value = row < 0 && state.undone.length === 1 ? state.undone[0] : "";
    if (row >= 0 && state.undone.length === 1) [tab, position] = ["log", row];
    app.say(`Took back ${amount(state.undone.length, "phrase")}`);
  });

const retrain = () => decide("retrain");

function adopt(state) {
  const hasRetrained = app.state?.ready && state.progress.revision !== app.state.progress.revision;
  const current = app.state?.groups[position]?.text;
  app.state = state;
  // A new order does not take away an utterance that is being labelled.
  if (view?.isEdited && view.group && !isSaving) {
    const row = state.groups.findIndex((group) => group.text === current);
    if (row < 0) state.groups.splice(position, 0, view.group);
    else position = row;
  }
  if (hasRetrained && !state.published) fetchResults().then(announceResults, fail);
  draw();
  watch();
}

const edition = (state) => `${state.progress.revision} ${state.revision}`;

async function fetchResults() {
  const of = edition(app.state);
  if (results.of === of) return;
  results = { ...(await ask("test")), of };
  if (tab === "test") draw();
}

function announceResults() {
  const { baseline, fixed, broken } = results;
  if (!baseline) return app.say("Retrained");
  app.say(`Retrained: ${fixed.count} fixed and ${broken.count} broken`, button("Show", "", () => go("test", 0)));
}

// Follow the running job, and fetch the whole state when it has brought something.
async function watch() {
  if (isWatching) return;
  isWatching = true;
  try {
    while (app.state.progress.doing) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const progress = await ask("progress");
      if (progress.error) fail(new Error(progress.error));
      if (progress.doing && progress.revision === app.state.progress.revision) drawHeader({ ...app.state, progress });
      else adopt(await ask("state"));
    }
  } catch (error) {
    fail(error);
  }
  isWatching = false;
}

function go(newTab, newPosition = newTab === tab ? position : 0) {
  [tab, position, typed.value] = [newTab, newPosition, ""];
  byId("detail").focus({ preventScroll: true });
  draw();
}

function draw() {
  const { state } = app;
  if (!state) return;
  const rows = { log: state.groups, topics: state.topics, test: [null, ...testRows(results)] }[tab];
  position = Math.max(Math.min(position, rows.length - 1), 0);
  drawHeader(state);
  drawLists(state, tab, rows, typed.value.trim() ? -1 : position, (row) => go(tab, row));
  drawDetail(state, rows[position]).catch(fail);
}

async function drawDetail(state, row) {
  const text = typed.value.trim() || row?.text;
  const wanted = JSON.stringify([text || [tab, row], edition(state)]);
  if (wanted === subject || (view?.isEdited && view.text === text && !isSaving)) return;
  [subject, view] = [wanted, null];
  const next = await viewOf(state, text, row);
  if (subject !== wanted) return; // the author has moved on
  view = next;
  fill(byId("detail"), view.element);
}

async function viewOf(state, text, row) {
  const plain = (message) => ({ element: note(message), keys: {} });
  if (!state.ready) return plain("The first model is on its way.");
  if (text) return new Editor(await ask("explain", { text }), tab === "log" && !typed.value.trim() ? row : null, app);
  if (tab === "test") return fetchResults().then(() => resultsView(results, state));
  return row ? topicView(row, app) : plain("Type above to see what the model makes of it.");
}

const step = (by) => () => go(tab, position + by);
const turn = (by) => () => go(TABS.at((TABS.indexOf(tab) + by) % TABS.length));
const KEYS = {
  "/": () => typed.select(),
  "?": () => byId("keys").showModal(),
  "[": turn(-1),
  "]": turn(1),
  ArrowUp: step(-1),
  ArrowDown: step(1),
  k: step(-1),
  j: step(1),
  r: retrain,
  u: undo,
};

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.target.closest("dialog")) return;
  if (event.key === "Escape") byId("toast").hidden = true;
  if (event.target === typed) {
    if (event.key === "Escape") go(tab);
    if (event.key === "Enter") byId("detail").focus();
    return;
  }
  if (event.key === "Enter" && event.target.matches("button, summary")) return;
  // On a keyboard for another script, a letter's place stands for it.
  const letter = /^[^\0-~]$/u.test(event.key) ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const key = letter.length === 1 ? letter.toLowerCase() : letter;
  const action = app.state && (view?.keys[key] ?? KEYS[key]);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || /^(Arrow|[jk]$)/.test(key)) action(event);
});

// A clicked button gives the keys back, so that Enter does not press it again.
addEventListener("click", (event) => {
  if (event.target.matches("dialog")) event.target.close();
  else if (event.detail && event.target.closest("button") && !document.querySelector("dialog[open]")) {
    byId("detail").focus({ preventScroll: true });
  }
});

async function load(action) {
  try {
    const state = await ask(action);
    if (byId("toast").matches(".error")) byId("toast").hidden = true;
    adopt(state);
    if (state.progress.error) fail(new Error(state.progress.error));
  } catch (error) {
    fail(error);
  }
}

typed.oninput = draw;
byId("retrain").onclick = retrain;
byId("publish").onclick = () => decide("publish");
byId("help").onclick = KEYS["?"];
for (const one of document.querySelectorAll("[data-tab]")) one.onclick = () => go(one.dataset.tab);
addEventListener("focus", () => load("reload")); // the author may be back from an editor
addEventListener("hashchange", () => location.reload());
await load("state");
if (!app.state?.lines) typed.focus();
