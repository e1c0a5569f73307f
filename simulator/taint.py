"""Taint tracking: which instructions' timing a secret could change. See docs/methods.md."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .faults import explain
from .machine import MAX_FORKED_INSTRUCTIONS, NOWHERE, Machine, register_index

# In the order of Cause in native/engine/taint.hpp.
CAUSES = ("branch", "conditional", "address", "division", "peripheral")
RANDOMNESS = "randomness"  # what the random number generator gives is always tainted

STALE_STACK = "uninitialised stack"  # in a product it holds what earlier calls left, such as keys
_RNG_BIT = 7  # FROM_RNG in native/engine/shadow.hpp


class Dependence(NamedTuple):
    """All the times that one instruction depended on a secret, in one call."""

    call: int  # of the watched code, counted from 0
    address: int
    caller: int  # the last instruction in the watched code: another, if that called a library
    cause: str
    secrets: frozenset[str]
    times: int
    condition: int  # the instruction that set the flags which it tested, or 0
    # Of its outcomes: the addresses used, the cycles taken or the ways gone.
    lowest: int
    highest: int
    digest: int


class Tracker:
    """Follows up to seven named secrets, bit by bit, as it runs a machine."""

    def __init__(self, machine: Machine, secrets: Sequence[str]) -> None:
        if len(secrets) > _RNG_BIT:
            raise ValueError(f"at most {_RNG_BIT} secrets can be told apart, not {len(secrets)}")
        self._machine = machine
        self._sources = {name: 1 << bit for bit, name in enumerate(secrets)}
        self._sources[RANDOMNESS] = 1 << _RNG_BIT
        self._tracker = machine._native.Tracker(machine._chip)
        self._isa = machine.program.isa

    def mark(self, address: int, bits: bytes, *secrets: str) -> None:
        """Make the bits of RAM that are set in `bits` part of secrets, and the others clean."""
        with self._machine._explained():
            self._tracker.mark(address, bits, sum(self._sources[name] for name in secrets))

    def mark_register(self, name: str, bits: int, secret: str) -> None:
        self._tracker.mark_register(register_index(name, self._isa), bits, self._sources[secret])

    def bits(self, address: int, size: int) -> bytes:
        """Those of RAM that depend on any secret."""
        with self._machine._explained():
            return bytes(self._tracker.bits(address, size))

    def register_bits(self, name: str) -> int:
        return int(self._tracker.register_bits(register_index(name, self._isa)))

    def secrets(self, address: int, size: int) -> frozenset[str]:
        """Those on which this RAM depends."""
        with self._machine._explained():
            return self._named(self._tracker.sources(address, size))

    def register_secrets(self, name: str) -> frozenset[str]:
        return self._named(self._tracker.register_sources(register_index(name, self._isa)))

    def run(
        self, until: int | str, code: range, *, limit: int = MAX_FORKED_INSTRUCTIONS
    ) -> list[Dependence]:
        """Run to an address or symbol, and report on the calls of `code` and all that they call."""
        machine = self._machine
        end = machine._address(until)
        found = self.step(limit, code, end)
        if machine.register("pc") != end:
            cause = f"it is still running after {limit:,} instructions (an endless loop?)"
            raise explain(machine.program, cause, machine.register("pc"))
        return found

    def step(self, instructions: int, code: range, until: int = NOWHERE) -> list[Dependence]:
        """Likewise, for at most that many instructions."""
        with self._machine._explained():
            found = self._tracker.run(
                self._machine._chip, until, instructions, code.start, code.stop
            )
        rows = np.frombuffer(found, np.uint32).reshape(-1, len(Dependence._fields)).tolist()
        return [
            Dependence(call, address, caller, CAUSES[cause], self._named(sources), *outcomes)
            for call, address, caller, cause, sources, *outcomes in rows
        ]

    def _named(self, sources: int) -> frozenset[str]:
        return frozenset(name for name, bit in self._sources.items() if sources & bit)
