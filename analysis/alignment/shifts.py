"""The shift at which each trace correlates best with a pattern."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..sums.kernels import Array, Floats

# Rounds look alike. So a shift by a whole trace must match better by this much than none does.
_NEARER = 0.02
_FEW_SHIFTS = 32  # up to here, trying each is faster than a Fourier transform
_LONG_TRACE = 2048  # samples; these are moved one by one, which copies them only once
_MATCHED_SAMPLES = 1 << 18  # at a time, so that their float64 copies stay in the cache


@dataclass(frozen=True, eq=False)
class Shifter:
    """Moves whole traces so that `pattern` lies at sample `home`."""

    pattern: Floats
    home: int
    searched: slice

    def __call__(self, samples: Array) -> Array:
        return self.matched(samples)[0]

    def matched(self, samples: Array) -> tuple[Array, Array, Floats]:
        """The aligned traces, how late each was, and its correlation with the pattern."""
        rows = max(1, _MATCHED_SAMPLES // (self.searched.stop - self.searched.start))
        found = [
            best_shifts(samples[start : start + rows], self.pattern, self.home, self.searched)
            for start in range(0, len(samples) or 1, rows)
        ]
        shifts, matches = map(np.concatenate, zip(*found, strict=True))
        return shifted(samples, shifts), shifts, matches


def best_shifts(
    samples: Array, pattern: Floats, home: int, searched: slice
) -> tuple[Array, Floats]:
    """How many samples after `home` each trace holds the pattern, and its correlation there."""
    part, width = samples[:, searched].astype(np.float64), len(pattern)
    part -= part.mean(axis=1, keepdims=True)
    pattern = pattern - pattern.mean()
    covariance, powers = _products(part, pattern), part * part
    spread = _moving_sums(powers, width) - _moving_sums(part, width) ** 2 / width
    flat = spread <= 1e-12 * powers.sum(axis=1, keepdims=True)
    match = covariance / np.sqrt(np.where(flat, np.inf, spread))
    match /= np.linalg.norm(pattern) or np.inf
    shifts = searched.start - home + np.arange(match.shape[1])
    best = (match - _NEARER * np.abs(shifts) / samples.shape[1]).argmax(axis=1)
    return shifts[best], match[np.arange(len(best)), best]


def _products(part: Floats, pattern: Floats) -> Floats:
    """Of each row with the pattern, at each place where it fits."""
    places = range(part.shape[1] - len(pattern) + 1)
    if len(places) <= _FEW_SHIFTS:
        return np.column_stack([part[:, at : at + len(pattern)] @ pattern for at in places])
    from scipy import signal

    return np.asarray(signal.fftconvolve(part, pattern[None, ::-1], mode="valid", axes=1))


def _moving_sums(values: Floats, width: int) -> Floats:
    changes = values[:, width:] - values[:, :-width]
    return np.column_stack([values[:, :width].sum(axis=1), changes]).cumsum(axis=1)


def shifted(samples: Array, shifts: Array) -> Array:
    moved, length = np.empty(samples.shape, samples.dtype), samples.shape[1]
    groups: Iterable[tuple[int | Array, int]] = enumerate(shifts.tolist())
    if length < _LONG_TRACE:
        groups = ((np.flatnonzero(shifts == shift), shift) for shift in np.unique(shifts).tolist())
    for rows, shift in groups:
        first, stop = max(0, -shift), min(length, length - shift)
        moved[rows, first:stop] = samples[rows, first + shift : stop + shift]
        moved[rows, :first], moved[rows, stop:] = samples[rows, :1], samples[rows, -1:]
    return moved
