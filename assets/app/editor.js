// The student's editor. `Pad` gets each change to the server, and `View` says how that is going.
// People's words go in only through textContent and value.
const PAUSE_MS = 800;
const LONGEST_UNSAVED_MS = 5000;
const ASK_EVERY_MS = 3000;
const GIVE_UP_MS = 8000;
const KEEPALIVE_CHARACTERS = 15000; // browsers refuse a longer request that outlives its page

const SAYS = {
  offline: "We can’t reach the server. Keep writing. Your words are kept on this device, and will be saved when the connection is back.",
  offlineTabOnly: "We can’t reach the server. Keep this page open. Your words will be saved when the connection is back.",
  offlineHandIn: "Not handed in yet, because we can’t reach the server. Keep this page open. It will go in by itself when the connection is back.",
  clash: "This essay was also changed somewhere else. Both versions are safe. Which one do you want to go on with?",
  clashHandIn: "Not handed in yet. Check that the box has the version that you want, then press Hand in again.",
  caughtUp: "This box now shows your newest writing.",
  emptied: "The box is empty. Your last writing is still safe.",
  closed: "Your teacher is not taking drafts of this assignment.",
  closedKept: "Your teacher is not taking drafts of this assignment now. Your writing is kept here.",
  tooLong: "This is too long to save. Make it shorter.",
  gone: "This page can’t save any more. Copy your writing somewhere safe, and ask your teacher.",
};

const isBlank = (text) => !text.trim();
const roughCount = (text) =>
  text.split(/\s+|—|--+|(?<!\d)–|–(?!\d)/).filter((piece) => /[\p{L}\p{N}]/u.test(piece)).length;

// Requests go one at a time, and each is sent again until it is answered.
class Pad {
  constructor(data, onChange) {
    const { path, name, most, stored } = data;
    Object.assign(this, { path, name, most, stored, onChange, base: stored.text, text: stored.text, outbox: [] });
    this.key = `marginote${path}/${Math.random().toString(36).slice(2)}`;
    this.takeOverLeftovers();
  }

  get changed() {
    return !isBlank(this.text) && this.text !== this.base;
  }

  get unsaved() {
    return this.changed && this.text !== this.clashed;
  }

  // What a closed or reloaded tab had not sent.
  takeOverLeftovers() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`marginote${this.path}/`));
    const mine = keys.map((key) => [key, JSON.parse(localStorage[key])]).filter(([, left]) => left.name === this.name);
    for (const [index, [, { base, text, outbox }]] of mine.entries()) {
      if (index === 0) Object.assign(this, { base, text: isBlank(text) ? base : text, outbox });
      else for (const each of [...outbox, { text }]) this.shelve(each.text);
    }
    if (this.stash()) for (const [key] of mine) localStorage.removeItem(key);
  }

  stash() {
    const { name, base, text, outbox } = this;
    try {
      if (this.changed || outbox.length) localStorage[this.key] = JSON.stringify({ name, base, text, outbox });
      else localStorage.removeItem(this.key);
      return (this.stashed = true);
    } catch {
      return (this.stashed = false); // the browser's storage is full
    }
  }

  type(text) {
    Object.assign(this, { text, note: null, since: this.since ?? Date.now() });
    this.stash();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), Date.now() - this.since > LONGEST_UNSAVED_MS ? 0 : PAUSE_MS);
  }

  handIn() {
    const last = this.outbox.at(-1);
    const again = last?.action === "hand_in" && last.text === this.text;
    if (!again && this.text.length <= this.most) this.outbox.push({ action: "hand_in", text: this.text });
    this.note = null;
    this.sync();
  }

  shelve(text) {
    if (!isBlank(text) && text.length <= this.most) this.outbox.push({ action: "shelve", text });
  }

  swapFor(text) {
    this.shelve(this.text);
    if (this.clashed) this.settleClash();
    else this.note = null;
    this.text = text;
    this.sync();
  }

  settleClash() {
    this.shelve(this.stored.text);
    // What is still on its way was written before the choice, and must not undo it.
    this.outbox = this.outbox.map(({ text }) => ({ action: "shelve", text }));
    Object.assign(this, { base: this.stored.text, clashed: null });
  }

  // Resolves when there is nothing left to send, or a request has failed.
  sync() {
    this.stash();
    this.onChange();
    return (this.running ??= this.drain().finally(() => (this.running = null)));
  }

  async drain() {
    const isDue = () => this.unsaved && this.text.length <= this.most;
    do {
      if (!this.outbox.length && isDue()) this.outbox.push({ action: "save", text: this.text });
      this.since = null;
      this.stash();
      const sent = this.outbox[0];
      const reply = await this.ask("", sent && { ...sent, base: this.base });
      if (reply) this.hear(sent, reply);
      this.stash();
      this.onChange();
      if (!reply) return;
    } while (this.outbox.length || (isDue() && (!this.since || this.leaving)));
  }

  async ask(page, sent) {
    const body = sent && JSON.stringify(sent, (_, value) => value?.toWellFormed?.() ?? value);
    const post = sent && { method: "POST", body, keepalive: body.length < KEEPALIVE_CHARACTERS };
    try {
      const response = await fetch(this.path + page, { ...post, signal: AbortSignal.timeout(GIVE_UP_MS) });
      const reply = response.ok ? await response.json() : null;
      this.trouble = reply ? null : [403, 404].includes(response.status) ? "gone" : "offline";
      return reply;
    } catch {
      this.trouble = "offline";
      return null;
    }
  }

  hear(sent, { outcome, reason, stored }) {
    this.stored = stored;
    if (sent && this.outbox[0] !== sent) return;
    this.outbox = this.outbox.slice(sent ? 1 : 0);
    if (outcome === "clash") {
      this.clashed = sent.text;
      if (sent.action === "hand_in") this.note = [SAYS.clashHandIn, "problem"];
    } else if (sent && sent.action !== "shelve") {
      if (!isBlank(sent.text)) Object.assign(this, { base: sent.text, clashed: null });
      if (reason) this.note = outcome === "refused" ? [`Not handed in. ${reason}`, "problem"] : [reason, "note"];
    }
    if (this.outbox.length || stored.text === this.base) return;
    if (this.text === stored.text) Object.assign(this, { base: stored.text, clashed: null });
    else if (!this.changed) {
      const note = isBlank(this.text) || isBlank(stored.text) ? null : [SAYS.caughtUp, "note"];
      if (!this.clashed) this.note = note;
      Object.assign(this, { base: stored.text, text: stored.text, clashed: null });
    }
  }
}

class View {
  constructor(data) {
    this.form = Object.assign(document.createElement("form"), { className: "mn-writing" });
    this.form.innerHTML = data.html;
    this.part = (name) => this.form.querySelector(`[data-part=${name}]`);
    const area = (this.area = this.form.querySelector("textarea"));
    const pad = (this.pad = new Pad(data, () => this.draw()));
    area.oninput = () => {
      this.touched = true;
      pad.type(area.value);
      this.draw();
    };
    area.onfocus = area.onblur = () => pad.sync();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      pad.handIn();
    };
    this.part("mine").onclick = () => (pad.settleClash(), pad.sync());
    this.part("theirs").onclick = () => pad.swapFor(pad.stored.text);
    this.part("refill").onclick = () => pad.swapFor(pad.base);
    this.part("earlier").ontoggle = () => this.listEarlier();

    const inSight = () => this.form.isConnected && !document.hidden;
    setInterval(() => (pad.outbox.length || inSight()) && !pad.since && pad.sync(), ASK_EVERY_MS);
    addEventListener("online", () => pad.sync());
    document.addEventListener("visibilitychange", () => pad.sync());
    addEventListener("marginote-leaving", ({ detail }) => {
      pad.leaving = true;
      detail.push(pad.sync());
    });
  }

  draw() {
    const { pad, area } = this;
    const { stored } = pad;
    if (area.value !== pad.text) {
      const caret = area.selectionStart;
      area.value = pad.text;
      if (document.activeElement === area) area.setSelectionRange(caret, caret);
    }
    const accepts = stored.accepts_drafts;
    this.touched ||= Boolean(pad.changed || stored.unsent || document.activeElement === area);
    this.part("box").hidden = this.part("bar").hidden = !accepts && !this.touched;
    this.part("hand-in").disabled = !accepts;
    this.part("choice").hidden = !pad.clashed;
    this.part("other").textContent = pad.clashed ? stored.text : "";
    this.part("refill").hidden = !isBlank(pad.text) || isBlank(pad.base);
    this.part("status").textContent = this.status();
    this.tell(this.notices(accepts).filter(Boolean));
    if (stored.drafts !== (this.drafts ?? stored.drafts)) this.send("drafts", stored.drafts);
    this.drafts = stored.drafts;
  }

  // The count is the server's, moved by what has been typed since.
  status() {
    const { text, stored, outbox, unsaved, trouble, clashed, most } = this.pad;
    const words = isBlank(text) ? 0 : Math.max(0, stored.words + roughCount(text) - roughCount(stored.text));
    const count = `${words.toLocaleString("en")} ${words === 1 ? "word" : "words"}`;
    if (unsaved || outbox.length) {
      if (trouble || text.length > most) return `${count} · Not saved yet`;
      return `${count} · ${outbox.some((sent) => sent.action === "hand_in") ? "Handing in…" : "Saving…"}`;
    }
    return isBlank(text) ? count : `${count} · ${clashed ? "Choose a version" : "Saved"}`;
  }

  notices(accepts) {
    const { text, base, stored, outbox, trouble, clashed, note, most, stashed } = this.pad;
    const handing = outbox.some((sent) => sent.action === "hand_in");
    const offline = handing ? SAYS.offlineHandIn : stashed ? SAYS.offline : SAYS.offlineTabOnly;
    const isIn = stored.drafts && !stored.unsent && text === stored.text && !handing;
    const ready = stored.drafts === this.data.released ? " Its feedback is on this page." : "";
    return [
      trouble && (trouble === "gone" ? [SAYS.gone, "problem"] : [offline, "warning"]),
      text.length > most && [SAYS.tooLong, "problem"],
      !accepts && [this.touched ? SAYS.closedKept : SAYS.closed, "note"],
      isIn && [`Draft ${stored.drafts} is handed in.${ready}`, "good"],
      clashed && [SAYS.clash, "warning"],
      note,
      isBlank(text) && !isBlank(base) && [SAYS.emptied, "note"],
    ];
  }

  // Only when they change, or a screen reader would repeat them at every key.
  tell(notices) {
    if (JSON.stringify(notices) === this.told) return;
    this.told = JSON.stringify(notices);
    const lines = notices.map(([textContent, tone]) =>
      Object.assign(document.createElement("p"), { textContent, className: `mn-notice mn-${tone}` }),
    );
    this.part("notices").replaceChildren(...lines);
    const news = this.part(this.pad.clashed ? "choice" : "notices");
    if (lines.length && this.touched) news.scrollIntoView({ block: "nearest" });
  }

  async listEarlier() {
    if (!this.part("earlier").open) return;
    await this.pad.sync();
    const texts = await this.pad.ask("/earlier");
    const rows = (texts ?? []).filter(({ text }) => text !== this.pad.text).map((earlier) => this.row(earlier));
    const none = texts ? "There are none yet." : "We can’t reach the server. Try again soon.";
    this.part("list").replaceChildren(...(rows.length ? rows : [none]));
  }

  row({ name, made_at, words, opening, text }) {
    const row = this.part("row").content.firstElementChild.cloneNode(true);
    const when = new Date(made_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    row.querySelector("strong").textContent = `${name} · ${when} · ${words} ${words === 1 ? "word" : "words"}`;
    row.querySelector("q").textContent = opening;
    row.querySelector("button").onclick = () => {
      this.part("earlier").open = false;
      this.part("list").replaceChildren();
      this.pad.swapFor(text);
      this.area.focus();
    };
    return row;
  }
}

// During a network cut Streamlit opens a dialog, which would swallow what is being typed.
function closeDialogs() {
  if (!document.querySelector(".mn-writing")) return;
  document.querySelector("[data-testid=stDialog] button[aria-label=Close]")?.click();
}

// A view outlives Streamlit's drawing of it, so that no redraw can cost a word.
export default function ({ parentElement, data, setTriggerValue }) {
  if (!window.marginoteEditors) new MutationObserver(closeDialogs).observe(document.body, { childList: true });
  const views = (window.marginoteEditors ??= new Map());
  if (!views.has(data.path)) views.set(data.path, new View(data));
  const view = Object.assign(views.get(data.path), { data, send: setTriggerValue });
  if (view.form.parentNode !== parentElement) {
    parentElement.querySelector(".mn-writing")?.remove();
    parentElement.append(view.form);
  }
  view.pad.sync();
}
