"""The capture loop: a range of a job's traces, batch by batch."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from ..datasets import Batch, Description, resolve_window
from ..view.progress import progress_bar
from .boards import Board, Job, OnRetry, ignore_retry

_BATCH_BYTES = 32 << 20
_WHOLE_GROUPS = 128  # the simulator's lanes, on two threads


@dataclass(frozen=True, eq=False)
class Stream:
    """A `TraceSource` whose batches keep the trace indices of the whole campaign."""

    job: Job
    board: Board
    description: Description
    indices: range
    progress: bool | None = False
    on_retry: OnRetry = ignore_retry

    def __len__(self) -> int:
        return len(self.indices)

    def __repr__(self) -> str:
        return (
            f"<Traces {self.indices.start:,} to {self.indices.stop:,} of {self.job.subject.name}>"
        )

    def batches(self, size: int | None = None, columns: slice | None = None) -> Iterator[Batch]:
        job, first, stop = self.job, self.indices.start, self.indices.stop
        if columns is not None and job.window:
            job = dataclasses.replace(
                job, window=job.window[resolve_window(columns, self.description)]
            )
        step = _batch_size(size, len(job.window), self.board.most_traces(job))
        with (
            self.board.measuring(job, self.on_retry) as measure,
            progress_bar(job.subject.name, "traces", self.indices, self.progress) as progress,
        ):
            for start in range(first, stop, step):
                inputs = job.plan.generate(start, min(step, stop - start))
                measured = measure(start, inputs)
                job.subject.check_outputs(start, inputs.key, inputs.text, measured.outputs)
                texts = inputs.text if inputs.text.shape[1] else None, measured.outputs
                plaintext, ciphertext = texts[::-1] if job.subject.operation == "decrypt" else texts
                progress.update(len(inputs.text))
                yield Batch(
                    start,
                    measured.samples,
                    plaintext,
                    ciphertext,
                    inputs.key,
                    inputs.label if job.plan.has_classes else None,
                    measured.cycles,
                )


def _batch_size(size: int | None, samples: int, most: int) -> int:
    if size is not None and size < 1:
        raise ValueError(f"a batch holds at least one trace, not {size}")
    size = min(size or max(_BATCH_BYTES // (2 * samples or 1), _WHOLE_GROUPS // 2), most)
    return size - size % _WHOLE_GROUPS or size
