"""The result of TVLA, as text, JSON and a plot."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ...view.blocks import Block
from ..sums.kernels import Floats
from ..timeline import place_of
from .result import Detection

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TvlaResult(Detection):
    """What `tvla` found.

    `window`, `judged` and `peak` count the samples of a stored trace.

    Attributes:
        t: Welch's t, fixed minus random, for each sample of `window`.
        order: 1, 2 or 3.
        engine: What computed t.
        window: The samples that were tested.
        judged: The samples that the verdict is about.
        scope: The same in words.
        peak: The judged sample with the largest |t|.
        leaking_samples: How many judged samples pass the threshold.
        outside_max_t: The largest |t| in the rest of the window, if there is a rest.
        confirmed: Whether one sample passes 4.5, with one sign, in both halves of the traces. It is
            None if that was not tried.
        test: "welch", or "chi2". For that, each t is the normal deviate with the same p-value.
        verdict: "leak", "no leak detected" or "inconclusive". The notes say why it is the last.
        max_t: The largest |t| among the tests that were judged.
        threshold: What `max_t` must exceed for a leak.
        counts: The traces in the fixed class and in the random one.
        history: The largest |t| and its threshold at each checkpoint, ending with all the traces.
        null_test: Whether the classes had inputs of one kind, so that a pass proves nothing.
        rule: How the numbers became the verdict.
        description: What is known about the traces.
        traces: How many traces were analysed.
        notes: Sentences on whatever limits the result.

    Example:
        >>> labels = np.arange(200) % 2
        >>> traces = np.random.default_rng(0).normal(size=(200, 50))
        >>> traces[:, 17] += 2 * labels
        >>> result = ttest(traces, labels)
        >>> result.t.shape, result.leaking_samples, result.confirmed
        ((50,), 1, True)
    """

    t: Floats
    order: int
    engine: str
    window: slice
    judged: slice
    scope: str
    peak: int
    leaking_samples: int
    outside_max_t: float | None
    confirmed: bool | None
    test: str = "welch"

    @property
    def detectable_effect(self) -> float | None:
        """The difference, in standard deviations, that Welch's test finds nine times in ten."""
        return super().detectable_effect if self.test == "welch" else None

    def blocks(self) -> list[Block]:
        lines = self._verdict_lines()
        if self.test == "chi2":
            lines.append(f"least p-value 10^{self._log10_p:.1f}; t is its normal deviate")
        if self.verdict == "leak":
            halves = {True: "confirmed", False: "not confirmed", None: "not tried"}[self.confirmed]
            lines.append(f"strongest at {place_of(self.peak, self.description)}")
            lines.append(f"{self.leaking_samples:,} samples leak; {halves} on independent halves")
        if self.outside_max_t is not None:
            lines.append(f"max |t| elsewhere, not judged: {self.outside_max_t:,.2f}")
        lines.append("" if self.engine == "native" else f"computed by {self.engine}")
        return self._blocks(f"{self._name}, {self.scope}: {self._outcome}", *lines)

    def to_json(self) -> dict[str, Any]:
        """The result as JSON values, as `--json` prints it."""
        return self._detection_json(
            test=self.test,
            **({"log10_p": self._log10_p} if self.test == "chi2" else {}),
            order=self.order,
            engine=self.engine,
            scope=self.scope,
            window=(self.window.start, self.window.stop),
            judged=(self.judged.start, self.judged.stop),
            peak=self.peak,
            leaking_samples=self.leaking_samples,
            outside_max_t=self.outside_max_t,
            confirmed=self.confirmed,
        )

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """t against time, with the rounds marked."""
        from ..plots import detection

        title = f"{self._name}: {self._outcome}, max |t| = {detection.number(self.max_t)}"
        return detection.t_curve(
            ax, self, title, self.t, self.threshold, self.window, self.judged, self.scope
        )

    @property
    def _name(self) -> str:
        return "Chi-squared test" if self.test == "chi2" else f"TVLA, order {self.order}"

    @property
    def _log10_p(self) -> float:
        from scipy.special import log_ndtr

        return float((log_ndtr(-self.max_t) + np.log(2)) / np.log(10))
