"""A source of traces with a step of preprocessing applied as they are read."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..datasets import Batch, Description, TraceSource
from ..datasets.display import source_blocks, summary_of
from ..datasets.parts import part_of
from ..datasets.selection import Selectable, Selection, is_free_to_read, is_stored
from ..view.blocks import Block
from ..view.viewable import Viewable
from . import stream
from .alignment.shifts import Shifter
from .quality import CLIPPED_BEFORE, Quality
from .sums.kernels import Array

BATCH_SAMPLES = 1 << 22  # filters keep several float64 copies
_SHIFTED_SAMPLES = 1 << 24  # a shift keeps one copy, of the same type
_PROBED_SAMPLES = 1 << 20
_PROBED_TRACES = 64
_PROBED_PLACES = 8


@dataclass(frozen=True, eq=False, repr=False)
class Processed(Selectable, Viewable):
    """A source of traces with a step applied to them as they are read.

    The step is recorded under `preprocessing` in the provenance. One that mixes samples gives
    float64 and hides clipping, so it first looks for that in a few traces, and records what it
    finds.

    Attributes:
        source: The traces before the step.
        description: What is known about them after it.
        columns: The samples of `source` that it takes.
        transform: What it does to a batch's samples, or None if it only keeps them.

    Example:
        >>> source = datasets.open_sample("ttable-attack")
        >>> from rijnlab.analysis.preprocess import window
        >>> window(source, "0:40").description.provenance["preprocessing"]
        ['window 0:40']
    """

    source: TraceSource
    description: Description
    columns: slice
    transform: Callable[[Array], Array] | None

    def __len__(self) -> int:
        return len(self.source)

    def __repr__(self) -> str:
        return f"<Preprocessed: {summary_of(self)}>"

    def blocks(self) -> list[Block]:
        return source_blocks(self, "Preprocessed", preview=is_free_to_read(self))

    def batches(self, size: int | None = None, columns: slice | None = None) -> Iterator[Batch]:
        """Yield every trace, at most `size` at a time, with only the samples in `columns`."""
        first, stop, _ = (columns or slice(None)).indices(self.description.samples)
        if self.transform is None:
            start = self.columns.start
            yield from self.source.batches(size, slice(start + first, start + stop))
            return
        widest = max(self.source.description.samples, self.description.samples)
        most = _SHIFTED_SAMPLES if isinstance(self.transform, Shifter) else BATCH_SAMPLES
        rows = max(1, min(size or most, most // widest))
        for batch in self.source.batches(rows, self.columns):
            samples = stream.samples_in(batch, self.columns, self.source.description)
            yield dataclasses.replace(batch, samples=self.transform(samples)[:, first:stop])

    def part(self, start: int, stop: int) -> "Processed":
        """The same steps on traces `start` to `stop - 1`, for a worker."""
        return dataclasses.replace(self, source=part_of(self.source, start, stop))

    def over(self, source: TraceSource) -> "Processed":
        """The same chain of steps on other traces, keeping its references and means."""
        earlier = self.source
        while isinstance(earlier, Selection):  # of the traces that are being replaced
            earlier = earlier.source
        inner = earlier.over(source) if isinstance(earlier, Processed) else source
        before, after = vars(self.source.description), vars(self.description)
        changes = {name: value for name, value in after.items() if value != before[name]}
        recorded = inner.description.provenance
        steps = [*recorded.get("preprocessing", ()), after["provenance"]["preprocessing"][-1]]
        doubts = {k: v for k, v in after["provenance"].items() if k not in before["provenance"]}
        changes["provenance"] = {**recorded, **doubts, "preprocessing": steps}
        about = dataclasses.replace(inner.description, **changes)
        return dataclasses.replace(self, source=inner, description=about)


def step_over(
    source: TraceSource,
    name: str,
    columns: slice,
    transform: Callable[[Array], Array] | None,
    **changes: Any,
) -> Processed:
    provenance = dict(source.description.provenance)
    provenance["preprocessing"] = [*provenance.get("preprocessing", []), name]
    if "adc_range" in changes and (quality := _probe(source, columns)).heavily_clipped:
        provenance[CLIPPED_BEFORE] = round(quality.clipped_share, 4)
    description = dataclasses.replace(source.description, provenance=provenance, **changes)
    return Processed(source, description, columns, transform)


def _probe(source: TraceSource, columns: slice) -> Quality:
    """A step that mixes samples hides their clipping, so a few traces are looked at before it."""
    quality, width = Quality(source.description), columns.stop - columns.start
    rows = max(1, min(_PROBED_TRACES, _PROBED_SAMPLES // width))
    places = _PROBED_PLACES if is_stored(source) else 1
    for start in sorted({len(source) * place // places for place in range(places)}):
        part = part_of(source, start, len(source)) if start else source
        for batch in itertools.islice(part.batches(rows, columns), 1):
            quality.update(stream.samples_in(batch, columns, source.description), None)
    return quality
