"""One pass over a source: batches of a good size, cut at checkpoints, into an accumulator."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, Self, TypeGuard

import numpy as np

from ..datasets import Batch, Description, TraceSource, from_arrays
from ..datasets.fields import fields_of
from ..datasets.selection import is_stored
from .sums.kernels import Array, most_threads

Checkpoints = bool | Sequence[int] | None

# Where scoring is costly, take every second or third of these, so that counts stay comparable.
LADDER = tuple(step * 10**power for power in range(12) for step in (10, 15, 20, 30, 50, 70))
MEMORY = 336 << 20  # bytes of sums; longer traces take several passes
WITH_FIXED_CLASS = ("fixed-vs-random", "semi-fixed")  # input plans
NO_SAMPLES = slice(0, 1)  # for accumulators of cycles; a window cannot be empty

_FIELDS = [field.name for field in dataclasses.fields(Batch) if field.name != "start"]
_BATCH_SAMPLES = 24 << 20
_BATCH_TRACES = 1 << 18
_LANES = 64  # traces that each thread of the simulator runs at once
_SIMULATED_SAMPLES = 4 << 20  # for each thread; they are then summed while still in the cache
_MOST_LOADED = 256 << 20  # bytes
_WORTHWHILE_TRACES = 2048  # class sums are all touched once a batch, however short it is
_WIDEST_GATHERED = 8192  # samples; the class sums of a whole key never span more


class Accumulator(Protocol):
    """The running state of an analysis, which keeps sums and so takes any number of traces.

    It takes batches in any order, pickles, and merges with one that was made from the same
    arguments. Each of ours gives its `result()` at any time.

    Example:
        >>> source = datasets.open_sample("ttable-timing")
        >>> total, part = (TimingAccumulator(source.description) for _ in range(2))
        >>> part.update(next(source.batches(500)))
        >>> total.merge(part)
        >>> total.result().traces
        500
    """

    @property
    def columns(self) -> slice:
        """The samples that it needs. `update` takes those alone, or whole traces."""
        ...

    def update(self, batch: Batch) -> None:
        """Add a batch of traces."""
        ...

    def merge(self, other: Self) -> None:
        """Add the traces of `other`, but not its checkpoints."""
        ...

    def checkpoint(self) -> None:
        """Note the statistic so far, for the curve against the number of traces."""
        ...


Run = Callable[[Any, TraceSource, Sequence[int]], None]


def feed(accumulator: Accumulator, source: TraceSource, checkpoints: Sequence[int] = ()) -> None:
    """Give every trace of a source to an accumulator.

    A source that gives fewer traces than it holds raises `ValueError`.

    Args:
        accumulator: What takes the batches.
        source: A trace set, a campaign, or any other source of traces.
        checkpoints: The numbers of traces after which to call its `checkpoint`.

    Example:
        >>> source = datasets.open_sample("ttable-timing")
        >>> total = TimingAccumulator(source.description)
        >>> feed(total, source, [100, 1000])
        >>> [point.traces for point in total.result().history][:2]
        [100, 1000]
    """
    stops, seen = set(checkpoints), 0
    for batch in _cut(_gathered(source, accumulator.columns), checkpoints):
        accumulator.update(batch)
        seen += len(batch)
        if seen in stops:
            accumulator.checkpoint()
    require_all(source, seen)


def as_they_come(source: TraceSource, columns: slice, stops: Sequence[int]) -> Iterator[Batch]:
    """What `feed` would give, but with no short batch kept waiting for the next."""
    return _cut(_read(source, columns), stops)


def require_all(source: TraceSource, seen: int) -> None:
    if seen != len(source):
        raise ValueError(f"the source holds {len(source):,} traces but gave {seen:,}")


def plan_checkpoints(checkpoints: Checkpoints, traces: int, *, default: bool) -> list[int]:
    """Counts below `traces`: those given, or for True six a decade from 10 on."""
    if checkpoints is None or isinstance(checkpoints, bool):
        wanted = default if checkpoints is None else checkpoints
        checkpoints = LADDER if wanted else []
    if any(count < 1 for count in checkpoints):
        raise ValueError("a checkpoint is a number of traces, 1 or more")
    return sorted({int(count) for count in checkpoints if count < traces})


def column_blocks(columns: slice, bytes_per_column: int, memory: int) -> list[slice]:
    """A window in as few equal parts as each fit in `memory`."""
    width = columns.stop - columns.start
    blocks = -(-width // max(64, memory // bytes_per_column))
    edges = [columns.start + width * index // blocks for index in range(blocks + 1)]
    return [slice(edges[index], edges[index + 1]) for index in range(blocks)]


def is_source(value: object) -> TypeGuard[TraceSource]:
    return hasattr(value, "batches") and hasattr(value, "description")


def as_source(data: Any, field: str, **arrays: Any) -> TraceSource:
    """`data` itself if it is a source; otherwise it is the array of `field`, beside the others."""
    if not is_source(data):
        return from_arrays(**{field: data}, **arrays)
    if given := [name for name, values in arrays.items() if values is not None]:
        raise ValueError(f"a trace set or campaign brings its own {given[0]}; give none beside it")
    return data


def require_samples(description: Description) -> None:
    if not description.samples:
        raise ValueError("these traces hold only cycle counts; capture with --channel power or em")


def samples_in(batch: Batch, columns: slice, description: Description) -> Array:
    width = None if batch.samples is None else batch.samples.shape[1]
    if batch.samples is None or width not in (columns.stop - columns.start, description.samples):
        raise ValueError(f"expected traces of {description.samples} samples, not {width}")
    return batch.samples[:, columns] if width == description.samples else batch.samples


def cycles_in(batch: Batch) -> Array:
    if batch.cycles is None:
        raise ValueError("these traces have no cycle counts; capture with --channel cycles")
    return batch.cycles


def require_alike(ours: object, theirs: object) -> None:
    if ours != theirs:
        raise ValueError(f"only like accumulators merge, but {ours} is not {theirs}")


def random_class(batch: Batch, description: Description) -> Batch:
    """The traces whose texts are random. Half a set with one text would mimic any leakage."""
    if description.inputs in WITH_FIXED_CLASS and batch.label is not None:
        return _rows_of(batch, np.flatnonzero(batch.label), batch.start)
    return batch


def _rows_of(batch: Batch, rows: slice | Array, start: int) -> Batch:
    fields = {name: getattr(batch, name) for name in _FIELDS}
    return Batch(start, **{name: v[rows] for name, v in fields.items() if v is not None})


def _join(batches: Sequence[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    names = [name for name in _FIELDS if getattr(batches[0], name) is not None]
    fields = {name: np.concatenate([getattr(batch, name) for batch in batches]) for name in names}
    return Batch(batches[0].start, **fields)


def _cut(batches: Iterator[Batch], stops: Sequence[int]) -> Iterator[Batch]:
    """The same traces, with a batch ending after each of the counts in `stops`."""
    seen = 0
    for batch in batches:
        first = 0
        inside = sorted({stop - seen for stop in stops if 0 < stop - seen < len(batch)})
        for stop in (*inside, len(batch)):
            yield _rows_of(batch, slice(first, stop), batch.start + first)
            first = stop
        seen += len(batch)


def loaded(source: TraceSource) -> TraceSource:
    """A small source in memory, for several passes."""
    held: list[Batch] = []
    for batch in source.batches():
        if batch.samples is not None and batch.samples[0].nbytes * len(source) > _MOST_LOADED:
            raise ValueError(
                f"{len(source):,} of these traces take more than {_MOST_LOADED >> 20} MB; "
                "narrow the window or use fewer"
            )
        held.append(batch)
    about = {name: value for name, value in vars(source.description).items() if name != "samples"}
    return from_arrays(**fields_of(_join(held)), **about)


def _read(source: TraceSource, columns: slice) -> Iterator[Batch]:
    samples = source.description.samples
    size = max(1, min(_BATCH_TRACES, _BATCH_SAMPLES // max(1, samples)))
    if samples and source.description.simulated and not is_stored(source):
        width = columns.stop - columns.start
        # An attack's window must be cut alike on every machine, since its floats round by batch.
        threads = most_threads() if width > _WIDEST_GATHERED else 1
        size = min(size, _LANES * max(threads, _SIMULATED_SAMPLES * threads // (_LANES * width)))
    return filter(len, source.batches(size, columns if samples else None))


def _gathered(source: TraceSource, columns: slice) -> Iterator[Batch]:
    samples, width = source.description.samples, columns.stop - columns.start
    enough = min(_WORTHWHILE_TRACES, _BATCH_SAMPLES // max(1, 2 * width))
    enough = 1 if width > _WIDEST_GATHERED else enough
    waiting: list[Batch] = []
    for batch in _read(source, columns):
        waiting.append(batch)
        if sum(map(len, waiting)) >= enough:
            joined, waiting = _join(waiting), []
            yield joined
        elif batch.samples is not None and width < samples:
            # A view of a few columns would keep whole traces alive while it waits.
            waiting[-1] = dataclasses.replace(waiting[-1], samples=np.array(waiting[-1].samples))
    if waiting:
        yield _join(waiting)
