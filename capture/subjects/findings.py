"""What following the secrets through a subject finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...simulator.taint import RANDOMNESS, Dependence
from .places import Place

_DETAILS = {
    "branch": "where this branch goes depends on {}",
    "conditional": "whether this instruction runs, and so its time, depends on {}",
    "address": "the address of this access to {memory} depends on {}",
    "division": "a division's time varies, and this one's operands depend on {}",
    "peripheral": "what is written to this peripheral depends on {}",
    "stub": "this hands {} to a stub, whose real code is not tested; if that code may see it, "
    "list it as trusted",
}


@dataclass(frozen=True, kw_only=True)
class TimingFinding(Place):
    """An instruction through which a secret can reach the clock or the address bus."""

    cause: str  # branch, conditional, address, division, peripheral or stub
    depends_on: tuple[str, ...]  # of key, data, uninitialised stack and randomness
    operations: tuple[str, ...]  # of key-schedule, encrypt, decrypt and the components
    count: int  # the most times in one call
    confirmed: bool  # it also behaved differently for two of the inputs that were run
    memory: str | None  # of an address: flash or SRAM
    condition: Place | None  # the instruction that set the flags which it tests
    when_called: str | None = None  # such as "in place", if an ordinary call does not show it

    @property
    def detail(self) -> str:
        names = [secret if secret == RANDOMNESS else f"the {secret}" for secret in self.depends_on]
        secrets = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        when = f", when called {self.when_called}" if self.when_called else ""
        return _DETAILS[self.cause].format(secrets, memory=self.memory) + when

    def __str__(self) -> str:
        return f"{self.source}: in {self.function}, `{self.instruction}`: {self.detail}"

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            "cause": self.cause,
            "detail": self.detail,
            "depends_on": list(self.depends_on),
            "operations": list(self.operations),
            "count": self.count,
            "confirmed": self.confirmed,
            "memory": self.memory,
            "condition": self.condition and self.condition.to_json(),
            "when_called": self.when_called,
        }


@dataclass(frozen=True, kw_only=True)
class Unreached(Place):
    """A line with instructions that no call ran, so that nothing is known of them."""

    instructions: int
    whole_function: bool  # then this is its first line
    reached_late: bool  # it ran once the same call had been repeated many times

    def __str__(self) -> str:
        callers = "".join(f", from {line}" for line in self.stack[1:])
        late = " (it ran only after many more calls)" if self.reached_late else ""
        where = "all of" if self.whole_function else "in"
        return f"{self.source}, {where} {self.function}{callers}{late}"

    def to_json(self) -> dict[str, Any]:
        return {
            **super().to_json(),
            "instructions": self.instructions,
            "whole_function": self.whole_function,
            "reached_late": self.reached_late,
        }


class Uncovered(NamedTuple):
    """A way of calling in which the secrets could not be followed, or not to the end."""

    operation: str
    when_called: str | None
    reason: str

    def __str__(self) -> str:
        when = f", called {self.when_called}" if self.when_called else ""
        return f"{self.operation}{when}: {self.reason}"


class Followed(NamedTuple):
    findings: tuple[TimingFinding, ...]  # in order of address
    unreached: tuple[Unreached, ...] = ()
    uncovered: tuple[Uncovered, ...] = ()
    calls: int = 0
    notes: tuple[str, ...] = ()  # what else the search does not cover


def differed(runs: Sequence[Dependence]) -> bool:
    """Whether one instruction behaved differently from run to run."""
    outcomes = {outcome for one in runs for outcome in (one.lowest, one.highest)}
    return len(outcomes) > 1 and len({one.digest for one in runs}) > 1


class Fork(NamedTuple):
    """The first instruction after which two inputs ran different ones."""

    address: int
    path: str | None  # of its source
    line: int | None


class Paths(NamedTuple):
    inputs: int
    forks: dict[str, Fork]  # by operation, for those that have one
