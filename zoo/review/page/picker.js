// Choose a name from a list by typing, or type a new one.

import { byId, el, fill } from "./parts.js";

const dialog = byId("picker");
const input = dialog.querySelector("input");

// `choices` are {name, label, hint}. `chosen` gets a name, unless the dialog is dismissed.
export function pick(kind, choices, chosen) {
  let shown = [];
  let active = 0;

  function choose(choice) {
    dialog.close();
    byId("detail").focus({ preventScroll: true });
    chosen(choice.name);
  }

  function draw() {
    const rows = shown.map((choice, n) =>
      el(
        "li",
        { role: "option", ariaSelected: n === active, onclick: () => choose(choice) },
        el("bdi", {}, choice.label ?? choice.name),
        el("span.faint", {}, choice.hint),
      ),
    );
    fill(byId("choices"), rows);
    rows[active]?.scrollIntoView({ block: "nearest" });
  }

  function filter() {
    const typed = input.value.trim();
    const folded = (choice) => (choice.label ?? choice.name).toLowerCase();
    const isExact = (choice) => folded(choice) === typed.toLowerCase();
    shown = choices.filter((choice) => folded(choice).includes(typed.toLowerCase()));
    shown.sort((a, b) => isExact(b) - isExact(a));
    if (typed && !shown.some(isExact)) shown.push({ name: typed, hint: `new ${kind}` });
    active = 0;
    draw();
  }

  input.oninput = filter;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !shown.length || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return choose(shown[active]);
    active = (active + step + shown.length) % shown.length;
    draw();
  };
  input.value = "";
  input.placeholder = input.ariaLabel = `Choose the ${kind}, or name a new one`;
  dialog.showModal();
  filter();
}
