// Stops the clicks and keys that nobody meant, before Streamlit hears of them, and keeps the typing
// that it has not heard of yet.
const ONCE = "[class*=st-key-once-] button, .mn-actions button";
const TYPING = "input, textarea, [contenteditable]";
const DIALOG_BOX = "[role=dialog] textarea";
let typedIn = null;
let dialogBox = null;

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

// Streamlit is sent a box's text only when the box is left or entered.
function onInput({ target }) {
  typedIn = target.matches(".stTextInput input, .stTextArea textarea") ? target : null;
}

function onSent({ type, key, target, ctrlKey, metaKey }) {
  const entered = key === "Enter" && (ctrlKey || metaKey || target.matches("input"));
  if (entered || type === "focusout") typedIn = null;
}

function onBack() {
  typedIn?.blur();
}

function onUnload(event) {
  if (typedIn?.isConnected || document.querySelector(DIALOG_BOX)?.value) event.preventDefault();
}

// Whoever opens a dialog that has a box in it starts typing at once.
const focusDialogBox = new MutationObserver(() => {
  const box = document.querySelector(DIALOG_BOX);
  if (box !== dialogBox) box?.focus();
  dialogBox = box;
});

export default function () {
  focusDialogBox.observe(document.body, { childList: true, subtree: true });
  window.addEventListener("input", onInput, true);
  window.addEventListener("focusout", onSent, true);
  window.addEventListener("keydown", onSent, true);
  window.addEventListener("popstate", onBack, true);
  window.addEventListener("beforeunload", onUnload);
  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKey, true);
}
