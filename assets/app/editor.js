// The student's editor. Each keystroke is kept in this tab until the server has it too.
const PAUSE_MS = 1200;

function build(parent) {
  const form = parent.appendChild(document.createElement("form"));
  form.className = "mn-editor";
  form.innerHTML = `
    <label>Type your essay here <textarea dir="auto" rows="18"></textarea></label>
    <div><button class="mn-button">Hand in</button> <span class="mn-muted"></span></div>`;
  return form;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const form = parentElement.querySelector("form") ?? build(parentElement);
  const area = form.querySelector("textarea");
  const key = `marginote-${data.id}`;
  const send = (name) => {
    clearTimeout(form.timer);
    setTriggerValue(name, { assignment: data.assignment, text: area.value });
  };
  const report = () => {
    const words = area.value.split(/\s+/).filter(Boolean).length;
    const saved = area.value === data.text.replace(/\r\n?/g, "\n");
    form.querySelector("span").textContent = `${words} words · ${saved ? "Saved" : "Saving…"}`;
    return saved;
  };

  if (form.key !== key || !form.touched) {
    clearTimeout(form.timer); // it belongs to another assignment
    const unsaved = sessionStorage.getItem(key);
    Object.assign(form, { key, touched: unsaved !== null });
    area.value = unsaved ?? data.text;
    if (form.touched) form.timer = setTimeout(() => send("typed"), PAUSE_MS);
  }
  if (report()) sessionStorage.removeItem(key);

  area.oninput = () => {
    form.touched = true;
    sessionStorage.setItem(key, area.value);
    report();
    clearTimeout(form.timer);
    form.timer = setTimeout(() => send("typed"), PAUSE_MS);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    send("handed");
  };
  return () => clearTimeout(form.timer);
}
