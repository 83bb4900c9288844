// The header, and the lists beside the utterance.

import { amount, byId, el, fill, hueOf, intentName, marked, meter, note } from "./parts.js";

export function drawHeader(state) {
  const { doing, share, error } = state.progress;
  const standing = state.stale ? "The domain has changed" : state.published ? `Published: ${state.published}` : "Not published";
  document.title = `${state.name} · zoo review`;
  fill(byId("name"), state.name);
  fill(byId("counts"), `${amount(state.phrases, "phrase")} in ${amount(Object.keys(state.intents).length, "intent")}`);
  fill(byId("status"), doing ? `${doing}…` : error ? "That failed" : standing);
  byId("progress").hidden = !doing;
  if (share === null) byId("progress").removeAttribute("value");
  else byId("progress").value = share;
  byId("retrain").disabled = Boolean(doing);
  byId("retrain").classList.toggle("primary", state.stale && !doing);
  byId("publish").disabled = Boolean(doing || state.published) || !state.ready;
}

// `choose` gets the position of a clicked row.
export function drawLists(state, tab, items, position, choose) {
  Object.values(state.intents).flat().forEach(hueOf);
  const counts = { log: state.waiting + state.deferred, topics: state.topics.length, test: state.tests };
  for (const button of document.querySelectorAll("[data-tab]")) {
    button.ariaSelected = button.dataset.tab === tab;
    fill(button.querySelector(".count"), counts[button.dataset.tab].toLocaleString("en"));
  }
  const contents = items.map({ log: groupRow, topics: topicRow, test: testRow }[tab]);
  const rows = contents.map((content, n) =>
    el("button.row", { onclick: () => choose(n), ariaCurrent: n === position, tabIndex: -1 }, content),
  );
  const more = tab === "log" && state.waiting + state.deferred - rows.length;
  const rest = more > 0 && note(`${more.toLocaleString("en")} more come up as you label and retrain.`);
  fill(byId("list"), rows, rest || (!rows.length && note(whyEmpty(state, tab))));
  rows[position]?.scrollIntoView({ block: "nearest" });

  byId("problems").hidden = !state.problems.length;
  fill(byId("problems").querySelector("summary"), `${amount(state.problems.length, "warning")} about the files`);
  fill(byId("problems").querySelector("ul"), state.problems.map((problem) => el("li", {}, problem)));
}

function groupRow(group) {
  const times = group.times > 1 && el("span", {}, `×${group.times.toLocaleString("en")}`);
  return [marked(group), el("span.line.faint", {}, el("span.grow", {}, intentName(group.intent)), times, meter(group.confidence))];
}

function topicRow({ utterances, count, times }) {
  return [marked(utterances[0]), el("span.line.faint", {}, `${amount(count, "utterance")}, said ${amount(times, "time")}`)];
}

function testRow(phrase) {
  if (!phrase) return el("b", {}, "Scores and changes");
  const title = el(phrase.isBroken ? "span.differs" : "span", {}, phrase.title);
  return [marked(phrase), el("span.line.faint", {}, el("span.grow", {}, intentName(phrase.intent)), title)];
}

function whyEmpty(state, tab) {
  if (!state.lines) return "To go through what users said, give a log: zoo review DOMAIN LOG.";
  if (state.progress.doing) return "The log appears here once it is ordered.";
  return tab === "topics" ? "No refused utterances are alike enough to suggest an intent." : "Nothing is left to review.";
}
