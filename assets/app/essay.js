// Draws an essay and its highlights. People's words go in only through textContent.
const views = new WeakMap();
let cards = 0;

function make(tag, className, text) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  if (text !== undefined) node.textContent = text;
  return node;
}

function button(className, text, onclick) {
  return Object.assign(make("button", className, text), { type: "button", onclick });
}

const asTyped = (text) =>
  text.normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();

// A box in which a student tries a fix. `progress` outlasts the card, and `solve` is told of success.
function attempt({ wrong, right, accepted, triesFirst }, progress, solve) {
  const form = make("form", "mn-try");
  const box = Object.assign(make("input"), { value: progress.typed ?? wrong, dir: "auto" });
  const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: false };
  for (const pair of Object.entries({ ...plain, "aria-label": "Your fix" })) box.setAttribute(...pair);
  const verdict = Object.assign(make("p", "mn-verdict"), { role: "status" });
  const reveal = button("", "Show the answer", () => (verdict.textContent = `Write: ${right}`));
  reveal.hidden = progress.tries < triesFirst;
  const actions = make("div", "mn-actions");
  actions.append(Object.assign(make("button", "", "Check"), { type: "submit" }), reveal);
  box.oninput = () => (progress.typed = box.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = asTyped(box.value);
    if (accepted.some((answer) => asTyped(answer) === typed)) {
      verdict.textContent = "✓ That is right. Make the same change in your next draft.";
      solve();
    } else if (typed === asTyped(wrong)) {
      verdict.textContent = "Change something in the box first.";
    } else {
      progress.tries += 1;
      verdict.textContent = "That is not the fix we have in mind. Read the hint, and try again.";
      reveal.hidden = false;
    }
    verdict.scrollIntoView({ block: "nearest" });
  };
  form.append(box, actions, verdict);
  return form;
}

class EssayView {
  constructor(parent) {
    this.tools = make("div", "mn-tools");
    this.sheet = make("div", "mn-sheet");
    this.text = make("div", "mn-text");
    this.card = make("div", "mn-card");
    this.card.id = `mn-card-${++cards}`;
    this.offer = button("mn-offer", "Comment on this", () => this.ask("comment", this.selected));
    this.offer.onpointerdown = (event) => event.preventDefault(); // keeps the selection
    this.card.hidden = this.offer.hidden = true;
    this.sheet.tabIndex = 0;
    this.sheet.setAttribute("role", "region");
    this.sheet.setAttribute("aria-label", "Essay");
    this.sheet.append(this.text, this.card, this.offer);
    this.root = make("div", "mn-essay");
    this.root.append(this.tools, this.sheet);
    parent.append(this.root);

    this.card.onmouseenter = () => clearTimeout(this.closing);
    this.card.onmouseleave = () => this.closeSoon();
    this.sheet.addEventListener("focusout", () => this.closeSoon());
    this.sheet.onkeydown = (event) => this.leaveCard(event);
    this.onSelection = () => this.offerComment();
    document.addEventListener("selectionchange", this.onSelection);
  }

  update(data, send) {
    this.send = send;
    const signature = JSON.stringify(data);
    if (signature === this.signature) return;
    const fresh = data.id !== this.data?.id;
    if (JSON.stringify(data.paragraphs) !== JSON.stringify(this.data?.paragraphs)) this.progress = {};
    const wasLit = this.text.querySelector(".mn-lit")?.dataset.start;
    Object.assign(this, { data, signature });
    const stillShown = ({ start, end }) =>
      data.marks.some((mark) => mark.correction && mark.start === start && mark.end === end);
    this.unanswered = fresh ? [] : this.unanswered.filter(stillShown);
    if (fresh || data.marks.some((mark) => mark.kind === "lit")) this.corrected = false;
    if (fresh || !data.layers.some((layer) => layer.key === this.layer)) {
      this.layer = data.layers[0]?.key;
    }
    this.draw();
    if (fresh) this.sheet.scrollTop = 0;
    const lit = this.text.querySelector(".mn-lit");
    if (lit && (fresh || lit.dataset.start !== wasLit)) {
      // Only the sheet scrolls, if a notice must stay in view or a rubric under the pointer.
      if (fresh || document.querySelector(".mn-rubric")?.offsetParent) {
        this.sheet.scrollTop = lit.offsetTop - 60;
      } else lit.scrollIntoView({ block: "center" });
    }
    if (this.resumeAt !== undefined && !fresh) {
      const stops = [...this.text.querySelectorAll("[tabindex]")];
      (stops.find((stop) => stop.dataset.start >= this.resumeAt) ?? this.sheet).focus();
    }
    this.resumeAt = undefined;
  }

  ask(action, { start, end, kind }) {
    this.card.hidden = this.offer.hidden = true;
    // Of two quick requests Streamlit may keep only the later, so it repeats those not yet answered.
    const request = { action, start, end, kind };
    this.send("ask", [...this.unanswered, request]);
    if (action !== "comment") this.unanswered.push(request);
  }

  draw() {
    this.card.hidden = this.offer.hidden = true;
    this.drawTools();
    this.begun = new Set();
    const paragraphs = this.data.paragraphs.map((runs) => {
      const paragraph = make("p");
      paragraph.dir = this.data.direction;
      for (const run of runs) {
        paragraph.append(...(this.corrected ? this.correctedRun(run) : [this.markedRun(run)]));
      }
      return paragraph;
    });
    this.text.replaceChildren(...paragraphs);
    if (!paragraphs.length) this.text.append(make("p", "mn-muted", "Nothing was written."));
  }

  drawTools() {
    const { layers, teacher } = this.data;
    const focused = [...this.tools.children].indexOf(document.activeElement);
    const total = this.data.marks.filter((mark) => mark.correction).length;
    const tools = layers.map(({ key, label, count }) => {
      const chip = button("mn-layer", undefined, () => {
        Object.assign(this, { layer: key, corrected: false });
        this.draw();
      });
      chip.append(make("span", `mn-${key}`, label), ` ${count}`);
      chip.setAttribute("aria-pressed", key === this.layer && !this.corrected);
      return chip;
    });
    if (teacher && total) {
      const toggle = button("mn-switch", "Corrected text", () => {
        this.corrected = !this.corrected;
        this.draw();
      });
      toggle.setAttribute("role", "switch");
      toggle.setAttribute("aria-checked", this.corrected);
      tools.push(toggle);
    }
    const solved = Object.values(this.progress).filter((each) => each.solved).length;
    if (solved) tools.push(make("span", "mn-tally", `✓ You fixed ${solved}`));
    this.tools.replaceChildren(...tools);
    tools[focused]?.focus();
  }

  shows(mark) {
    if (mark.correction) return this.layer === "all" || this.layer === mark.kind;
    return !["element", "step"].includes(mark.kind) || this.layer === mark.kind;
  }

  markedRun(run) {
    const marks = run.covering.map((index) => this.data.marks[index]).filter((m) => this.shows(m));
    const starting = marks.filter((mark) => !this.begun.has(mark));
    starting.forEach((mark) => this.begun.add(mark));
    const node = make("span", marks.map((mark) => `mn-${mark.kind}`).join(" "), run.text);
    node.dataset.start = run.start;
    const taught = marks.find((mark) => mark.number);
    if (taught) {
      node.dataset.slip = this.data.marks.indexOf(taught);
      if (run.ending.includes(Number(node.dataset.slip))) node.dataset.number = taught.number;
    }
    const notes = marks.filter((mark) => mark.message);
    if (notes.length) this.explain(node, notes, starting.some((mark) => mark.message));
    // A tag is drawn by the style sheet, so that it is never selected or copied with the essay.
    const tags = starting.filter((mark) => mark.tag).map((mark) => mark.tag);
    if (tags.length) node.dataset.tag = tags.join(", ");
    if (taught && this.progressOn(taught).solved) this.showSolved(node, taught);
    return node;
  }

  progressOn(mark) {
    return (this.progress[this.data.marks.indexOf(mark)] ??= { tries: 0 });
  }

  solve(mark) {
    if (this.progressOn(mark).solved) return;
    this.progressOn(mark).solved = true;
    const nodes = this.text.querySelectorAll(`[data-slip="${this.data.marks.indexOf(mark)}"]`);
    nodes.forEach((node) => this.showSolved(node, mark));
    this.drawTools();
  }

  showSolved(node, mark) {
    const isLast = "number" in node.dataset;
    node.textContent = isLast ? mark.replacement : "";
    node.className = isLast ? "mn-noted mn-solved" : "";
    delete node.dataset.number;
  }

  correctedRun(run) {
    const fixes = (indexes) =>
      indexes.map((index) => this.data.marks[index]).filter((mark) => mark.replacement != null);
    if (!fixes(run.covering).length) return [run.text];
    return fixes(run.ending).map((mark) => make("ins", "", mark.replacement));
  }

  explain(node, notes, first) {
    node.classList.add("mn-noted");
    if (!node.textContent.trim() && notes.some((note) => note.correction)) {
      node.classList.add("mn-caret");
    }
    node.onclick = node.onfocus = () => this.open(node, notes);
    // The pointer must not take away a box that is being typed in.
    node.onmouseenter = () => this.isTrying() || this.open(node, notes);
    node.onmouseleave = () => this.closeSoon();
    if (!first) return;
    node.tabIndex = 0;
    node.setAttribute("role", "button");
    node.setAttribute("aria-label", `${node.textContent.trim() || "Gap"}: ${notes[0].label}`);
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.open(node, notes);
      this.card.querySelector("input, button")?.focus();
    };
  }

  isTrying() {
    return !this.card.hidden && Boolean(this.card.querySelector("form:focus-within"));
  }

  open(node, notes) {
    clearTimeout(this.closing);
    if (!this.offer.hidden) return;
    this.anchor?.removeAttribute("aria-describedby");
    this.anchor = node;
    node.setAttribute("aria-describedby", this.card.id);
    this.card.replaceChildren(...notes.map((note) => this.describe(note)));
    this.place(this.card, node.getClientRects());
  }

  describe(note) {
    const part = make("div");
    part.append(make("p", "mn-label", note.label));
    if (note.fix) part.append(make("p", "mn-fix", note.fix));
    part.append(Object.assign(make("p", "mn-plain", note.message), { dir: "auto" }));
    if (note.exercise) part.append(attempt(note.exercise, this.progressOn(note), () => this.solve(note)));
    if (this.data.teacher && note.correction) {
      const actions = make("div", "mn-actions");
      const choices = { dismiss: "Dismiss", hide: `Dismiss all: ${note.label.toLowerCase()}` };
      if (note.word) choices.word = "This is a word";
      for (const [action, text] of Object.entries(choices)) {
        const press = (event) => {
          if (event.detail === 0) this.resumeAt = note.start; // pressed from the keyboard
          this.ask(action, note);
        };
        actions.append(button("", text, press));
      }
      part.append(actions);
    }
    return part;
  }

  place(floating, rectangles) {
    const [first, last] = [rectangles[0], rectangles[rectangles.length - 1]];
    const sheet = this.sheet.getBoundingClientRect();
    floating.hidden = false;
    floating.style.left = "0";
    const [height, room] = [floating.offsetHeight, this.sheet.clientWidth - floating.offsetWidth];
    const fitsBelow = last.bottom + height + 8 < Math.min(sheet.bottom, window.innerHeight);
    const above = !fitsBelow && first.top - height - 8 > Math.max(sheet.top, 60);
    const top = above ? first.top - height - 4 : last.bottom + 4;
    floating.style.top = `${top - sheet.top + this.sheet.scrollTop}px`;
    floating.style.left = `${Math.max(4, Math.min(last.left - sheet.left - 12, room - 4))}px`;
  }

  closeSoon() {
    clearTimeout(this.closing);
    this.closing = setTimeout(() => {
      const active = document.activeElement;
      const inUse = active === this.anchor || this.card.contains(active);
      if (!inUse && !this.card.matches(":hover")) this.card.hidden = true;
    }, 300);
  }

  leaveCard(event) {
    const buttons = [...this.card.querySelectorAll("input, button:not([hidden])")];
    const edge = event.shiftKey ? buttons[0] : buttons.at(-1);
    if (this.card.hidden) return;
    if (event.key === "Escape" || (event.key === "Tab" && event.target === edge)) {
      event.preventDefault();
      event.stopPropagation();
      this.anchor.focus();
      this.card.hidden = true;
    }
  }

  offerComment() {
    const selection = document.getSelection();
    const range = selection.rangeCount && !selection.isCollapsed && selection.getRangeAt(0);
    const runs = range && this.data.teacher ? [...this.text.querySelectorAll("[data-start]")] : [];
    const inside = runs.filter((run) => run.firstChild && range.intersectsNode(run));
    this.offer.hidden = true;
    if (!inside.length || !range.toString().trim()) return;
    // The server counts code points, and the browser counts UTF-16 units.
    const offset = (run, container, units, otherwise) =>
      Number(run.dataset.start) +
      [...run.textContent.slice(0, container === run.firstChild ? units : otherwise)].length;
    this.selected = {
      start: offset(inside[0], range.startContainer, range.startOffset, 0),
      end: offset(inside.at(-1), range.endContainer, range.endOffset, Infinity),
    };
    this.card.hidden = true;
    this.place(this.offer, range.getClientRects());
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!views.has(parentElement)) views.set(parentElement, new EssayView(parentElement));
  const view = views.get(parentElement);
  view.update(data, setTriggerValue);
  return () => {
    document.removeEventListener("selectionchange", view.onSelection);
    view.root.remove();
    views.delete(parentElement);
  };
}
