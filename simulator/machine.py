"""The simulated chip."""

import contextlib
import copy
import dataclasses
import os
from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import engine
from .chips import chip_number, rule_number
from .faults import explain
from .isa import THUMB, InstructionSet
from .power import Recording, native_scope, native_weights
from .program import CCM, SRAM, Program, load_program
from .results import COSTS, Forked, Profile, Pulse
from .watch import Watch

MAX_INSTRUCTIONS = 200_000_000  # by default, before a run counts as endless
MAX_FORKED_INSTRUCTIONS = 20_000_000  # likewise, for each trace of a fork and for a profile

RngHealth = Literal["working", "never-ready", "stuck"]

_RNG_HEALTH = ("working", "never-ready", "stuck")
NOWHERE = 1  # no instruction has an odd address
_SLICE = 5_000_000  # instructions between chances for Ctrl-C


class Machine:
    """A simulated chip, just out of reset.

    It runs ARMv7E-M: Thumb-2 with IT blocks, DSP and SIMD, long multiplications, division,
    exclusives, bit-banding, and the floating-point registers as storage. An F4 has 1 MB of flash,
    SRAM1, SRAM2 and CCM, with RCC, the flash interface, GPIO, USART1, the RNG and the DWT cycle
    counter. A peripheral without its clock is dead, as on the chip. Oscillators are ready at once,
    and serial bytes take no time. An FE310 runs RV32IMC from flash, with GPIO, UART0 and its
    counters.

    Floating-point arithmetic, interrupts, other peripherals, unpredictable encodings, faults and
    endless loops raise `SimulationError`. By default a run counts as endless after 200 million
    instructions, and one trace or profile after 20 million.

    A machine belongs to one thread at a time. `fork` spreads over threads by itself, and runs 64
    traces at a time in lanes. Lanes that branch apart are split, and groups of fewer than five run
    one by one. None of this changes a bit of any trace.

    Args:
        program: A `Program`, or the path of an ELF file.
        seed: With the trace index, this decides the noise, the jitter and the RNG's output.
        portable: Whether to avoid AVX2, even if the processor has it.
        chip: `stm32f4`; `stm32f3` for an STM32F303, which has no RNG and no wait states; or
            `fe310`. By default, the first that runs the program's instructions.

    Example:
        >>> machine = Machine(target.build().elf)
        >>> machine.send(target.protocol.encode_request("v"))
        >>> machine.run()
        >>> target.protocol.decode_reply(machine.receive()[:6])[0]
        'r'
    """

    def __init__(
        self,
        program: Program | str | os.PathLike[str],
        *,
        seed: int = 0,
        portable: bool = False,
        chip: str | None = None,
    ) -> None:
        if not 0 <= seed < 2**64:
            raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed}")
        self.program = program if isinstance(program, Program) else load_program(program)
        self._native = engine.native(portable)
        number = chip_number(chip or self.program.isa.chip, self.program)
        self._chip = self._native.Machine(self.program.flash, seed, number)

    def ignore_rule(self, rule: str) -> None:
        """Run without one cycle rule, such as `sram2-wait`, as a chip that we model wrongly."""
        self._chip.ignore_rule(rule_number(rule))

    def copy(self) -> "Machine":
        """An independent machine in the same state."""
        twin = copy.copy(self)
        twin._chip = self._chip.copy()
        return twin

    def run(self, until: int | str | None = None, *, limit: int = MAX_INSTRUCTIONS) -> None:
        """Run to an address or symbol, or else until the firmware waits for the UART."""
        self._run(until, limit, logs=False)

    def profile(
        self, until: int | str | None = None, *, limit: int = MAX_FORKED_INSTRUCTIONS
    ) -> Profile:
        """Like `run`, noting each instruction."""
        start = self.cycles
        log = np.frombuffer(self._run(until, limit, logs=True), np.uint32)
        rows = log.reshape(-1, 1 + len(COSTS))
        return Profile(start, rows[:, 0], rows[:, 1:])

    def step(self, instructions: int = 1) -> None:
        """Run that many instructions, or fewer if the firmware starts to wait for the UART."""
        with self._explained():
            self._chip.run(NOWHERE, instructions, False)

    def fork(
        self,
        until: int | str,
        traces: ArrayLike,
        inputs: Mapping[int, NDArray[np.uint8]],
        outputs: Mapping[int, int],
        *,
        recording: Recording | None = None,
        threads: int | None = None,
        limit: int = MAX_FORKED_INSTRUCTIONS,
        changes: bool = False,
        before_trigger: int | str | None = None,
    ) -> Forked:
        """Run a copy of this machine to `until` for each trace index, and leave it as it is.

        `inputs` maps RAM addresses to a row of bytes for each trace; `outputs` maps them to the
        number of bytes to read back. With `changes`, the result lists the RAM that any trace left
        changed. `before_trigger` is a place that every trace passes shortly before the trigger
        rises. It changes no result, but makes a long way there cheaper.
        """
        indices = np.ascontiguousarray(traces, np.uint32)
        count = len(indices)
        result = Forked(
            {address: np.empty((count, size), np.uint8) for address, size in outputs.items()},
            np.empty(count, np.uint32),
            np.empty(count, np.uint32),
            np.empty((count, recording.samples if recording else 0), np.int16),
        )
        placed = [(address, np.ascontiguousarray(rows)) for address, rows in inputs.items()]
        run = (self._address(until), limit, indices, placed, list(result.outputs.items()))
        counts = (threads or engine.default_threads(), result.cycles, result.instructions)
        with self._explained(names_trace=True):
            if isinstance(recording, Watch):
                weights = native_weights(recording.model.in_effect)
                recording.add(self._chip.watch(*run, recording.wanted(), *counts, weights))
            else:
                scope = native_scope(self._native, recording)
                bits = [np.zeros((len(SRAM) + len(CCM)) // 4, np.uint32) for _ in range(changes)]
                hint = NOWHERE if before_trigger is None else self._address(before_trigger)
                self._chip.fork(
                    *run, scope, *counts, result.samples, *bits, shortly_before_trigger=hint
                )
                if changes:
                    return dataclasses.replace(
                        result, changed=_addresses_of(bits[0], self.program.isa)
                    )
        return result

    def send(self, data: bytes) -> None:
        """Queue bytes for USART1 to receive."""
        self._chip.send(bytes(data))

    def receive(self) -> bytes:
        """What USART1 has sent since the last call."""
        return bytes(self._chip.receive())

    def attach(self, recording: Recording | None) -> None:
        """Record power in every later pulse of the trigger; None stops that."""
        self._chip.attach(native_scope(self._native, recording))

    def pulses(self) -> list[Pulse]:
        """The pulses of the trigger that have ended since the last call."""
        return [
            Pulse(trace, rose_at, cycles, instructions, np.frombuffer(samples, np.int16))
            for trace, rose_at, cycles, instructions, samples in self._chip.take_pulses()
        ]

    def set_trace(self, index: int) -> None:
        """Name the next pulse's trace. Later pulses count on from it."""
        self._chip.set_trace(index)

    def follow_trace_index(self, at: int | str, address: int) -> None:
        """Take the trace index from the word at `address` whenever execution reaches `at`."""
        with self._explained():
            self._chip.follow_trace_index(self._address(at), address)

    def set_rng_health(self, health: RngHealth) -> None:
        """Plant a fault in the random number generator."""
        self._chip.set_rng_health(_RNG_HEALTH.index(health))

    def read(self, address: int, size: int) -> bytes:
        """The bytes at an address. Takes no simulated time."""
        with self._explained():
            return bytes(self._chip.read(address, size))

    def write(self, address: int, data: bytes) -> None:
        """To RAM, or four bytes to a peripheral register. Takes no simulated time."""
        with self._explained():
            self._chip.write(address, bytes(data))

    def register(self, name: str) -> int:
        """One of r0 to r15, sp, lr, pc, apsr, s0 to s31 and fpscr; or of RV32's."""
        return int(self._chip.read_register(register_index(name, self.program.isa)))

    def set_register(self, name: str, value: int) -> None:
        """Set one of the registers that `register` reads."""
        self._chip.write_register(register_index(name, self.program.isa), value % 2**32)

    @property
    def cycles(self) -> int:
        """Since reset."""
        return int(self._chip.cycles)

    @property
    def counter(self) -> int:
        """What the firmware would read from its cycle counter."""
        return int(self._chip.read_counter())

    @property
    def instructions(self) -> int:
        """Since reset."""
        return int(self._chip.instructions)

    @property
    def rng_draws(self) -> int:
        """The words taken from the random number generator since the trace index was set."""
        return int(self._chip.rng_draws)

    @property
    def core_hertz(self) -> float:
        """As the firmware has set the clocks, fed with a ChipWhisperer's 7.38 MHz."""
        return float(self._chip.core_hertz)

    @property
    def baud_rate(self) -> float:
        """As the firmware has set up USART1; 0 until it has."""
        return float(self._chip.baud_rate)

    def _address(self, place: int | str) -> int:
        return self.program.address_of(place) if isinstance(place, str) else place

    def _run(self, until: int | str | None, limit: int, logs: bool) -> bytes:
        address = NOWHERE if until is None else self._address(until)
        end = self.instructions + limit
        logged = []
        stop = "limit"
        with self._explained():
            while stop == "limit" and self.instructions < end:
                stop, log = self._chip.run(address, min(_SLICE, end - self.instructions), logs)
                logged.append(log)
        if stop == "limit":
            cause = f"it is still running after {limit:,} instructions (an endless loop?)"
        elif stop == "idle" and until is not None:
            cause = f"it waits for the UART and never reached {self.program.describe(address)}"
        else:
            return b"".join(logged)
        raise explain(self.program, cause, self.register("pc"))

    @contextlib.contextmanager
    def _explained(self, names_trace: bool = False) -> Iterator[None]:
        try:
            yield
        except self._native.Fault as fault:
            cause, touched, pc, trace = fault.args
            if pc is None:  # not the program's doing, but the caller's
                raise ValueError(f"{cause} ({touched:#010x})") from None
            raise explain(
                self.program, cause, pc, touched, trace if names_trace else None
            ) from None


def _addresses_of(changed_bits: NDArray[np.uint32], isa: InstructionSet) -> NDArray[np.int64]:
    """In the engine, CCM follows SRAM."""
    words = np.flatnonzero(changed_bits != 0)
    rows, lanes = np.nonzero(changed_bits[words].view(np.uint8).reshape(-1, 4))
    offsets = 4 * words[rows].astype(np.int64) + lanes
    return np.sort(offsets + np.where(offsets < len(SRAM), isa.ram[0].start, CCM.start - len(SRAM)))


def register_index(name: str, isa: InstructionSet = THUMB) -> int:
    if name not in isa.registers:
        raise ValueError(f"no register {name!r}; use {isa.register_names}")
    return isa.registers[name]
