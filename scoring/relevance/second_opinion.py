"""What the essay reader adds to relevance. It reads English only."""

import numpy as np

from scoring.appraisal import Appraisal

_CLOSE_CALL = 1.25  # log-odds under the off-topic limit
# The reader follows raters' marks for prompt adherence far better than the features do.
_FULLNESS_WEIGHT = 0.8
_MEAN_MARK, _SPREAD = 0.5, 0.22  # of those marks, from 0 to 1


def with_reader(
    belonging: float, fullness: float, off_topic_below: float, appraisal: Appraisal
) -> tuple[float, float]:
    """A close call is off topic only if the reader agrees.

    A pasted prompt sways the reader, so it has no say on an essay that is far off.
    """
    if belonging < off_topic_below - _CLOSE_CALL:
        return belonging, fullness
    adherence = np.clip(_MEAN_MARK + _SPREAD * appraisal.marks["prompt_adherence"], 0, 1)
    return (
        max(belonging, off_topic_below) if appraisal.answers > 0 else belonging,
        fullness + _FULLNESS_WEIGHT * float(adherence - fullness),
    )
