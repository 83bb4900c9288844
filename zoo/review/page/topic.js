// Refused utterances that are alike, to be added together.

import { amount, button, el, marked, note } from "./parts.js";
import { pick } from "./picker.js";

const TICKED_AT_FIRST = 10;

export function topicView(topic, app) {
  const boxes = topic.utterances.map((_, n) => el("input", { type: "checkbox", checked: n < TICKED_AT_FIRST }));

  function send(intent) {
    const ticked = topic.utterances.filter((_, n) => boxes[n].checked);
    if (!ticked.length) return app.say("Tick at least one utterance.");
    app.add("domain", ticked.map(({ text }) => ({ text, intent, slots: [] })));
  }

  const name = () => pick("intent", Object.keys(app.state.intents).map((name) => ({ name })), send);
  const keys = { i: name, Enter: name, o: () => send(null) };
  const row = (utterance, n) =>
    el(
      "label.line",
      {},
      boxes[n],
      el("span.grow", {}, marked(utterance)),
      el("span.faint", {}, `×${utterance.times}`),
      button("Mark slots", "", () => app.tryOut(utterance.text), ".quiet"),
    );
  const element = el(
    "div.card",
    {},
    el("div.heading", {}, el("b", {}, `${amount(topic.count, "refused utterance")}, said ${amount(topic.times, "time")}`)),
    note("They are as alike as one intent's phrases. The ticked ones are added with no slots."),
    el("div.actions", {}, button("Add to an intent…", "I", keys.i, ".primary"), button("Out of scope", "O", keys.o)),
    el("div.members", {}, topic.utterances.map(row)),
  );
  return { element, keys };
}
