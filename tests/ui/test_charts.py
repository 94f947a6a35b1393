from hypothesis import given
from hypothesis import strategies as st

from scoring.feedback import Reason
from scoring.traits.overall import add_up
from ui.charts import hundredths, reason_bars


@given(st.floats(2, 5), st.lists(st.floats(-0.5, 0.5) | st.floats(-0.02, 0.02), max_size=30))
def test_the_bars_add_up_exactly_as_printed(baseline, points):
    reasons = [Reason(feature=str(p), points=p, message="m", label="l") for p in points]
    score = add_up(baseline, reasons, 0.5)
    bars = reason_bars(score)
    assert hundredths(baseline) + sum(bar.hundredths for bar in bars) == hundredths(score.score)
    assert all(abs(bar.hundredths - 100 * bar.reason.points) <= 1.001 for bar in bars if bar.reason)
    assert {bar.reason for bar in bars} >= {r for r in reasons if abs(r.points) >= 0.02}
