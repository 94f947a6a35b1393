"""Makes sure that a press is acted on, however soon the next one follows it.

Just before it runs the callbacks for one message from the browser, Streamlit looks for a newer
message, and if there is one it drops the first, with any press in it. It has no setting for this.
"""

from typing import Any

from streamlit.runtime.state.safe_session_state import SafeSessionState

from ui import visit


def keep_every_press() -> None:
    SafeSessionState.on_script_will_rerun = _run_callbacks  # type: ignore[method-assign]


def _run_callbacks(self: SafeSessionState, *states: Any, **options: Any) -> None:
    with self._lock:
        self._state.on_script_will_rerun(*states, **options)
        # The newer message would not know of Back or Forward, so leave only the address to go by.
        if options.get("is_history_navigation") and (here := visit.value_of("visit")):
            here.chosen.clear()
