// The rubric on Review. It shows a click or a key at once, and then tells the server.
// Its HTML comes from rubric.html, which escapes every value.
const grids = new WeakMap();
const TYPING = "input, textarea, [contenteditable]";

class Grid {
  constructor(parent) {
    this.root = Object.assign(document.createElement("div"), { className: "mn-clickable" });
    this.unanswered = new Map();
    this.root.onclick = ({ target }) =>
      this.press(target.closest("button") ?? target.closest("[data-row]")?.querySelector("button"));
    this.onKey = (event) => this.key(event);
    document.addEventListener("keydown", this.onKey);
    parent.append(this.root);
  }

  update({ html, given, row }, send) {
    this.send = send;
    for (const [name, level] of this.unanswered) {
      if (!Object.hasOwn(given, name) || given[name] === level) this.unanswered.delete(name);
    }
    if (!Object.hasOwn(given, this.row)) this.row = row;
    if (html !== this.html) {
      const focused = [...this.root.querySelectorAll("button")].indexOf(document.activeElement);
      this.root.innerHTML = this.html = html;
      this.root.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    }
    this.paint();
  }

  get rows() {
    return [...this.root.querySelectorAll("[data-row]")];
  }

  paint() {
    for (const row of this.rows) {
      const name = row.dataset.row;
      row.setAttribute("aria-current", name === this.row);
      if (!this.unanswered.has(name)) continue;
      for (const button of row.querySelectorAll("[data-level]")) {
        button.setAttribute("aria-pressed", button.dataset.level === this.unanswered.get(name));
      }
    }
  }

  press(button, { thenNext = false } = {}) {
    if (!button) return;
    const row = button.closest("[data-row]");
    this.row = row?.dataset.row ?? button.dataset.undo;
    if ("level" in button.dataset) this.unanswered.set(this.row, button.dataset.level);
    if ("undo" in button.dataset) this.unanswered.set(this.row, null);
    if (thenNext) this.row = (this.rows[this.rows.indexOf(row) + 1] ?? row).dataset.row;
    this.paint();
    // Of two quick changes Streamlit may keep only the later, so it repeats those not yet answered.
    this.send("change", { row: this.row, levels: Object.fromEntries(this.unanswered) });
  }

  key(event) {
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
    const unseen = !this.root.offsetParent || document.querySelector("[role=dialog]");
    if (!plain || unseen || event.target.closest(TYPING)) return;
    const place = this.rows.findIndex((row) => row.dataset.row === this.row);
    const step = { j: 1, k: -1 }[event.key];
    if (step) this.press(this.rows[place + step]?.querySelector("button"));
    if (/^\d$/.test(event.key)) {
      this.press(this.rows[place].querySelector(`[data-key="${event.key}"]`), { thenNext: true });
    }
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!grids.has(parentElement)) grids.set(parentElement, new Grid(parentElement));
  const grid = grids.get(parentElement);
  grid.update(data, setTriggerValue);
  return () => {
    document.removeEventListener("keydown", grid.onKey);
    grid.root.remove();
    grids.delete(parentElement);
  };
}
