"""TVLA: Welch's t at every sample, at order 1, 2 or 3, in one pass."""

import dataclasses
from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ...datasets import Batch, Description, TraceSource, from_arrays, resolve_window
from ...datasets.parts import part_of
from .. import stream, verdicts
from ..engines.adapters import LibraryClasses
from ..engines.libraries import load
from ..live import complete
from ..quality import FROZEN, STUCK, Quality
from ..sums import welch
from ..sums.kernels import Array, Floats
from ..sums.powers import Moments
from ..timeline import overlap
from ..verdicts import OUR_RULE, Checkpoint, Rule
from .binned import BinnedClasses, edges_of
from .classes import Classes, halves_of
from .contrast import Contrast
from .repeats import Repeats
from .scope import scope_of
from .tvla_result import TvlaResult

if TYPE_CHECKING:
    pass

Split = Callable[[Batch], Array]

_BYTES_PER_SAMPLE_AND_ORDER = 512  # the sums, and what a result takes to compute
_BINNED_ON = 512  # traces
_OUTLIERS = (
    "The means differ in some of the traces, but outliers in the others hide that. Find those with "
    "`rijnlab show`, and leave them out."
)


class _Findings(NamedTuple):
    """Of some samples of the window. A checkpoint is None if it judges none of them."""

    t: Floats
    history: list[Checkpoint | None]  # ends with all the traces
    before_trigger: Checkpoint | None
    confirmed: bool | None
    varies: bool  # some judged sample
    quality: Quality
    repeats: Repeats
    doubts: list[str]  # why a pass would not be earned

    def beside(self, later: "_Findings") -> "_Findings":
        self.quality.merge(later.quality)
        return _Findings(
            np.concatenate([self.t, later.t]),
            list(map(verdicts.strongest, self.history, later.history)),
            verdicts.strongest(self.before_trigger, later.before_trigger),
            self.confirmed or later.confirmed,
            self.varies or later.varies,
            self.quality,
            max(self.repeats, later.repeats, key=lambda repeats: repeats.share),
            list(dict.fromkeys([*self.doubts, *later.doubts])),
        )


class TvlaAccumulator:
    """The running state of `tvla`, which is an `Accumulator`.

    It keeps sums of powers of each sample. While there are at most 400 traces it also keeps those,
    for the permutation test.

    Args:
        description: What is known about the traces, as a source's `description` gives it.
        order: 1, 2 or 3, to compare the means, the variances or the skewnesses.
        window: The samples to use: `A:B`, `round:N`, `round:N-M` or a slice. The default is all of
            them.
        split: For a specific test, a function that gives each batch other labels, such as an
            `Intermediate`. The fixed class is then left out.
        rule: Another `Rule` for the verdict than ours.

    Example:
        >>> source = datasets.open_sample("bitsliced-power")
        >>> total = TvlaAccumulator(source.description)
        >>> feed(total, source)
        >>> total.result().verdict
        'leak'
    """

    def __init__(
        self,
        description: Description,
        order: int = 1,
        window: str | slice | None = None,
        split: Split | None = None,
        *,
        rule: Rule = OUR_RULE,
    ) -> None:
        stream.require_samples(description)
        if order not in (1, 2, 3):
            raise ValueError(f"the order of a t-test is 1, 2 or 3, not {order}")
        self.description, self.order, self._split = description, order, split
        self.columns = self._window = resolve_window(window, description)
        self._scope = scope_of(description, self._window, specific=split is not None)
        self._engine, self._rule = "native", rule
        self._classes = Classes(order, self._width)
        self._library: LibraryClasses | None = None
        self._contrast = Contrast(description, specific=split is not None)
        self._quality = Quality(description)
        self._repeats = Repeats()
        self._history: list[Checkpoint | None] = []

    def update(self, batch: Batch) -> None:
        """Add a batch of traces."""
        if self._split is not None:
            batch = stream.random_class(batch, self.description)
        if not len(batch):
            return
        samples = stream.samples_in(batch, self.columns, self.description)
        if self._split is not None:
            batch = dataclasses.replace(batch, label=np.asanyarray(self._split(batch)))
        labels = welch.labels_of(batch)
        if labels.shape != (len(samples),):
            raise ValueError(f"{len(samples):,} traces need as many labels, not {labels.shape}")
        labels = labels.astype(np.uint8)
        if self._library is not None:
            self._library.update(samples, labels)
        self._classes.update(samples, labels, halves_of(batch.start, len(samples)))
        self._contrast.update(batch, labels)
        self._quality.update(samples, batch.cycles, batch.start)
        if not self.description.simulated:
            self._repeats.update(samples, labels, batch.start)

    def merge(self, other: Self) -> None:
        """Add the traces of an accumulator that was made alike, but not its checkpoints."""
        stream.require_alike((self.order, self.columns), (other.order, other.columns))
        if self._library is not None:
            self._library.merge(other._library)
        self._classes.merge(other._classes)
        self._contrast.merge(other._contrast)
        self._quality.merge(other._quality)
        self._repeats.merge(other._repeats)

    def checkpoint(self) -> None:
        """Note the result so far, for the curve against the number of traces."""
        self._history.append(self._judge_scope(*self._test()))

    def result(self) -> TvlaResult:
        """The result of the traces so far."""
        return self._conclude(self._findings())

    @property
    def _width(self) -> int:
        return int(self.columns.stop - self.columns.start)

    def _narrow_to(self, block: slice) -> None:
        """Before any traces: sum only these samples, but judge them as part of the window."""
        self.columns = block
        self._classes = Classes(self.order, self._width)

    def _findings(self) -> _Findings:
        test, sides = self._test()
        early = slice(self._window.start, min(self._window.stop, -self.description.first_sample))
        history = [*self._history, self._judge_scope(test, sides)]
        judged = _within(self._scope.columns, self.columns) or slice(0)
        varies = bool(sides) and bool(reduce(Moments.__add__, sides).varies()[judged].any())
        before_trigger = self._judge(test, sides, early, OUR_RULE)
        agree, doubts = self._halves_agree(), self._doubts(sides, judged)
        return _Findings(
            test.t, history, before_trigger, agree, varies, self._quality, self._repeats, doubts
        )

    def _doubts(self, sides: list[Moments], judged: slice) -> list[str]:
        if len(sides) < 2:
            return []
        scope = self._scope.columns
        stuck = self._quality.has_stuck_sample(sides[0] + sides[1], judged)
        hidden = self.order == 1 and self._classes.outliers_hide_a_leak(
            judged, scope.stop - scope.start
        )
        return [STUCK] * stuck + [_OUTLIERS] * hidden

    def _conclude(self, found: _Findings) -> TvlaResult:
        history = list(filter(None, found.history))
        judged, size = _within(self._scope.columns, self._window), np.abs(found.t)
        assert judged is not None
        outside = np.delete(size, judged)
        notes = [*filter(None, [self._scope.note]), *found.quality.notes()]
        notes += found.repeats.notes()
        doubts = [] if history[-1].detected else found.doubts
        frozen = not self.description.simulated and not found.varies and min(self._counts()) > 1
        if frozen:
            notes.append(FROZEN)
        bad_setup = found.before_trigger is not None and found.before_trigger.detected
        if bad_setup:
            notes.append(
                "The classes already differ before the trigger: blame the set-up, not the "
                "cipher. Prepare both classes alike and interleave them."
            )
        outcome = verdicts.conclude(
            history,
            self._counts(),
            [*notes, *doubts],
            could_hide=found.quality.heavily_clipped or frozen or bool(doubts),
            could_mislead=bad_setup or verdicts.rests_on_copies(history[-1], found.repeats.share),
            rule=self._rule,
            tests=len(size[judged]),
            agreed=found.confirmed,
        )
        return TvlaResult(
            description=self.description,
            t=found.t,
            order=self.order,
            engine=self._engine,
            window=self._window,
            judged=self._scope.columns,
            scope=self._scope.name,
            peak=self._scope.columns.start + int(size[judged].argmax()),
            leaking_samples=int((size[judged] > history[-1].threshold).sum()),
            outside_max_t=float(outside.max()) if outside.size else None,
            confirmed=found.confirmed,
            test="chi2" if isinstance(self._classes, BinnedClasses) else "welch",
            **self._contrast.fields(outcome),
        )

    def _hand_over(self, engine: str, source: TraceSource) -> None:
        """Let a library do the test. Above order 1, a first pass finds what centres the classes."""
        moments = []
        if self.order > 1:
            load(engine)
            first_pass = TvlaAccumulator(self.description, 1, self.columns, self._split)
            stream.feed(first_pass, source)
            moments = first_pass._classes.moments()
        self._engine = engine
        self._library = LibraryClasses(engine, self.order, moments, len(source) * self._width)

    def _bin_like(self, source: TraceSource) -> None:
        """Before any traces: test histograms, in bins that the first traces fill evenly."""
        rows = min(len(source), max(16, min(_BINNED_ON, (1 << 23) // self._width)))
        batches = part_of(source, 0, rows).batches(None, self.columns)
        first = [stream.samples_in(batch, self.columns, self.description) for batch in batches]
        self._classes = BinnedClasses(edges_of(np.concatenate(first), len(source)))

    def _counts(self) -> tuple[int, int]:
        fixed, random = self._classes.counts.sum(axis=0).tolist()
        return fixed, random

    def _test(self) -> tuple[welch.Welch, list[Moments]]:
        sides = self._classes.sides()
        if self._library is not None and len(sides) == 2:
            return self._library.test(), sides
        return self._classes.test(sides), sides

    def _judge_scope(self, test: welch.Welch, sides: list[Moments]) -> Checkpoint | None:
        point = self._judge(test, sides, self._scope.columns, self._rule)
        if point and point.detected and self._rule.both_halves and not self._halves_agree():
            return point._replace(decisive=False)
        return point

    def _judge(
        self, test: welch.Welch, sides: list[Moments], samples: slice, rule: Rule
    ) -> Checkpoint | None:
        if (part := _within(samples, self.columns)) is None:
            return None
        is_rare = partial(self._classes.is_rare, sides, part)
        among = samples.stop - samples.start
        return verdicts.judge(
            test.t[part], test.freedom[part], self._counts(), is_rare, among, rule
        )

    def _halves_agree(self) -> bool | None:
        if self._library is not None or self._classes.counts.min() < verdicts.FEWEST_TRACES:
            return None
        judged = _within(self._scope.columns, self.columns) or slice(0)
        one, other = (self._classes.test(self._classes.sides([half]), [half]) for half in (0, 1))
        return verdicts.halves_agree(one.t[judged], other.t[judged], self._rule)


def _within(samples: slice, held: slice) -> slice | None:
    """Where these samples lie among those held, if any do."""
    shared = overlap(samples, held)
    return shared and slice(shared.start - held.start, shared.stop - held.start)


def tvla(
    source: TraceSource,
    order: int = 1,
    window: str | slice | None = None,
    *,
    split: Split | None = None,
    engine: str = "native",
    checkpoints: stream.Checkpoints = None,
    live: bool = False,
    test: str = "welch",
    rule: Rule = OUR_RULE,
    memory: int = stream.MEMORY,
    run: stream.Run = stream.feed,
) -> TvlaResult:
    """Test each sample for a difference between the source's two classes, by Welch's t.

    Order 1 tests a sample x, order 2 tests (x - mean)^2, and order 3 tests ((x - mean) /
    deviation)^3. Where rounds are marked, the verdict covers only the inner ones, unless the
    variant claims masking or the test is specific.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        order: 1, 2 or 3, to compare the means, the variances or the skewnesses.
        window: The samples to use: `A:B`, `round:N`, `round:N-M` or a slice. The default is all of
            them.
        split: For a specific test, a function that gives each batch other labels, such as an
            `Intermediate`. The fixed class is then left out.
        engine: "native", or "scared" or "lascar" to have that library compute the statistic.
        checkpoints: The numbers of traces at which to note the result so far. True gives 10, 15,
            20, 30, 50, 70, 100 and so on, and False gives none.
        live: Whether to show the result as it grows. An interrupt then returns it as it stands.
        test: "welch", or "chi2" for Pearson's test of each sample's histogram in up to nine bins.
            That has no order, and sees a difference in any moment.
        rule: Another `Rule` for the verdict than ours.
        memory: The most bytes of sums to hold. A window that needs more takes several passes.
        run: What feeds each accumulator, in place of `feed`, such as a cluster's `run`.

    Example:
        >>> tvla(datasets.open_sample("bitsliced-power")).verdict
        'leak'
    """
    if not stream.is_source(source):
        raise ValueError("tvla takes a trace set or a campaign; for arrays, use ttest")
    if test not in ("welch", "chi2"):
        raise ValueError(f"the test is welch or chi2, not {test!r}")
    if test == "chi2" and order != 1:
        raise ValueError("the chi-squared test sees every order at once; leave the order out")
    if engine != "native" and (test == "chi2" or rule.both_halves):
        raise ValueError("only the native engine has the chi-squared test, and halves")
    stops = stream.plan_checkpoints(checkpoints, len(source), default=True)

    def start(block: slice) -> TvlaAccumulator:
        accumulator = TvlaAccumulator(source.description, order, window, split, rule=rule)
        accumulator._narrow_to(block)
        if test == "chi2":
            accumulator._bin_like(source)
        if engine != "native":
            accumulator._hand_over(engine, source)
        return accumulator

    def findings_in(block: slice) -> _Findings:
        run(accumulator := start(block), source, stops)
        return accumulator._findings()

    columns = TvlaAccumulator(source.description, order, window, split).columns
    weight = 4 if test == "chi2" else order
    *blocks, last = stream.column_blocks(columns, _BYTES_PER_SAMPLE_AND_ORDER * weight, memory)
    if live or not blocks:
        return complete(start(columns), source, stops, run, live)
    earlier = reduce(_Findings.beside, map(findings_in, blocks))
    run(accumulator := start(last), source, stops)
    return accumulator._conclude(earlier.beside(accumulator._findings()))


def ttest(
    traces: ArrayLike,
    labels: ArrayLike,
    order: int = 1,
    *,
    engine: str = "native",
    checkpoints: stream.Checkpoints = False,
) -> TvlaResult:
    """Run `tvla` on an array of traces.

    Args:
        traces: The samples, with shape (traces, samples).
        labels: 0 (fixed) or 1 (random) for each trace.
        order: 1, 2 or 3, to compare the means, the variances or the skewnesses.
        engine: "native", or "scared" or "lascar" to have that library compute the statistic.
        checkpoints: The numbers of traces at which to note the result so far. True gives 10, 15,
            20, 30, 50, 70, 100 and so on, and False gives none.

    Example:
        >>> labels = np.arange(200) % 2
        >>> traces = np.random.default_rng(0).normal(size=(200, 50))
        >>> traces[:, 17] += 2 * labels
        >>> result = ttest(traces, labels)
        >>> result.verdict, result.peak
        ('leak', 17)
    """
    return tvla(from_arrays(traces, label=labels), order, engine=engine, checkpoints=checkpoints)
