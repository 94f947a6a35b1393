// Stops the clicks and keys that nobody meant, before Streamlit hears of them.
const ONCE = "[class*=st-key-once-] button, .mn-actions button";
const TYPING = "input, textarea, [contenteditable]";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// By the second click of a double click, the next item's button may be under the pointer.
function onClick(event) {
  if (event.detail > 1 && event.target.closest(ONCE)) swallow(event);
}

// A shortcut must not act behind a dialog, or go on acting while its key is held down.
function onKey(event) {
  const held = event.repeat && event.key === "Enter" && event.target.closest(ONCE);
  const plain = /^[a-z]$/i.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  const shortcut = plain && !event.target.closest(TYPING);
  if (held || (shortcut && (event.repeat || document.querySelector("[role=dialog]")))) swallow(event);
}

export default function () {
  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKey, true);
}
