"""Each instruction of a function whose time or address depends on a secret, by taint tracking."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....simulator import Machine
from ....simulator.lines import parameters_at
from ....simulator.program import CCM, SRAM
from ....simulator.taint import RANDOMNESS, STALE_STACK, Dependence, Tracker
from ...plans import Inputs, one_trace, stock_bytes
from ..coverage import Ran
from . import forms
from .rig import Rig, matched

STUB = "stub"  # a cause: the secret goes where it cannot be followed

_INPUTS, _FEWEST_INPUTS = 12, 4
_MOST_CALLS = 300  # past a counter of eight bits
_MOST_INSTRUCTIONS = 3_000_000
_MOST_NAMES = 6
_OTHER_KEYS = 8
_ARGUMENT_REGISTERS = 4
_LOOKED_AT = 16  # bytes at a pointer that a stub is given
_EVERYWHERE = range(2**32 - 1)


class Search(NamedTuple):
    sites: dict[tuple[int, str], list[Dependence]]  # by address and cause
    runs: list[Ran]  # those that ran something new
    in_earlier_calls: int  # instructions that depend on a secret there
    calls: int


def search(rig: Rig, thorough: bool = True) -> Search:
    """On one chip, so that what a call leaves behind stays for the next, and stays tainted."""
    follower = _Follower(rig)
    instructions, states, calls = 0, set(), 0
    for calls in range(1, _MOST_CALLS + 1):
        instructions += follower.follow(_inputs(rig, min(calls - 1, _INPUTS - 1)), calls)
        if calls >= _FEWEST_INPUTS and (instructions > _MOST_INSTRUCTIONS or not thorough):
            break
        if calls >= _INPUTS:  # for as long as equal calls leave unequal memory
            if (state := follower.state()) in states:
                break
            states.add(state)
    if unused := follower.public.keys() - follower.seen:
        names = ", ".join(sorted(follower.public[address] for address in unused))
        raise ValueError(f"{names} is listed as public, but is never called; it may be inlined")
    return Search(follower.sites, follower.runs, len(follower.earlier), calls)


def _inputs(rig: Rig, number: int) -> Inputs:
    """Equal buffers, zeros and ones come first, since special cases tend to be theirs."""
    size = rig.call.key_bytes + rig.call.text_bytes
    streams = {0: stock_bytes(size, "equal"), 2: bytes(size), 3: b"\xff" * size}
    if number in streams:
        return one_trace(*matched(rig.call, streams[number]))
    return rig.stock_inputs(number)


def _ram(machine: Machine) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(machine.read(r.start, len(r)) for r in (SRAM, CCM)), np.uint8)


class _Follower:
    def __init__(self, rig: Rig) -> None:
        call, function = rig.call, rig.binary.function
        self._rig, self._start = rig, rig.started()
        self.machine = self._start.copy()
        names = [f"secret in {name}" if " " in name else name for name in call.secrets]
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES - 1 :] = ["other secrets"] * (len(names) - _MOST_NAMES + 1)
        self._names = dict(zip(call.secrets, names, strict=True))
        self._tracker = Tracker(self.machine, [*dict.fromkeys(names), STALE_STACK])
        self.public = {
            function(name).address: name for name in call.public if name not in call.buffers
        }
        self._stubs = {
            function(name).address: stub
            for name, stub in rig.harness.stubs.items()
            if name in call.stubs and name not in call.trusted
        }
        self.sites: dict[tuple[int, str], list[Dependence]] = {}
        self.runs: list[Ran] = []
        self.earlier: set[int] = set()
        self.seen: set[int] = set()

    def follow(self, inputs: Inputs, index: int) -> int:
        """Gives the number of instructions that ran."""
        rig, machine, first = self._rig, self.machine, self.machine.instructions
        rig.rewind(machine, self._start)
        machine.set_trace(index)
        rig.load(machine, rig.placed(index, inputs, 0))
        rig.run(machine.copy())
        self._mark_inputs()
        begin = machine.copy()
        found = self._run(rig.harness.ready)
        self.earlier |= {one.address for one in found}
        if found:
            self._mark_differences(begin, inputs, index)
        for name in rig.call.public:
            if span := rig.memory.buffers.get(name):
                self._tracker.mark(span.start, bytes(len(span)))
        for one in self._run(rig.harness.done):
            self.sites.setdefault((one.address, one.cause), []).append(one)
        return machine.instructions - first

    def state(self) -> int:
        """A hash of the program's data, and of the buffers."""
        data = self._rig.binary.program.ram.items()
        spans = [range(at, at + len(held)) for at, held in data]
        spans += (
            span
            for span in self._rig.memory.buffers.values()
            if span not in self._rig.memory.forgotten
        )
        return hash(tuple(self.machine.read(span.start, len(span)) for span in spans))

    def _mark_inputs(self) -> None:
        call, memory = self._rig.call, self._rig.memory
        for span in memory.forgotten:
            self._tracker.mark(span.start, bytes(len(span)))
        self._tracker.mark(memory.stack.start, b"\xff" * len(memory.stack), STALE_STACK)
        for name, buffer in call.buffers.items():
            sources = [self._names[name]] if buffer.is_secret else []
            sources += [RANDOMNESS] * (buffer.kind in (forms.RANDOM, forms.SHARES))
            if sources:
                self._tracker.mark(memory.buffers[name].start, b"\xff" * buffer.room, *sources)

    def _mark_differences(self, begin: Machine, inputs: Inputs, index: int) -> None:
        """An earlier call that branches on a secret can pass it on in constants, without taint."""
        rig, ours = self._rig, _ram(self.machine)
        differs = np.zeros(len(ours), bool)
        for number in range(_OTHER_KEYS if index <= _INPUTS else 0):
            other = begin.copy()
            key = rig.stock_inputs("another key", number).key
            rig.load(other, rig.placed(index, inputs._replace(key=key), 0))
            with rig.explained():
                other.run(rig.harness.ready)
            differs |= _ram(other) != ours
        names = set(self._names.values())
        for offset in np.flatnonzero(differs).tolist():
            address = offset + (SRAM.start if offset < len(SRAM) else CCM.start - len(SRAM))
            if address not in rig.memory.stack and not any(self._tracker.bits(address, 1)):
                self._tracker.mark(address, b"\xff", *names)

    def _run(self, end: int) -> list[Dependence]:
        """Stops on the way at each stub, and after each function whose result is public."""
        machine, found = self.machine, []
        start = machine.copy()
        addresses = machine.copy().profile(end).addresses
        ran = set(np.unique(addresses).tolist())
        if end == self._rig.harness.done and (not ran <= self.seen or len(self.runs) < _INPUTS):
            self.runs.append(Ran(start, addresses))
        self.seen |= ran
        stops = {
            int(row) for row in np.flatnonzero(np.isin(addresses, [*self.public, *self._stubs]))
        }
        returns: set[int] = set()
        done = 0
        while stops:
            stops.remove(row := min(stops))
            found += self._tracker.step(row - done, _EVERYWHERE)
            done, address = row, int(addresses[row])
            if row in returns:
                self._tracker.mark_register("r0", 0, RANDOMNESS)
            if address in self.public:
                later = np.flatnonzero(addresses[row:] == machine.register("lr") & ~1)[:1] + row
                returns.update(later.tolist())
                stops.update(later.tolist())
            if address in self._stubs:
                found += self._handed_over(address, int(addresses[row - 1]))
        return found + self._tracker.run(end, _EVERYWHERE)

    def _handed_over(self, stub: int, caller: int) -> Iterator[Dependence]:
        parameters = parameters_at(self._rig.binary.content, stub)
        words = _ARGUMENT_REGISTERS if parameters is None else sum(p.words for p in parameters)
        machine, tracker, secrets = self.machine, self._tracker, set[str]()
        for number in {*range(words)} - {self._stubs[stub].pointer}:
            if number < _ARGUMENT_REGISTERS:
                value = machine.register(f"r{number}")
                secrets |= tracker.register_secrets(f"r{number}")
            else:
                slot = machine.register("sp") + 4 * (number - _ARGUMENT_REGISTERS)
                value = int.from_bytes(machine.read(slot, 4), "little")
                secrets |= tracker.secrets(slot, 4)
            is_known = parameters is not None and len(parameters) == words
            size = max(
                _LOOKED_AT, parameters[number].pointee_bytes if parameters and is_known else 0
            )
            spans = (*self._rig.memory.buffers.values(), SRAM, CCM)
            if span := next((span for span in spans if value in span), None):
                size = min(size, span.stop - value) if span in (SRAM, CCM) else span.stop - value
                secrets |= tracker.secrets(value, size)
        if secrets := secrets - {RANDOMNESS, STALE_STACK}:  # it may be given a buffer to fill
            yield Dependence(0, caller, caller, STUB, frozenset(secrets), 1, 0, 0, 0, 0)
