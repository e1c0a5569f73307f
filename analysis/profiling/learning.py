"""Profiling: one pass for the class sums, and a bounded number of traces for the noise."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ...datasets import Batch, Description, TraceSource, checks
from ...datasets.lazy import Sliceable
from ...datasets.parts import part_of
from .. import stream
from ..attacks.defaults import choose_bytes, choose_model, choose_window, window_one_round_in
from ..attacks.keys import KeyLayout
from ..attacks.models import FunctionModel, Model, ModelLike, OverwriteModel, Texts
from ..detection.inputs import require_right_key
from ..quality import FROZEN, Quality
from ..sums.classes import ClassSums
from ..sums.kernels import Array
from . import decoding, fingerprints
from .classes import Classes
from .fitting import class_means
from .points import choose_points, significance
from .result import Profile, Stage
from .templates import Templates, pooled_covariance, standardised
from .threads import serial_blas

MOST_POINTS = 2048
_USUAL_POINTS = 512
_FEWEST_TRACES = 20
_TRACES_PER_POINT = 12  # for the covariance, which then costs about a twelfth of the information
_FEWEST_FOR_NOISE = 2000
_HELD_OUT = {False: 500, True: 4000}  # by whether it is masked, where a trace tells far less


@dataclass(frozen=True, eq=False)
class _Labeller:
    """Gives the traces of a batch their classes, from the stored key and the known masks."""

    description: Description
    layout: KeyLayout
    classes: Classes
    inner: bool
    masks: Sliceable | None
    first: int  # the index of the trace that the masks start at

    def __call__(self, batch: Batch) -> tuple[Batch, Texts, Array]:
        """The traces that count, their texts, and their classes: (variables, traces)."""
        used, cipher = stream.random_class(batch, self.description), self.layout.cipher
        if used.key is None:
            raise ValueError("profiling needs each trace's key; give them with --keys")
        require_right_key(cipher, used.key, used)
        subkeys = self.layout.subkeys(used.key)
        outer, inner = np.split(subkeys, [cipher.block_bytes], axis=1)
        texts = self.layout.texts(used, outer if self.inner else None)
        known = self.classes.known(
            texts, inner if self.inner else outer[:, self.classes.text_bytes]
        )
        if self.masks is None:
            return used, texts, known
        start = batch.start - self.first
        masks = np.asarray(self.masks[start : start + len(batch)])
        if batch.label is not None and len(used) < len(batch):
            masks = masks[batch.label != 0]
        if masks.shape[1] == cipher.block_bytes:
            masks = masks[:, self.classes.text_bytes]
        masks = np.broadcast_to(masks.T, known.shape)
        return used, texts, np.vstack([known ^ masks, masks])


class _Sums:
    """An accumulator of class sums, over a window or over some `points` of it."""

    def __init__(self, labeller: _Labeller, columns: slice, points: Array | None = None) -> None:
        self._labeller, self.columns, self._points = labeller, columns, points
        width = columns.stop - columns.start if points is None else len(points)
        self.sums = ClassSums(labeller.classes.variables, 256, width)
        self.quality = Quality(labeller.description)
        self.traces = self.keys = fingerprints.NONE

    def update(self, batch: Batch) -> None:
        description = self._labeller.description
        if not len(stream.random_class(batch, description)):
            return
        used, texts, classes = self._labeller(batch)
        assert used.key is not None
        samples = stream.samples_in(used, self.columns, description)
        self.sums.update(samples if self._points is None else samples[:, self._points], classes)
        self.quality.update(samples, used.cycles, used.start)
        self._include(fingerprints.of_traces(texts.keyed, samples), fingerprints.of_rows(used.key))

    def merge(self, other: Self) -> None:
        self.sums.merge(other.sums)
        self.quality.merge(other.quality)
        self._include(other.traces, other.keys)

    def checkpoint(self) -> None:
        """A profile keeps no curve against the number of traces."""

    def _include(self, traces: Array, keys: Array) -> None:
        self.traces = fingerprints.joined(self.traces, traces)
        self.keys = fingerprints.joined(self.keys, keys)


@dataclass(frozen=True)
class _Learner:
    source: TraceSource
    learnt: int  # the traces after these are held out
    model: Model
    most_points: int | None
    memory: int
    run: stream.Run

    @serial_blas()
    def stage(self, labeller: _Labeller, window: slice) -> tuple[Stage, _Sums]:
        """Also the sums of the window's start, for their fingerprints and notes."""
        classes = labeller.classes
        basis, modelled = classes.bases(self.model)
        blocks = stream.column_blocks(window, 8 * 256 * classes.variables, self.memory)
        first = total = self._summed(labeller, blocks[0])
        found = [significance(first.sums, basis[:, :modelled])]
        outline = [first.sums.centre_and_scale()]
        for block in blocks[1:]:
            first.sums = ClassSums(0, 256, 0)  # only one block's are held
            total = self._summed(labeller, block)
            first.quality.merge(total.quality)
            found.append(significance(total.sums, basis[:, :modelled]))
            outline.append(total.sums.centre_and_scale())
            del total
        centre, scale = np.hstack(outline)
        if not len(varying := np.flatnonzero(scale)):
            raise ValueError(FROZEN)
        enough = min(_USUAL_POINTS, max(2 * classes.variables, self.learnt // _TRACES_PER_POINT))
        points = varying[choose_points(np.hstack(found)[:, varying], self.most_points or enough)]
        if blocks[1:]:
            sums, columns = self._summed(labeller, window, points).sums, np.arange(len(points))
        else:
            sums, columns = first.sums, points
        means = class_means(sums, columns, basis, modelled)
        sums = first.sums = ClassSums(0, 256, 0)  # the rest needs their memory
        where = window.start + points, centre[points], scale[points]
        start = max(0, self.learnt - max(_FEWEST_FOR_NOISE, _TRACES_PER_POINT * len(points)))
        traces, known = self._read(labeller, start, self.learnt, *where)
        templates = Templates(*where, means, pooled_covariance(traces, means, known))
        bits = np.zeros((len(classes.text_bytes), 0))
        if self.learnt < len(self.source):
            traces, known = self._read(labeller, self.learnt, len(self.source), *where)
            known = np.bitwise_xor(*np.split(known, 2)) if classes.masked else known
            bits = decoding.information(templates, classes, traces, known)
        return Stage(classes, window, centre, templates, bits.astype(np.float32)), first

    def _summed(self, labeller: _Labeller, columns: slice, points: Array | None = None) -> _Sums:
        total = _Sums(labeller, columns, points)
        self.run(total, part_of(self.source, 0, self.learnt), [])
        if total.sums.traces < _FEWEST_TRACES // 2:
            raise ValueError("too few of these traces have a random text to learn from")
        if (np.count_nonzero(total.sums.counts, axis=1) < 2).all():
            raise ValueError("neither key nor text varies; capture with --inputs all-random")
        return total

    def _read(
        self, labeller: _Labeller, start: int, stop: int, points: Array, *standard: Array
    ) -> tuple[Array, Array]:
        """Standardised samples at the points, and the classes."""
        columns, about = slice(int(points[0]), int(points[-1]) + 1), labeller.description
        traces, known = [], []
        for batch in stream.as_they_come(part_of(self.source, start, stop), columns, []):
            used, _, classes = labeller(batch)
            samples = stream.samples_in(used, columns, about).take(points - columns.start, axis=1)
            traces.append(standardised(samples, *standard))
            known.append(classes)
        return np.concatenate(traces), np.hstack(known)


def profile(
    source: TraceSource,
    *,
    model: ModelLike | None = None,
    window: str | slice | None = None,
    cipher: str | None = None,
    key_bytes: Sequence[int] | None = None,
    masks: ArrayLike | Sliceable | None = None,
    points: int | None = None,
    held_out: int | None = None,
    memory: int = stream.MEMORY,
    run: stream.Run = stream.feed,
) -> Profile:
    """Learn how each byte of the outer S-box layer leaks, from traces whose keys are known.

    SNR chooses the points of interest. Each byte then gets a template for each of its 256 values,
    and all share one covariance. The last traces are held out, to measure perceived information.
    For a key longer than a block, the next round is learnt too if the traces hold it.

    Args:
        source: Traces with their texts and keys, best captured with `inputs="all-random"`.
        model: As for `cpa`, except a function. It chooses the round, and is what the templates fall
            back on where the traces are too few to show more.
        window: The samples to choose from, as for `cpa`.
        cipher: The cipher's name, if the source does not give it.
        key_bytes: The bytes of the round key to learn. The default is all of them.
        masks: For a second-order attack, the Boolean mask of each S-box output, with a row for each
            trace. It has a column for each byte of the block or of `key_bytes`, or one for all.
        points: The most points of interest, up to 2,048. By default 512, or less for few traces.
        held_out: How many traces to leave out. The default is a tenth, but at most 500, or 4,000
            with masks.
        memory: The most bytes of sums to hold. A window that needs more takes several passes.
        run: What feeds each accumulator, in place of `feed`, such as a cluster's `run`.

    Example:
        >>> learnt = profile(datasets.open_sample("ttable-attack"), key_bytes=[0, 1])
        >>> learnt.traces, learnt.perceived_information > 0
        (200, True)
    """
    description = dataclasses.replace(
        source.description, cipher=cipher or source.description.cipher
    )
    stream.require_samples(description)
    chosen = choose_model(model, description)
    if isinstance(chosen, FunctionModel):
        raise ValueError("a profile takes a named model or a table, not a function")
    layout = KeyLayout.for_cipher(description, chosen.last_round)
    columns = choose_window(window, chosen, description)
    text_bytes = tuple(choose_bytes(key_bytes, layout.cipher.block_bytes))
    overwrites, masked = isinstance(chosen, OverwriteModel), masks is not None
    if points is not None and not 1 <= points <= MOST_POINTS:
        raise ValueError(f"a profile has 1 to {MOST_POINTS:,} points of interest, not {points:,}")
    if held_out is None:
        held_out = min(len(source) // 10, _HELD_OUT[masked], max(0, len(source) - _FEWEST_TRACES))
    if held_out < 0 or len(source) - held_out < _FEWEST_TRACES:
        raise ValueError(
            f"profiling needs {_FEWEST_TRACES} traces or more beside those held out; "
            f"there are {len(source):,}, with {held_out:,} to hold out"
        )
    classes = Classes(text_bytes, chosen.last_round, overwrites, masked)
    labeller = _Labeller(
        description, layout, classes, False, *_rows_of(masks, source, classes, layout)
    )
    learner = _Learner(source, len(source) - held_out, chosen, points, memory, run)
    outer, seen = learner.stage(labeller, columns)
    stages, notes = [outer], seen.quality.notes()
    if layout.inner_bytes and key_bytes is None:
        if not masked and (inner := window_one_round_in(columns, chosen, description)):
            classes = dataclasses.replace(classes, text_bytes=tuple(layout.inner_bytes))
            labeller = dataclasses.replace(labeller, classes=classes, inner=True)
            stages.append(learner.stage(labeller, inner)[0])
        else:
            notes.append("The key is longer than the one round key that this profile covers.")
    if "masked" in description.claims and not masked:
        notes.append("The code is masked, and no masks were given, so this profile is first-order.")
    return Profile(
        description=description,
        traces=len(source),
        notes=tuple(notes),
        model=chosen.name,
        _stages=tuple(stages),
        _seen_traces=seen.traces,
        _seen_keys=seen.keys,
    )


def _rows_of(
    masks: Any, source: TraceSource, classes: Classes, layout: KeyLayout
) -> tuple[Sliceable | None, int]:
    """The masks, checked, and the index of the source's first trace."""
    if masks is None:
        return None, 0
    if not isinstance(masks, Sliceable) or len(masks.shape) == 1:
        masks = np.asarray(masks[:]).reshape(np.shape(masks[:])[0], -1)
    rows = checks.byte_rows(masks, "mask")
    widths = sorted({1, len(classes.text_bytes), layout.cipher.block_bytes})
    if rows.shape[0] != len(source) or rows.shape[1] not in widths:
        raise ValueError(
            f"the masks need {len(source):,} rows of {' or '.join(map(str, widths))} bytes, "
            f"not the shape {rows.shape}"
        )
    return rows, next(iter(source.batches(1))).start
