"""A pattern that no single bad trace can spoil, and a check that aligning to it helped."""

from collections.abc import Callable

import numpy as np

from ..sums.kernels import Array, Floats
from .shifts import Shifter
from .warping import Warper

Aligner = Shifter | Warper

_CANDIDATES = 5
_JUDGES = 8  # traces that each candidate is tried on
_NEARLY = 0.8  # of the best match, or of the median one
_WORSE = 1.1
_JUDGED_SAMPLES = 4096  # about; of a longer trace, evenly spaced ones


def robust_aligner(traces: Array, window: slice, make: Callable[[Floats], Aligner]) -> Aligner:
    """For the mean of these traces, once they are aligned to the first that resembles the rest.

    That trace sets the time, so a window read off a plot of the first trace keeps its meaning.
    """
    usable = np.flatnonzero(np.ptp(traces[:, window].astype(np.float64), axis=1))
    if not len(usable):
        raise ValueError("the first traces are flat in that window; align on a part with features")
    candidates = [make(traces[row, window].astype(np.float64)) for row in usable[:_CANDIDATES]]
    if len(usable) < 3:
        return candidates[0]
    votes = np.array(
        [
            np.median(candidate.matched(traces[usable[usable != row][-_JUDGES:]])[2])
            for row, candidate in zip(usable, candidates, strict=False)
        ]
    )
    aligned, _, matches = candidates[(votes >= _NEARLY * votes.max()).argmax()].matched(traces)
    good = matches >= min(_NEARLY * np.median(matches), matches.max())
    return make(aligned[good, window].mean(axis=0, dtype=np.float64))


def made_worse(before: Array, after: Array) -> str | None:
    """A warning, if the traces differ more from each other than they did."""
    step = before.shape[1] // _JUDGED_SAMPLES | 1  # odd, since a cycle mostly has 2 or 4 samples
    judged = before[:, ::step], after[:, ::step]
    was, now = (float(np.abs(each - np.median(each, axis=0)).mean()) for each in judged)
    if now <= _WORSE * was:
        return None
    return (
        f"Aligning made the traces less alike: their spread went from {was:.3g} to {now:.3g}. "
        "Choose a window with something unique, or a smaller largest shift, or do not align."
    )
