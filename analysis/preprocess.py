"""Streamed preprocessing. Each step takes a source of traces and is one itself, so they chain."""

import dataclasses
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..datasets import TraceSource, resolve_window
from ..datasets.parts import part_of
from ..datasets.selection import select
from . import stream
from .alignment.pattern import Aligner, made_worse, robust_aligner
from .alignment.result import AlignmentResult
from .alignment.shifts import Shifter
from .alignment.warping import MOST_CELLS, Warper
from .processed import (
    BATCH_SAMPLES,
    Processed,
    step_over,
)
from .quality import MISALIGNED
from .sums.kernels import Array, Floats
from .sums.powers import PowerSums
from .timeline import overlap

__all__ = [
    "AlignmentResult",
    "Processed",
    "align",
    "alignment",
    "band_pass",
    "centred_products",
    "decimate",
    "elastic",
    "spectrum",
    "window",
]

Window = str | slice | None

_PATTERN_TRACES = 32
_MOST_PRODUCTS = 1 << 18
_NO_TIME_AXIS: dict[str, Any] = {
    "code_map": None,
    "samples_per_cycle": None,
    "sample_rate": None,
    "first_sample": 0,
    "attack_window": None,
}


def window(source: TraceSource, window: Window) -> Processed:
    """Keep only some samples of each trace. The rounds stay marked.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        window: `A:B`, `round:N`, `round:N-M` or a slice.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> window(source, "10:50").description.samples
        40
    """
    columns = columns_of(source, window)
    return step_over(
        source,
        f"window {columns.start}:{columns.stop}",
        columns,
        None,
        samples=columns.stop - columns.start,
        first_sample=source.description.first_sample + columns.start,
        attack_window=_if_by_round(source.description.attack_window),
    )


def align(
    source: TraceSource,
    window: Window = None,
    max_shift: int | None = None,
    *,
    min_match: float | None = None,
) -> Processed:
    """Shift each trace to where it correlates best with a pattern.

    The pattern is the mean of the first 32 traces, once they are aligned to the first one that
    resembles the others. Shifts are whole samples, and those shifted in repeat the edge. Rounds
    look alike, so give a window that holds something unique, or a `max_shift` below half a round.
    It warns if those traces come out less alike than they were. `alignment` reports on every trace.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        window: Where the pattern lies in that first trace. The default is the middle half.
        max_shift: The largest shift, in samples. The default is any that keeps the window inside.
        min_match: Drop the traces whose correlation with the pattern is lower. That takes a pass.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> cpa(align(source, max_shift=4)).confirmed
        True
    """
    whole = columns_of(source, None)
    quarter = whole.stop // 4
    where = columns_of(source, slice(quarter, whole.stop - quarter) if window is None else window)
    reach = _reach(max_shift, whole.stop)
    searched = overlap(whole, slice(where.start - reach, where.stop + reach)) or whole
    make = partial(Shifter, home=where.start, searched=searched)
    return _aligned(source, f"align on {where.start}:{where.stop}", where, make, min_match)


def elastic(
    source: TraceSource, max_shift: int | None = None, *, min_match: float | None = None
) -> Processed:
    """Stretch each trace onto a pattern by dynamic time warping, against drift and random delays.

    The pattern is chosen as for `align`. Samples are dropped or repeated, and never changed. Both
    ends stay in place, so `align` first if the trigger jitters. It needs the extra `elastic`.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        max_shift: The most that any sample moves. The default is a tenth of the trace. Twice this
            times the trace's length may be up to 33 million.
        min_match: Drop the traces whose correlation with the pattern is lower. That takes a pass.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> cpa(elastic(source, 4)).confirmed  # doctest: +SKIP
        True
    """
    whole = columns_of(source, None)
    reach = min(_reach(max_shift, whole.stop // 10), whole.stop)
    if whole.stop * (2 * reach + 1) > MOST_CELLS:
        raise ValueError(
            f"elastic alignment of {whole.stop:,} samples takes a largest shift of up to "
            f"{(MOST_CELLS // whole.stop - 1) // 2:,}, not {reach:,}; lower it, or import a window"
        )
    name = f"align elastically by up to {reach}"
    return _aligned(source, name, whole, partial(Warper, reach=reach), min_match)


def alignment(aligned: TraceSource) -> AlignmentResult:
    """Report how far each trace was moved, and how well it then matches the pattern.

    Args:
        aligned: What `align` or `elastic` returned, perhaps with more steps. Of several alignments
            the last is reported.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> alignment(align(source, max_shift=4)).shifts.shape
        (200,)
    """
    step: Any = aligned
    while not isinstance(getattr(step, "transform", None), Aligner):
        if (step := getattr(step, "source", None)) is None:
            raise ValueError("these traces were not aligned here; give what `align` returns")
    rows = max(1, BATCH_SAMPLES // step.description.samples)
    found = [step.transform.matched(batch.samples)[1:] for batch in step.source.batches(rows)]
    shifts, matches = map(np.concatenate, zip(*found, strict=True))
    harm = step.description.provenance.get(MISALIGNED)
    return AlignmentResult(
        description=step.description,
        traces=len(shifts),
        shifts=shifts,
        matches=matches,
        notes=(harm,) if harm else (),
    )


def band_pass(
    source: TraceSource,
    low: float | None,
    high: float | None,
    sample_rate: float | None = None,
    order: int = 4,
) -> Processed:
    """Apply a Butterworth filter, forwards and backwards so that no peak moves.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        low: The lower edge, or None for a low-pass filter.
        high: The upper edge, or None for a high-pass filter.
        sample_rate: The rate in the unit of the edges. By default they are in hertz if the source
            knows its rate, and edges below 0.5 are fractions of the rate.
        order: The order of the filter, each way.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> cpa(band_pass(source, 0.01, None)).confirmed
        True
    """
    from scipy import signal

    edges = [edge for edge in (low, high) if edge is not None]
    if sample_rate is None:
        in_hertz = max(edges, default=0) >= 0.5
        sample_rate = (source.description.sample_rate if in_hertz else None) or 1.0
    if not edges or not np.all(np.diff([0, *edges, sample_rate / 2]) > 0) or order < 1:
        raise ValueError(
            f"a filter needs 0 < low < high < {sample_rate / 2:g}, half the sample rate, and an "
            f"order of 1 or more; got {low} to {high} and order {order}"
        )
    if len(edges) == 2:
        sections = signal.butter(order, edges, "bandpass", output="sos", fs=sample_rate)
    elif low is None:
        sections = signal.butter(order, edges[0], "lowpass", output="sos", fs=sample_rate)
    else:
        sections = signal.butter(order, edges[0], "highpass", output="sos", fs=sample_rate)
    name = f"band-pass {(low or 0) / sample_rate:g} to {(high or sample_rate / 2) / sample_rate:g}"
    transform = partial(_filtered, sections=sections)
    return step_over(source, name, columns_of(source, None), transform, adc_range=None)


def decimate(source: TraceSource, factor: int) -> Processed:
    """Low-pass the traces, and keep every `factor`-th sample.

    The rounds stay marked if the factor divides the samples in a cycle.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        factor: How many samples become one.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> decimate(window(source, "0:40"), 4).description.samples
        10
    """
    whole, about = columns_of(source, None), source.description
    if not 1 <= factor <= whole.stop:
        raise ValueError(f"decimate by a factor from 1 to {whole.stop}, not {factor}")
    time_axis = _NO_TIME_AXIS
    if about.samples_per_cycle and about.samples_per_cycle % factor == 0:
        time_axis = {
            "samples_per_cycle": about.samples_per_cycle // factor,
            "first_sample": about.first_sample // factor,
            "attack_window": _if_by_round(about.attack_window),
        }
    if about.sample_rate:
        rate = {"sample_rate": about.sample_rate / factor}
        time_axis = {**time_axis, **rate, "first_sample": about.first_sample // factor}
    transform = partial(_decimated, factor=factor)
    changes = {"samples": -(-whole.stop // factor), "adc_range": None, **time_axis}
    return step_over(source, f"decimate by {factor}", whole, transform, **changes)


def spectrum(source: TraceSource, window: Window = None) -> Processed:
    """Take the magnitude of a window's Fourier transform, which misalignment hardly changes.

    Sample k of the result is the frequency of k periods a window.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        window: The samples to use: `A:B`, `round:N`, `round:N-M` or a slice. The default is all of
            them.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> spectrum(source, "0:64").description.samples
        33
    """
    columns = columns_of(source, window)
    bins = (columns.stop - columns.start) // 2 + 1
    name = f"spectrum of {columns.start}:{columns.stop}"
    return step_over(
        source, name, columns, _magnitudes, samples=bins, adc_range=None, **_NO_TIME_AXIS
    )


def centred_products(
    source: TraceSource,
    window: Window = None,
    second_window: Window = None,
    *,
    pairs: Sequence[tuple[int, int]] | Array | None = None,
) -> Processed:
    """Take (x - mean x)(y - mean y) for pairs of samples, for a second-order attack by `cpa`.

    The pairs of two windows, up to 262,144, run through the second window first. Finding the means
    takes one pass over the source.

    Args:
        source: A trace set, a campaign, or any other source of traces.
        window: The samples to use: `A:B`, `round:N`, `round:N-M` or a slice. The default is all of
            them.
        second_window: The samples that each one of `window` is paired with. The default is `window`
            itself.
        pairs: Chosen pairs of samples, in place of the windows.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> centred_products(source, "0:4", "10:15").description.samples
        20
    """
    chosen = pairs_of(source, window, second_window) if pairs is None else np.asarray(pairs)
    samples = columns_of(source, None).stop
    usable = chosen.shape[1:] == (2,) and chosen.dtype.kind in "iu" and chosen.size
    if not usable or chosen.min() < 0 or chosen.max() >= samples:
        raise ValueError(f"pairs have the shape (pairs, 2), and name samples 0 to {samples - 1}")
    columns = slice(int(chosen.min()), int(chosen.max()) + 1)
    sums = PowerSums(1, 1, columns.stop - columns.start)
    for batch in source.batches(None, columns):
        values = stream.samples_in(batch, columns, source.description)
        sums.update(values, np.zeros(len(values), np.uint16))
    local, moments = chosen - columns.start, sums.total()
    transform = partial(_products, pairs=local, means=moments.pivot + moments.mean_from_pivot)
    changes = {"samples": len(chosen), "adc_range": None, **_NO_TIME_AXIS}
    return step_over(
        source, f"centred products of {len(chosen)} pairs", columns, transform, **changes
    )


def _reach(max_shift: int | None, default: int) -> int:
    if max_shift is not None and max_shift < 0:
        raise ValueError(f"the largest shift cannot be negative, as {max_shift} is")
    return default if max_shift is None else max_shift


def _aligned(
    source: TraceSource,
    name: str,
    where: slice,
    make: Callable[[Floats], Aligner],
    min_match: float | None,
) -> Processed:
    if min_match is not None and not -1 <= min_match <= 1:
        raise ValueError(f"a match is a correlation, from -1 to 1, not {min_match}")
    whole = columns_of(source, None)
    rows = min(len(source), _PATTERN_TRACES, max(3, BATCH_SAMPLES // whole.stop))
    batches = part_of(source, 0, rows).batches(rows)
    first = np.concatenate([stream.samples_in(b, whole, source.description) for b in batches])
    aligner = robust_aligner(first, where, make)
    if min_match is not None:
        matches = alignment(step_over(source, name, whole, aligner)).matches
        if matches.max() < min_match:
            raise ValueError(f"no trace matches by {min_match:g}; the best is {matches.max():.3f}")
        source = select(source, matches >= min_match)
    aligned = step_over(source, name, whole, aligner)
    if harm := made_worse(first, aligner(first)):
        warnings.warn(harm, stacklevel=3)
        provenance = {**aligned.description.provenance, MISALIGNED: harm}
        about = dataclasses.replace(aligned.description, provenance=provenance)
        return dataclasses.replace(aligned, description=about)
    return aligned


def columns_of(source: TraceSource, window: Window) -> slice:
    stream.require_samples(source.description)
    return resolve_window(window, source.description)


def _if_by_round(window: str | None) -> str | None:
    """A window in samples loses its meaning once samples are renumbered."""
    return window if window and window.startswith("round:") else None


def pairs_of(source: TraceSource, window: Window, second_window: Window) -> Array:
    windows = (window, window if second_window is None else second_window)
    first, second = (np.r_[columns_of(source, part)] for part in windows)
    if len(first) * len(second) > _MOST_PRODUCTS:
        raise ValueError(f"these windows make more than {_MOST_PRODUCTS:,} pairs; narrow them")
    return np.column_stack([np.repeat(first, len(second)), np.tile(second, len(first))])


def _filtered(samples: Array, sections: Floats) -> Array:
    from scipy import signal

    padding = min(samples.shape[1] - 1, 6 * len(sections) + 3)
    return signal.sosfiltfilt(sections, samples.astype(np.float64), axis=1, padlen=padding)


def _decimated(samples: Array, factor: int) -> Array:
    from scipy import signal

    return signal.resample_poly(samples.astype(np.float64), 1, factor, axis=1, padtype="edge")


def _magnitudes(samples: Array) -> Array:
    from scipy import fft

    return np.abs(fft.rfft(samples.astype(np.float64), axis=1))


def _products(samples: Array, pairs: Array, means: Floats) -> Array:
    first, second = (samples.take(side, axis=1) - means[side] for side in pairs.T)
    return np.asarray(first * second)
