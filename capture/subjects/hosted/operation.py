"""A variant in our own firmware, and how the simulator runs it."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....datasets import CodeMap
from ....simulator import Machine, Profile, Program, Pulse, Recording, load_program
from ....simulator.machine import MAX_FORKED_INSTRUCTIONS
from ....target import BoardError, Image, Slot, layout
from ....target.chips import DEFAULT_CHIP
from ....target.protocol import Client, Link
from ...link import SimulatedLink, as_board_error
from ...plans import InputPlan, Inputs, one_trace
from ..codemap import code_map
from ..state import Placed, Succession, within
from ..subject import Conversation, Host, Measured, Reply, Simulation, Subject, Target
from .placement import cautions, static_data
from .sources import naming_source

CYCLE_COUNTER = 0xE000_1004  # the address of DWT_CYCCNT
_BLX_BYTES = 2


@dataclass(frozen=True)
class HostedOperation(Subject):
    """One operation of one variant, with everything that the firmware is told about it."""

    image: Image
    slot: Slot
    operation: str
    flash: str
    cache: str
    randomness: bool = True  # off, a masked variant gets zeros for masks

    @property
    def name(self) -> str:
        return self.slot.variant.name

    @property
    def cipher(self) -> str:
        return self.slot.variant.cipher

    @property
    def key_bytes(self) -> int:
        return self.slot.variant.key_bytes

    @property
    def text_bytes(self) -> int:
        return self.slot.variant.text_bytes

    @property
    def claims(self) -> tuple[str, ...]:
        return self.slot.variant.claims

    @property
    def is_masked(self) -> bool:
        return self.slot.variant.masking is not None or "masked" in self.claims

    @property
    def program(self) -> Program:
        return _program(self.image.elf)

    def identity(self) -> str:
        # The folder is named after the sources, and so covers their labels and the manifest.
        return f"{self.image.sha256} {self.image.elf}"

    def manifest(self) -> dict[str, Any]:
        variant = self.slot.variant
        # The manifest's attack is on the first round of an encryption.
        attack = {"attack_model": variant.attack_model, "attack_window": variant.attack_window}
        return attack if self.operation == "encrypt" else {}

    def provenance(self) -> dict[str, Any]:
        return {
            "firmware_sha256": self.image.sha256,
            **({} if self.slot.variant.chip == DEFAULT_CHIP else {"chip": self.slot.variant.chip}),
            "compiler": self.image.compiler,
            "compiler_version": self.image.compiler_version,
            "opt": self.image.opt,
            "flags": list(self.image.flags),
            "flash": self.flash,
            "tables": self.slot.tables,
            "cache": self.cache,
            **({"randomness": self.randomness} if self.slot.variant.masking else {}),
            **(
                {"cautions": found}
                if (found := cautions(self.image, self.slot, self.program))
                else {}
            ),
        }

    def client(self, link: Link) -> Client:
        """A client of the firmware at the end of `link`, with this operation selected."""
        return self.select(Client(link))

    def select(self, client: Client) -> Client:
        settings: dict[str, Any] = {"flash": self.flash, "cache": self.cache}
        settings |= {"randomness": self.randomness, "cycles": lambda: self._measurement_cycles}
        client.select(self.slot, self.operation, **settings)
        return client

    @functools.cached_property
    def _measurement_cycles(self) -> int:
        """Of all that a request makes the chip do, on the slower of two simulated inputs."""
        lengths = []
        for byte in 0x00, 0xA7:
            machine = self.paused(bytes([byte] * self.key_bytes), bytes([byte] * self.text_bytes))
            start = machine.cycles
            with as_board_error():
                machine.run("measure_done")
            lengths.append(machine.cycles - start)
        return max(lengths)

    @contextlib.contextmanager
    def connect(self, host: Host) -> Iterator[Client]:
        with naming_source(self.image, self.slot), host.link(self.image) as link:
            client = Client(link)
            identity = client.identity()
            if identity.sha256 != self.image.sha256:
                raise BoardError(f"the board runs another image; program it with {self.image.hex}")
            if not identity.counts_cycles:
                raise BoardError("the board has no cycle counter, as under QEMU; use another board")
            yield self.select(client)

    def time_calls(
        self, client: Client, keys: NDArray[np.uint8], texts: NDArray[np.uint8]
    ) -> list[int]:
        self.select(client)
        calls = enumerate(zip(keys, texts, strict=True))
        answers = [client.measure(key.tobytes(), text.tobytes(), n) for n, (key, text) in calls]
        self.check_outputs(0, keys, texts, np.array([list(a.output) for a in answers], np.uint8))
        return [answer.cycles for answer in answers]

    def start_on(self, target: Target, plan: InputPlan) -> Conversation:
        client = self.client(target.run_image(self.image))
        if plan.runs_on_device:
            client.load_plan(plan.for_device())

        def request(key: bytes, text: bytes, index: int) -> Reply:
            answer = client.measure(key, text, index)  # it refuses a reply for another trace
            return Reply(answer.output, answer.cycles)

        return Conversation(request, client)

    def paused(
        self, key: bytes, text: bytes, *, index: int = 0, seed: int = 0, portable: bool = False
    ) -> Machine:
        """A simulated chip that has taken a request, and not yet read any of it."""
        machine = boot(self.image, seed, portable)
        self.client(SimulatedLink(machine)).start_measure(key, text, index)
        machine.run("measure_fork_key")
        return machine

    def simulation(
        self,
        key: bytes,
        text: bytes,
        seed: int,
        portable: bool = False,
        history: InputPlan | None = None,
    ) -> Simulation:
        return _Lanes(self, key, text, seed, portable, history)

    def profile(self, key: bytes, text: bytes) -> Profile:
        """The simulated instructions of the measured call, from its BLX to its return."""
        profile, _ = _Lanes(self, key, text, seed=0).reference
        return profile.part(*self.first_call(profile))

    def first_call(self, profile: Profile) -> tuple[int, int]:
        """Where in `profile` the harness first calls the variant, and where it goes on."""
        addresses, code = profile.addresses, self.slot.code
        call = int(np.argmax((addresses >= code.start) & (addresses < code.stop))) - 1
        return call, int(np.argmax(addresses == addresses[call] + _BLX_BYTES))


def boot(image: Image, seed: int = 0, portable: bool = False) -> Machine:
    """A simulated chip out of reset, which takes each trace's index from its request."""
    machine = _out_of_reset(_program(image.elf), seed, portable).copy()
    request = image.symbols["measure_request"]
    machine.follow_trace_index("measure_fork_key", request + layout.REQUEST_INDEX)
    return machine


@functools.lru_cache(maxsize=2)  # a campaign boots several times, and decoding the flash is slow
def _out_of_reset(program: Program, seed: int, portable: bool) -> Machine:
    return Machine(program, seed=seed, portable=portable)


@functools.lru_cache(maxsize=16)
def _program(elf: Path) -> Program:
    return load_program(elf)  # an image's folder is named after its content


class _Lanes:
    """Stops a real request inside the measure routine, and forks every trace from there."""

    def __init__(
        self,
        hosted: HostedOperation,
        key: bytes,
        text: bytes,
        seed: int,
        portable: bool = False,
        history: InputPlan | None = None,
    ) -> None:
        self._hosted = hosted
        self._key = np.frombuffer(key, np.uint8)
        self._before_key = hosted.paused(key, text, seed=seed, portable=portable)
        self._before_text = self._before_key.copy()
        with naming_source(hosted.image, hosted.slot):
            self._before_text.run("measure_fork_text")
            is_plain = hosted.slot.variant.built_in  # ours draw and keep nothing by themselves
            self._draws = not is_plain and self._before_text.rng_draws > 0
            self._succession = None if is_plain else self._in_succession(key, text, history)

    def _in_succession(
        self, key: bytes, text: bytes, history: InputPlan | None
    ) -> Succession | None:
        """None for code that has nowhere to keep any state."""
        hosted, symbols = self._hosted, self._hosted.image.symbols
        kept, size = [*static_data(hosted.image)], hosted.slot.variant.round_key_bytes
        if hosted.operation != "key-schedule":  # a context may hold a counter or a generator
            after, keys = self._before_text.copy(), symbols["measure_round_keys"]
            after.run("measure_done", limit=MAX_FORKED_INSTRUCTIONS)
            if after.read(keys, size) != self._before_text.read(keys, size):
                kept += (range(at, at + size) for at in (keys, symbols["warm_round_keys"]))
        if not any(kept):
            return None
        succession = Succession(
            self._before_key,
            "measure_done",
            lambda changed: within(changed, kept),
            None if history is None else lambda at, n: self._placed(at, history.generate(at, n)),
        )
        succession.probe(self._placed(0, one_trace(key, text)))
        return succession

    def _placed(self, start: int, inputs: Inputs) -> Placed:
        request = self._hosted.image.symbols["measure_request"]
        indices = np.arange(start, start + len(inputs.text), dtype="<u4")
        return {
            request + layout.REQUEST_INDEX: indices.view(np.uint8).reshape(-1, 4),
            request + layout.REQUEST_KEY: inputs.key,
            request + layout.REQUEST_TEXT: inputs.text,
        }

    @functools.cached_property
    def reference(self) -> tuple[Profile, Pulse]:
        machine = self._before_text.copy()
        with naming_source(self._hosted.image, self._hosted.slot):
            profile = machine.profile("measure_done")
        return profile, machine.pulses()[0]

    def code_map(self, cycles: int) -> CodeMap:
        return code_map(*self.reference, self._hosted.slot.marks, cycles)

    def measure(
        self, start: int, inputs: Inputs, recording: Recording | None, threads: int | None
    ) -> Measured:
        hosted = self._hosted
        reply, placed = hosted.image.symbols["measure_reply"], self._placed(start, inputs)
        wanted = {reply + layout.REPLY_CYCLES: 4, reply + layout.REPLY_OUTPUT: hosted.text_bytes}
        # The key schedule and the warming call are shared unless they differ from trace to trace.
        same_schedule = hosted.operation == "key-schedule" or bool((inputs.key == self._key).all())
        shares = same_schedule and "masked" not in hosted.slot.variant.claims and not self._draws
        snapshot = self._before_text if shares else self._before_key
        with naming_source(hosted.image, hosted.slot):
            if self._succession:
                forked = self._succession.fork(start, placed, wanted, recording, threads, snapshot)
            else:
                indices = np.arange(start, start + len(inputs.text))
                forked = snapshot.fork(
                    "measure_done",
                    indices,
                    placed,
                    wanted,
                    recording=recording,
                    threads=threads,
                    before_trigger=None if shares else "measure_fork_text",
                )
        return Measured(
            cycles=forked.outputs[reply + layout.REPLY_CYCLES].view("<u4")[:, 0],
            outputs=forked.outputs[reply + layout.REPLY_OUTPUT],
            samples=forked.samples if recording else None,
            trigger_cycles=forked.cycles,
        )
