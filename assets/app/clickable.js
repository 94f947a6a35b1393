// Shows HTML from parts.html, which escapes every value, and reports the button that is pressed.
export default function ({ parentElement, data, setTriggerValue }) {
  const root =
    parentElement.querySelector(".mn-clickable") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "mn-clickable" }));
  root.onclick = ({ target }) => {
    const button = target.closest("[data-choice]") ?? target.closest("tr")?.querySelector("[data-choice]");
    if (button) setTriggerValue("choice", button.dataset.choice);
  };
  if (root.drawn === data.html) return;
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.choice;
  root.innerHTML = root.drawn = data.html;
  if (focused) root.querySelector(`[data-choice="${focused}"]`)?.focus({ preventScroll: true });
}
