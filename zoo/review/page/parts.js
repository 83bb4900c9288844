// Small pieces of the page. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

export function el(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const amount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const intentName = (name) => (name === null ? el("i.intent", {}, "out of scope") : el("bdi.intent", {}, name));

export const section = (title, ...children) => el("section", {}, el("h2", {}, title), children);

export const note = (...children) => el("p.note", {}, children);

export function button(label, key, onclick, style = "") {
  return el(`button${style}`, { onclick }, label, key && el("kbd", {}, key));
}

export function meter(share) {
  const bar = el("span.meter");
  bar.style.setProperty("--share", Math.max(share, 0));
  return el("span.measure", {}, bar, share.toFixed(2));
}

const HUES = [215, 150, 35, 290, 0, 185, 85, 325];
const hues = new Map();

// Slots take the hues in turn, so those of one intent differ.
export function hueOf(slot) {
  if (!hues.has(slot)) hues.set(slot, HUES[hues.size % HUES.length]);
  return hues.get(slot);
}

export function coloured(element, slot) {
  element.style.setProperty("--hue", hueOf(slot));
  return element;
}

// Offsets count code points, where JavaScript's count UTF-16 units.
export function cutter(text) {
  const characters = Array.from(text);
  return (start, end) => characters.slice(start, end).join("");
}

// The text with its slots marked. `draw(start, end)` gives the content of one stretch, and `tag` a slot's label.
export function marked({ text, slots }, draw = cutter(text), tag = (slot) => slot.slot) {
  let position = 0;
  const pieces = slots.toSorted((a, b) => a.start - b.start).map((slot) => {
    const before = draw(position, slot.start);
    position = slot.end;
    const label = !slot.blank && el("small", { dir: "ltr" }, tag(slot));
    return [before, coloured(el("mark", {}, draw(slot.start, slot.end), label), slot.slot)];
  });
  // The first strong character is the text's own, since each label has a direction and so is passed over.
  return el("span.text", { dir: "auto" }, pieces, draw(position, Infinity));
}
