"""What all experiments share."""

import hashlib
import warnings
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ... import analysis
from ...analysis.quality import is_aligned
from ...capture import Campaign, Setup
from ...datasets import TraceSource

Outcome = TypeVar("Outcome", covariant=True)

LARGEST_SHIFT = 4  # samples
_ALIGNED_ON = 1000


@dataclass(frozen=True)
class Experiment(Generic[Outcome]):
    """Its `repr`, its subject's identity and its `surroundings` are all that decide its result."""

    setup: Setup
    loads_libraries: ClassVar[bool] = False  # that take hundreds of megabytes

    def run(self) -> Outcome:
        raise NotImplementedError

    def surroundings(self) -> object:
        return None

    @property
    def has_subject(self) -> bool:
        """False for a question about stored traces."""
        return bool(self.setup.variant or self.setup.firmware)


@dataclass(frozen=True)
class OnTraces(Experiment[Outcome]):
    """An experiment on a campaign. Given a `purpose`, it draws its key, text and seed."""

    traces: int
    purpose: str | None = None
    number: int = 0  # of the key and the fixed text

    def drawn(self) -> Setup:
        """All variants get the same fixed inputs, but their own random ones and their own noise."""
        setup = self.setup
        if self.purpose is None:
            return setup
        subject = setup.subject()
        key, fixed = subject.fixed_inputs(
            draw(setup, subject.key_bytes, "key", self.number),
            draw(setup, subject.text_bytes, "text", self.number),
            self.number,
        )
        return setup.but(
            key=key,
            fixed=fixed,
            seed=draw_seed(setup, subject.name, setup.channel, self.purpose, self.number),
        )

    def campaign(self, **changes: Any) -> Campaign:
        return Campaign(self.drawn(), self.traces, progress=False, **changes)


def draw(setup: Setup, size: int, *names: object) -> bytes:
    """The one way in which an experiment derives its inputs from a seed."""
    phrase = "/".join(map(str, (setup.seed or 0, *names)))
    return hashlib.shake_256(phrase.encode()).digest(size)


def draw_seed(setup: Setup, *names: object) -> int:
    return int.from_bytes(draw(setup, 4, *names))


def steadied(source: TraceSource, shift: int | None = None) -> TraceSource:
    """Aligned by up to `shift` samples. By default only simulated EM is, whose jitter is known.

    A probe rings, so one sample of jitter can cancel most of a mean. A real ChipWhisperer samples
    on the target's clock, so whether to align is its user's choice.
    """
    about = source.description
    if shift is None:
        jitters = about.channel == "em" and about.simulated and not is_aligned(about)
        shift = LARGEST_SHIFT if jitters else 0
    window = slice(shift, min(shift + _ALIGNED_ON - LARGEST_SHIFT, about.samples - shift))
    if not shift or window.stop < 4 * shift:
        return source
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Aligning")  # each result has it as a note
            return analysis.preprocess.align(source, window, shift)
    except ValueError:  # far from the chip, a noiseless trace is flat
        return source
