"""What the essay reader adds to relevance. It reads English only."""

import numpy as np

from scoring.appraisal import Appraisal

# The reader is lenient with an essay for a neighbouring prompt, or with the prompt pasted in, so
# it only tips close cases, and only against the essay.
_BELONGING_WEIGHT, _READER_IN_DOUBT = 0.2, 2.0
# It follows raters' marks for prompt adherence far better than the features do.
_FULLNESS_WEIGHT = 0.8
_MEAN_MARK, _SPREAD = 0.5, 0.22  # of those marks, from 0 to 1


def with_reader(belonging: float, fullness: float, appraisal: Appraisal) -> tuple[float, float]:
    adherence = np.clip(_MEAN_MARK + _SPREAD * appraisal.marks["prompt_adherence"], 0, 1)
    return (
        belonging + _BELONGING_WEIGHT * min(0, appraisal.answers - _READER_IN_DOUBT),
        fullness + _FULLNESS_WEIGHT * float(adherence - fullness),
    )
