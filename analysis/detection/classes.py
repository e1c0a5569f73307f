"""The sums of two classes of traces, and the t that follows from them."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from .. import verdicts
from ..sums import welch
from ..sums.kernels import Array
from ..sums.powers import Moments, PowerSums
from . import chance

_MOST_HELD_SAMPLES = 1 << 22
_FEWEST_IN_HALF = 10
_FEW_SUSPECTS = 512
_UNEVEN = 4  # the ratio of two halves' variances


class Held:
    """The traces themselves, for as long as they are few enough for the permutation test."""

    def __init__(self, columns: int) -> None:
        self._room = min(chance.MOST_SHUFFLED, _MOST_HELD_SAMPLES // columns)
        self._count = 0
        self._parts: list[tuple[Array, Array]] = []

    def update(self, samples: Array, labels: Array) -> None:
        self._count += len(samples)
        fits = self._count <= self._room
        self._parts = [*self._parts, (samples.copy(), labels.copy())] if fits else []

    def merge(self, other: Self) -> None:
        self._count += other._count
        self._parts = [*self._parts, *other._parts] if self._count <= self._room else []

    def joined(self) -> list[Array]:
        """The samples and the labels, or nothing."""
        return [np.concatenate(field) for field in zip(*self._parts, strict=True)]


class Classes:
    """Power sums by class and half; and while the traces are few, the traces themselves."""

    def __init__(self, order: int, columns: int) -> None:
        self._order, self._columns = order, columns
        self._sums = PowerSums(4, order, columns)  # group = class + 2 * half
        self._held = Held(columns)

    @property
    def counts(self) -> Array:
        """(halves, classes)."""
        return self._sums.counts.reshape(2, 2)

    def update(self, samples: Array, labels: Array, halves: Array) -> None:
        self._sums.update(samples, labels + 2 * halves)
        self._held.update(samples, labels)

    def merge(self, other: Self) -> None:
        self._sums.merge(other._sums)
        self._held.merge(other._held)

    def moments(self, halves: Iterable[int] = (0, 1)) -> list[Moments | None]:
        return [self._sums.moments(label + 2 * half for half in halves) for label in (0, 1)]

    def sides(self, halves: Iterable[int] = (0, 1)) -> list[Moments]:
        """Of the classes that hold two traces or more."""
        return [side for side in self.moments(halves) if side and side.count >= 2]

    def test(self, sides: list[Moments], halves: Iterable[int] = (0, 1)) -> welch.Welch:
        """`sides` are those of these halves."""
        if len(sides) < 2:
            return welch.untested(self._columns)
        return welch.welch(*(welch.summarise(side, self._order) for side in sides))

    def is_rare(self, sides: list[Moments], part: slice, suspects: Array, limit: float) -> bool:
        """A `verdicts.Rarity` for a part of the columns, within which the suspects are counted."""
        few = suspects[:: -(-len(suspects) // _FEW_SUSPECTS)]  # one of these usually settles it
        for columns, tested in ((part.start + few, np.arange(len(few))), (part, suspects)):
            fixed, random = (Moments(side.pivot[columns], side.sums[:, columns]) for side in sides)
            if chance.least(chance.of_moments(fixed, random, self._order), tested) <= limit:
                return True
        if not (held := self._held.joined()):
            return False
        samples, labels = held
        in_all = limit * (part.stop - part.start)
        return chance.rare_under_shuffling(samples[:, part], labels, self._order, suspects, in_all)

    def outliers_hide_a_leak(self, part: slice, among: int) -> bool:
        """Whether the classes differ once a half that is far noisier than its twin is left out."""
        groups = [self._sums.moments([group]) for group in range(4)]
        summaries = [welch.summarise(g, 1) for g in groups if g and g.count >= _FEWEST_IN_HALF]
        if len(summaries) < len(groups):
            return False
        fields = np.array([np.broadcast_arrays(*summary) for summary in summaries])[:, :, part]
        one, other = fields[:2], fields[2:]  # each (classes, fields, columns)
        quiet = np.where(one[:, -1:] <= other[:, -1:], one, other)
        noisiest = np.maximum(one[:, -1], other[:, -1])
        uneven = (noisiest > _UNEVEN * quiet[:, -1]).any(axis=0)
        chances = chance.two_valued(*(welch.Summary(*side[:, uneven]) for side in quiet))
        return verdicts.is_suspicious(chances, among)


def halves_of(start: int, count: int) -> Array:
    """Deal traces by the golden ratio of their index: even, and in step with no label pattern."""
    indices = np.arange(start, start + count, dtype=np.uint64)
    return (indices * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(63)).astype(np.uint8)
