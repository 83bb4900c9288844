// The newest model on the test, and what it fixed and broke.

import { el, intentName, marked, note, section } from "./parts.js";

const TITLES = { broken: "Broken", fixed: "Fixed", wrong: "Wrong" };

// The phrases that are worth a closer look, each as the newest model answers it.
export function testRows(results) {
  return Object.entries(TITLES).flatMap(([name, title]) =>
    (results[name]?.shown ?? []).map(({ now }) => ({ ...now, title, isBroken: name === "broken" })),
  );
}

export function resultsView(results, state) {
  if (!results.scores.length) {
    const advice = `There is no test yet. Press T on an utterance to add it to ${state.test_path}.`;
    return { element: note(advice), keys: {} };
  }
  const counts = results.baseline && ["fixed", "broken"].map((name) => count(name, results[name].count));
  const element = el(
    "div",
    { id: "results" },
    el("div.scores", {}, counts, results.scores.map(score)),
    note(results.baseline ? `Compared with ${results.baseline}.` : "Retrain to see what your additions fix and break."),
    results.warnings.map((warning) => el("p.warning", {}, warning)),
    Object.entries(TITLES).map(([name, title]) => list(name, title, results[name])),
  );
  return { element, keys: {} };
}

function count(name, number) {
  return el(`div.score.${number ? name : "none"}`, {}, el("span.faint", {}, TITLES[name]), el("b", {}, `${number}`));
}

function score({ title, now, before }) {
  const was = before !== null && el("span.faint", {}, `was ${before.toFixed(1)}%`);
  return el("div.score", {}, el("span.faint", {}, title), el("b", {}, `${now.toFixed(1)}%`), was);
}

function list(name, title, { count, shown }) {
  if (!count) return null;
  const rest = count > shown.length && note(`and ${count - shown.length} more, which zoo evaluate lists`);
  return el(`div.${name}`, {}, section(`${title}: ${count}`, shown.map(outcome), rest));
}

// A right answer is the expected one, so it is not repeated.
function outcome({ expected, now, before }) {
  const tag = (slot) => (slot.value === null ? slot.slot : `${slot.slot} = ${slot.value}`);
  const side = (title, phrase) =>
    phrase && !phrase.right && [
      el("span.faint", {}, title),
      el(`span.${phrase.intent === expected.intent ? "same" : "differs"}`, {}, intentName(phrase.intent)),
      marked(phrase, undefined, tag),
    ];
  return el("div.outcome", { title: expected.place ?? "" }, side("Expected", expected), side("Before", before), side("Now", now));
}
