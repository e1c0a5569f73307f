"""Which cycle each sample belongs to, and how a cycle's activity shows in the samples after it."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .evidence import Floats

LEAST_CORRELATION = 0.4
RATE_TOLERANCE = 0.02

_PHASES = 4  # of a cycle, at which traces and activity are compared
_LAGS = range(-2, 5)  # cycles from an activity to the samples that it may move
FEWEST_CYCLES = 64
_BEYOND_CHANCE = 6.0  # standard deviations of a correlation
_FIRST_STRETCH = 512  # cycles, on which the rate is first narrowed down
_AS_GOOD = 0.98  # of the best score: then the recorded rate and trigger are kept
_PARTS = 8


@dataclass(frozen=True, eq=False)
class Alignment:
    """Column `origin + samples_per_cycle * c` of a trace is the first to show cycle c."""

    samples_per_cycle: float
    origin: float
    correlation: float | None  # of the mean trace with the simulated run; None if not searched
    pulse: Floats  # for a unit of activity: a row for each cycle after it, a column for each phase
    first_lag: int  # of the first row

    def place(self, columns: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The cycle and the phase of each column."""
        phases = self.pulse.shape[1]
        steps = np.floor((columns - self.origin) / self.samples_per_cycle * phases + 1e-6)
        return np.divmod(steps.astype(np.intp), phases)

    def lagged(self, by_cycle: NDArray[Any], columns: NDArray[np.intp], fill: Any) -> NDArray[Any]:
        """For each column, a value for each cycle that can move it."""
        cycles = self.place(columns)[0][:, None] - self.first_lag - np.arange(len(self.pulse))
        inside = (cycles >= 0) & (cycles < len(by_cycle))
        return np.where(inside, by_cycle[np.where(inside, cycles, 0)], fill)

    def heights(self, columns: NDArray[np.intp]) -> Floats:
        """How far a unit of activity in each of those cycles moves it."""
        return self.pulse.T[self.place(columns)[1]]

    def response(self, activity: Floats, columns: NDArray[np.intp]) -> Floats:
        return np.asarray((self.lagged(activity, columns, 0.0) * self.heights(columns)).sum(axis=1))

    def to_json(self) -> dict[str, Any]:
        names = ("samples_per_cycle", "origin", "correlation")
        return {name: getattr(self, name) for name in names}


def as_simulated(quarters: tuple[float, ...], rate: int, origin: int, jitter: int) -> Alignment:
    """Of the simulator's own scope, from its pulse at every quarter of a cycle."""
    times = np.arange(math.ceil(len(quarters) * rate / 4)) * 4 / rate
    pulse = np.interp(times, range(len(quarters)), quarters)
    blurred = np.convolve(pulse, np.ones(2 * jitter + 1) / (2 * jitter + 1))
    return Alignment(rate, origin, None, *_in_rows(blurred, -jitter, rate))


def align(
    mean: Floats,
    columns: NDArray[np.intp],
    activity: Floats,
    rate: float,
    origin: float,
    *,
    fits_rate: bool = True,
) -> Alignment:
    """Fit rate, shift and pulse to a mean trace. `rate` and `origin` are as they were recorded."""
    if min(len(mean) / rate, len(activity)) < FEWEST_CYCLES:
        raise ValueError(f"aligning needs {FEWEST_CYCLES} cycles or more; widen the window")
    changes = np.diff(activity)
    best = _best_rate(mean, changes, rate) if fits_rate else rate
    found = _match(mean, changes, best, origin - columns[0])
    _require_match(found, mean, changes, rate)
    phases = int(found.rate) if found.rate % 1 == 0 and found.rate <= 2 * _PHASES else _PHASES
    start = found.start + columns[0]
    start = round(start) if found.rate % 1 == 0 else start
    blank = Alignment(found.rate, start, None, np.zeros((len(_LAGS), phases)), _LAGS.start)
    pulse = _fit_pulse(blank, mean, columns, activity).ravel()
    onset = int(np.argmax(np.abs(pulse) >= np.abs(pulse).max() / 2))
    start += (onset / phases + _LAGS.start) * found.rate
    return Alignment(found.rate, float(start), found.correlation, *_in_rows(pulse, -onset, phases))


def _in_rows(pulse: Floats, first_step: int, phases: int) -> tuple[Floats, int]:
    first_lag, before = divmod(first_step, phases)
    padded = np.pad(pulse, (before, -(before + len(pulse)) % phases))
    return padded.reshape(-1, phases), first_lag


class _Match(NamedTuple):
    score: float  # the correlation, less something for what does not overlap
    correlation: float
    rate: float
    phase: int
    lag: int  # cycles into the trace at which the run starts

    @property
    def start(self) -> float:
        return (self.lag + self.phase / _PHASES) * self.rate


def _changes_by_phase(mean: Floats, rate: float) -> Floats:
    """From one cycle to the next, which takes out the clock's ripple and any slow drift."""
    width = max(1, round(rate / _PHASES))
    smooth = np.convolve(mean - mean.mean(), np.ones(width) / width, "same")
    cycles = int(len(mean) / rate)
    grid = np.interp(np.arange(cycles * _PHASES) * rate / _PHASES, np.arange(len(mean)), smooth)
    return np.asarray(np.diff(grid.reshape(cycles, _PHASES), axis=0).T)


def _best_rate(mean: Floats, changes: Floats, recorded: float) -> float:
    """Each longer stretch needs a finer rate, but only near the last one found."""
    shortest = min(len(changes), int(len(mean) / recorded))
    rate, reach, stretch = recorded, RATE_TOLERANCE, _FIRST_STRETCH
    while True:
        stretch = min(stretch, shortest)
        cut = (shortest - stretch) // 2
        if shortest == len(changes):
            parts = mean, changes[cut : cut + stretch]
        else:
            parts = mean[int(cut * recorded) : int((cut + stretch) * recorded)], changes
        step = 0.2 / stretch
        offsets = np.arange(-math.ceil(reach / step), math.ceil(reach / step) + 1) * step
        best = max(_match(*parts, float(rate * (1 + offset))) for offset in offsets)
        if stretch == shortest:
            kept = _match(*parts, recorded).score >= _AS_GOOD * best.score
            return recorded if kept else best.rate
        rate, reach, stretch = best.rate, 2 * step, 4 * stretch


def _match(mean: Floats, changes: Floats, rate: float, expected: float | None = None) -> _Match:
    traced = _changes_by_phase(mean, rate)
    count, length = traced.shape[1], len(changes)
    lags = np.arange(1 - length, count)
    first, stop = np.maximum(lags, 0), np.minimum(lags + length, count)
    ours = np.pad(np.cumsum(traced**2, axis=1), ((0, 0), (1, 0)))
    theirs = np.pad(np.cumsum(changes**2), (1, 0))
    energy = (ours[:, stop] - ours[:, first]) * (theirs[stop - lags] - theirs[first - lags])
    size = 1 << len(lags).bit_length()
    spectrum = np.fft.rfft(traced, size) * np.fft.rfft(changes[::-1], size)
    products = np.abs(np.fft.irfft(spectrum, size)[:, : len(lags)])
    correlations = np.minimum(products / np.sqrt(np.where(energy > 0, energy, np.inf)), 1.0)
    scores = correlations * np.sqrt((stop - first) / min(count, length))
    if expected is not None:  # rounds look alike, so a window may fit several
        distance = np.abs(lags * float(rate) - expected)
        distance[scores.max(axis=0) < _AS_GOOD * scores.max()] = np.inf
        scores[:, np.arange(len(lags)) != distance.argmin()] = -1
    phase, index = map(int, np.unravel_index(scores.argmax(), scores.shape))
    found = float(scores[phase, index]), float(correlations[phase, index])
    return _Match(*found, rate, phase, int(lags[index]))


def _require_match(found: _Match, mean: Floats, changes: Floats, recorded: float) -> None:
    traced = _changes_by_phase(mean, found.rate)[found.phase]
    cycles = np.arange(max(0, -found.lag), min(len(changes), len(traced) - found.lag))
    least = max(LEAST_CORRELATION, _BEYOND_CHANCE / math.sqrt(len(cycles)))
    if found.score < least:
        raise ValueError(
            f"these traces do not line up with the simulated run: the best correlation is "
            f"{found.score:.2f}, and {least:.2f} is needed. Check the variant, its build, the "
            f"flash profile, and that a cycle has {recorded:g} samples, to {RATE_TOLERANCE:.0%}"
        )
    for part in np.array_split(cycles, max(1, min(_PARTS, len(cycles) // FEWEST_CYCLES))):
        ours, theirs = traced[part + found.lag], changes[part]
        if abs(ours @ theirs) <= found.correlation / 2 * math.sqrt(
            (ours @ ours) * (theirs @ theirs)
        ):
            raise ValueError(
                f"these traces line up with the simulated run only in part, and not in cycles "
                f"{part[0]:,} to {part[-1]:,}; the chip's timing or code differs there, or the "
                "sampling drifts. Choose a --window that leaves them out"
            )


def _fit_pulse(
    alignment: Alignment, mean: Floats, columns: NDArray[np.intp], activity: Floats
) -> Floats:
    """By least squares, so that the scale, sign and ringing of any probe come from the traces."""
    cycles, phases = alignment.place(columns)
    history = alignment.lagged(activity, columns, 0.0)
    inside = (cycles >= _LAGS.stop) & (cycles < len(activity) + _LAGS.start)
    pulse = np.zeros_like(alignment.pulse)
    for phase in range(pulse.shape[1]):
        rows = inside & (phases == phase)
        if rows.sum() > 2 * len(_LAGS):
            centred = history[rows] - history[rows].mean(axis=0)
            pulse[:, phase] = np.linalg.lstsq(centred, mean[rows] - mean[rows].mean(), None)[0]
    return pulse
