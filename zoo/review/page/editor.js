// One utterance: the author's label, which starts as the model's answer, and what explains that answer.

import { amount, button, coloured, cutter, el, fill, intentName, marked, meter, note, section } from "./parts.js";
import { pick } from "./picker.js";

export class Editor {
  element = el("div");
  #anchor = null; // the selection runs between these two words
  #focus = null;
  #dragging = false;
  #words = [];

  // `explanation` is the server's, `group` the log's if it came from there, and `app` takes the decisions.
  constructor(explanation, group, app) {
    Object.assign(this, explanation, { group, app });
    this.text = this.parse.text;
    this.intent = (this.labelled ?? this.parse).intent;
    this.slots = (this.labelled?.text === this.text ? this.labelled : this.parse).slots;
    this.#draw();
  }

  get keys() {
    const ranked = (this.parse.ranking ?? []).map(({ intent }, n) => [n + 1, () => this.#setIntent(intent)]);
    if (this.parse.error || this.labelled) return {};
    return {
      ...Object.fromEntries(ranked),
      0: () => this.#setIntent(null),
      i: () => this.#pickIntent(),
      s: () => this.#pickSlot(),
      Backspace: () => this.#mark(null),
      Delete: () => this.#mark(null),
      Escape: () => this.#select(null, null),
      ArrowLeft: (event) => this.#move(-1, event.shiftKey),
      ArrowRight: (event) => this.#move(1, event.shiftKey),
      Enter: () => this.#send("domain", this.intent),
      t: () => this.#send("test", this.intent),
      o: () => this.#send("domain", null),
      x: () => this.group && this.app.skip(this.text),
    };
  }

  #send(to, intent) {
    this.app.add(to, [{ text: this.text, intent, slots: this.slots }]);
  }

  #setIntent(intent) {
    this.intent = intent;
    this.#change();
  }

  #change() {
    this.isEdited = true;
    this.#draw();
  }

  #pickIntent() {
    const ranked = (this.parse.ranking ?? []).map(({ intent }) => intent);
    const names = new Set([...ranked, ...Object.keys(this.app.state.intents)]);
    const choices = [...[...names].map((name) => ({ name })), { name: null, label: "out of scope" }];
    pick("intent", choices, (name) => this.#setIntent(name));
  }

  #pickSlot() {
    if (!this.#selection) return this.app.say("Select words first, with the arrow keys or the pointer.");
    if (this.intent === null) return this.app.say("Choose an intent first, with I.");
    const intents = new Map(Object.entries(this.app.state.intents));
    const own = intents.get(this.intent) ?? [];
    const names = new Set([...own, ...[...intents.values()].flat()]);
    const choices = [...names].map((name) => ({ name, hint: own.includes(name) ? "" : "from another intent" }));
    pick("slot", choices, (name) => this.#mark(name));
  }

  // Give the selection to a slot, or to none. It replaces any slot that it touches.
  #mark(slot) {
    if (!this.#selection) return;
    const [first, last] = this.#selection;
    const [start, end] = [this.words[first][0], this.words[last][1]];
    this.slots = this.slots.filter((other) => other.end <= start || other.start >= end);
    if (slot) this.slots.push({ slot, start, end });
    this.#anchor = this.#focus = last;
    this.#change();
  }

  get #selection() {
    return this.#focus === null ? null : [this.#anchor, this.#focus].sort((a, b) => a - b);
  }

  #move(step, extend) {
    if (this.element.querySelector(".utterance .text").matches(":dir(rtl)")) step = -step;
    const last = this.words.length - 1;
    if (last < 0) return;
    const focus = this.#focus === null ? (step > 0 ? 0 : last) : Math.min(Math.max(this.#focus + step, 0), last);
    this.#select(extend ? (this.#anchor ?? focus) : focus, focus);
  }

  #select(anchor, focus) {
    [this.#anchor, this.#focus] = [anchor, focus];
    const [first, last] = this.#selection ?? [];
    for (const [n, word] of this.#words) word.classList.toggle("selected", n >= first && n <= last);
  }

  #word(n, text) {
    const word = el("span.word", {}, text);
    word.onmousedown = (event) => {
      if (event.button || this.labelled) return;
      this.#dragging = true;
      this.#select(event.shiftKey ? (this.#anchor ?? n) : n, n);
      const finish = () => {
        this.#dragging = false;
        this.#pickSlot();
      };
      addEventListener("mouseup", finish, { once: true });
    };
    word.onmouseenter = () => this.#dragging && this.#select(this.#anchor, n);
    this.#words.push([n, word]);
    return word;
  }

  #utterance() {
    const cut = cutter(this.text);
    const stretch = (from, to) => {
      const pieces = [];
      this.words.forEach(([start, end], n) => {
        [start, end] = [Math.max(start, from), Math.min(end, to)];
        if (start >= end) return;
        pieces.push(cut(from, start), this.#word(n, cut(start, end)));
        from = end;
      });
      return [pieces, cut(from, to)];
    };
    const tag = (slot) => {
      const onclick = () => {
        this.slots = this.slots.filter((other) => other !== slot);
        this.#change();
      };
      return [slot.slot, !this.labelled && el("button.remove", { onclick, ariaLabel: `Unmark ${slot.slot}` }, "×")];
    };
    this.#words = [];
    const label = { text: this.text, slots: this.intent === null ? [] : this.slots };
    return el("div.utterance", { lang: this.app.state.language }, marked(label, stretch, tag));
  }

  #draw() {
    if (this.parse.error) return fill(this.element, note(this.parse.error));
    const keys = this.keys;
    const actions = [
      button("Add to domain", "Enter", keys.Enter, ".primary"),
      button("Add to test", "T", keys.t),
      button("Out of scope", "O", keys.o),
      this.group && button("Skip", "X", keys.x),
      el("span.faint.hint", {}, "Mark a slot ", el("kbd", {}, "←"), el("kbd", {}, "→"), el("kbd", {}, "S")),
    ];
    const card = el(
      "div.card",
      {},
      el(
        "div.heading",
        {},
        this.labelled ? intentName(this.intent) : button(intentName(this.intent), "I", keys.i, ".choice"),
        el("span.faint", {}, this.#origin()),
      ),
      this.#utterance(),
      !this.labelled && el("div.actions", {}, actions),
    );
    const panels = [this.#answer(), this.#ranking(keys), this.#nearest(), this.#alike()];
    fill(this.element, card, el("div.panels", {}, panels));
    this.#select(this.#anchor, this.#focus);
  }

  #origin() {
    if (this.labelled) return `Already in ${this.labelled.place}`;
    const said = this.group && `said ${amount(this.group.times, "time")}`;
    return [this.isEdited ? "Your label" : "The model's label", said].filter(Boolean).join(" · ");
  }

  #answer() {
    const { others = [], unmatched = [] } = this.parse;
    const slotRow = (slot, value, measure) =>
      el("div.line", {}, coloured(el("bdi.slot", {}, slot.slot), slot.slot), el("span.grow", {}, value), measure);
    const request = ({ intent, confidence, slots }, n) => [
      el("div.line", {}, n > 0 && el("span.faint", {}, "and"), el("span.grow", {}, intentName(intent)), meter(confidence)),
      slots.map((slot) => slotRow(slot, valueOf(slot), meter(slot.confidence))),
    ];
    const unlisted = (words) => [el("bdi", {}, words.text), el("span.faint", {}, " is not in the closed list")];
    return section(
      "The model's answer",
      [this.parse, ...others].map(request),
      unmatched.map((words) => slotRow(words, unlisted(words))),
    );
  }

  #ranking(keys) {
    const row = ({ intent, confidence }, n) =>
      el(
        "button.line",
        { onclick: keys[n + 1], disabled: !keys[n + 1] },
        el("kbd", {}, `${n + 1}`),
        el("bdi.grow", {}, intent),
        meter(confidence),
      );
    return this.parse.ranking && section("Ranking", this.parse.ranking.map(row));
  }

  #nearest() {
    const row = (phrase) =>
      el(
        "div.line",
        { title: phrase.place ?? "" },
        el("span.grow", {}, marked(phrase)),
        el(`span.${phrase.intent === this.parse.intent ? "faint" : "differs"}`, {}, intentName(phrase.intent)),
        meter(phrase.likeness),
      );
    return el("div.wide", {}, section("Nearest training phrases", this.nearest.map(row)));
  }

  #alike() {
    if (!this.group?.alike_count) return null;
    const { alike, alike_count: count } = this.group;
    const row = (one) =>
      el(
        "button.line",
        { onclick: () => this.app.tryOut(one.text) },
        el("span.grow", {}, marked(one)),
        el("span.faint", {}, `×${one.times}`),
        meter(one.confidence),
      );
    const rest = count > alike.length && note(`and ${(count - alike.length).toLocaleString("en")} more`);
    return el("div.wide", {}, section(`${amount(count, "near-duplicate")} in the log`, alike.map(row), rest));
  }
}

function valueOf({ value, unit, id, text, alternatives = [] }) {
  const asides = [id && `id ${id}`, alternatives.length && `or ${alternatives.join(", ")}`];
  return [
    value !== text && el("span.faint", {}, el("bdi", {}, text), " → "),
    el("bdi", {}, unit ? `${value} ${unit}` : `${value}`),
    asides.filter(Boolean).map((aside) => el("span.faint", {}, " · ", el("bdi", {}, aside))),
  ];
}
