"""Calls a variant's functions directly, on one simulated chip, with its secrets marked."""

from typing import NamedTuple

import numpy as np

from ....simulator import Machine
from ....simulator.machine import MAX_FORKED_INSTRUCTIONS
from ....simulator.taint import RANDOMNESS, STALE_STACK, Dependence, Tracker
from ....target import layout
from ...plans import stock_bytes
from ..coverage import Ran
from .operation import HostedOperation
from .pointers import Pointers
from .sources import function_address

SECRETS = ("key", "data", STALE_STACK, RANDOMNESS)
SCHEDULE = "key-schedule"
_RETURN = "measure_done"


class _Buffer(NamedTuple):
    address: int
    content: bytes
    secrets: tuple[str, ...] = ()


class Call(NamedTuple):
    operation: str  # or a component's name
    entry: int
    arguments: tuple[int, ...]
    buffers: list[_Buffer]


class Caller:
    """What one call leaves behind stays for the next, and stays tainted."""

    def __init__(self, hosted: HostedOperation) -> None:
        self._hosted, self._variant = hosted, hosted.slot.variant
        self._machine = hosted.paused(bytes(hosted.key_bytes), bytes(hosted.text_bytes))
        self._tracker = Tracker(self._machine, SECRETS[:-1])
        self._stack = _Buffer(
            hosted.image.symbols["variant_stack"], bytes(layout.VARIANT_STACK_BYTES), (STALE_STACK,)
        )
        functions = {**self._variant.entry_points, **self._variant.components}
        self._entries = {
            f: function_address(hosted.image, hosted.slot, f) for f in functions.values()
        }

    def calls(self, operation: str, at: Pointers, number: int) -> tuple[Call, Call]:
        """The key schedule that `operation` needs, and then the operation, on input `number`."""
        variant = self._variant
        for_text, for_key = variant.masking or (0, 0)
        role = "decrypt_key_schedule" if operation == "decrypt" else "key_schedule"
        schedule = Call(
            SCHEDULE,
            self._entries[variant.entry_points[role]],
            (at.round_keys, at.key, 0),
            self._passed("key", number, at.key, variant.key_bytes, for_key),
        )
        output = _Buffer(at.out, bytes(layout.MAX_TEXT_BYTES * (2 if variant.masking else 1)))
        if operation in variant.components:  # it finds the state where it leaves it
            output = _Buffer(at.out, _input("state", number, len(output.content)), SECRETS[:2])
        text = self._passed("data", number, at.text, variant.text_bytes, for_text)
        function = variant.components.get(operation) or variant.entry_points[operation]
        arguments = (at.out, at.text, at.round_keys)
        return schedule, Call(operation, self._entries[function], arguments, [output, *text])

    def rehearse(
        self, calls: tuple[Call, ...], limit: int = MAX_FORKED_INSTRUCTIONS
    ) -> tuple[list[Ran], bytes]:
        """On a copy of the chip, which a fault can do no harm. Also gives the last one's output."""
        machine, ran = self._machine.copy(), []
        for call in calls:
            self._enter(machine, call)
            ran.append(Ran(machine.copy(), machine.profile(_RETURN, limit=limit).addresses))
        shares, size = 2 if self._variant.masking else 1, self._variant.text_bytes
        output = np.frombuffer(machine.read(calls[-1].arguments[0], shares * size), np.uint8)
        return ran, np.bitwise_xor.reduce(output.reshape(shares, size)).tobytes()

    def follow(self, call: Call) -> list[Dependence]:
        self._enter(self._machine, call)
        for address, content, secrets in self._stack, *call.buffers:
            self._tracker.mark(address, (b"\xff" if secrets else b"\0") * len(content), *secrets)
        for register in self._machine.program.isa.general:
            self._tracker.mark_register(register, 0, RANDOMNESS)
        return self._tracker.run(_RETURN, self._hosted.slot.code)

    def memory(self) -> bytes:
        """All that a call may have left, other than on its stack."""
        top = self._stack.address + len(self._stack.content)
        return self._machine.read(top, self._hosted.image.symbols["data_end"] - top)

    def _enter(self, machine: Machine, call: Call) -> None:
        for address, content, _ in self._stack, *call.buffers:
            machine.write(address, content)
        isa = machine.program.isa
        for register, argument in zip(isa.arguments, call.arguments, strict=False):
            machine.set_register(register, argument)
        machine.set_register("sp", self._stack.address + len(self._stack.content))
        machine.set_register("lr", self._hosted.image.symbols[_RETURN] | isa.code_bit)
        machine.set_register("pc", call.entry)

    def _passed(
        self, secret: str, number: int, address: int, size: int, random_bytes: int
    ) -> list[_Buffer]:
        """As firmware/sharing.c lays it out, for a variant that takes shares."""
        value = _input(secret, number, size)
        if not self._variant.masking:
            return [_Buffer(address, value, (secret,))]
        masks = stock_bytes(size + random_bytes, "masks", secret, number)
        share = bytes(a ^ b for a, b in zip(value, masks, strict=False))
        return [
            _Buffer(address, share, (secret, RANDOMNESS)),
            _Buffer(address + size, masks, (RANDOMNESS,)),
        ]


def _input(secret: str, number: int, size: int) -> bytes:
    """Zeros and ones come first, since special cases in code tend to be theirs."""
    return bytes([0xFF * number]) * size if number < 2 else stock_bytes(size, secret, number)
