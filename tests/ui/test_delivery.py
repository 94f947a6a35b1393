import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import RerunData, RerunException
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata

from ui import delivery


def test_a_press_is_acted_on_while_a_newer_message_waits():
    def newer_message():
        raise RerunException(RerunData())

    pressed, state = [], SessionState()
    button = WidgetMetadata("b", bool, bool, "trigger_value", callback=lambda: pressed.append(True))
    state.register_widget(button, None)
    session = SafeSessionState(state, newer_message)
    ThreadState.initialize()
    delivery.keep_every_press()
    session.on_script_will_rerun(WidgetStates(widgets=[WidgetState(id="b", trigger_value=True)]))
    assert pressed == [True]
    with pytest.raises(RerunException):  # the page itself still gives way
        session["anything"] = 1
