"""Lanes, split lanes, the portable build and a lone machine agree bit for bit."""

import dataclasses
import struct

import numpy as np
import pytest

from rijnlab.simulator import (
    Machine,
    PowerModel,
    Recording,
    SimulationError,
    load_leakage,
    load_program,
)

# Everything that can differ between lanes: branches, loops, jump tables, conditional stores,
# division, alignment, which memory is read, the data cache, bit-banding and the RNG.
SOURCE = """
#include <stdint.h>
#define REGISTER(address) (*(volatile uint32_t *)(address))
typedef uint32_t loose __attribute__((aligned(1), may_alias));
uint8_t input[16];
uint32_t output[4], scratch[64];
static const uint32_t table[256] = {[0 ... 99] = 7, [100 ... 255] = 0x9E3779B9};
static __attribute__((noipa)) uint32_t twice(uint32_t x) { return 2 * x; }
static __attribute__((noipa)) uint32_t flipped(uint32_t x) { return ~x; }

__attribute__((noipa)) void done(void) { for (;;) {} }

void work(void) {
    uint32_t start = REGISTER(0xE0001004), x = REGISTER(0x50060808);
    REGISTER(0x40020018) = 1 << 12;
    for (int i = 0; i < 12; i++)
        x = x * 33 + table[input[i]] + (x & 4 ? 5 : x >> 3);
    scratch[input[0] % 64] = x;
    x += scratch[input[1] % 64] / (input[2] | 1);
    if (input[15]) {
        for (int i = input[3] % 5; i > 0; i--)
            x = __builtin_bswap32(x) + table[x & 255];
        switch (input[4] % 6) {
        case 0: x ^= 17; break;
        case 1: x = twice(x); break;
        case 2: x *= 77; break;
        case 3: scratch[3] = x; break;
        case 4: x = (uint64_t)x * x >> 32; break;
        }
        x = (input[5] & 1 ? twice : flipped)(x);
        x += *(const loose *)(input + input[6] % 8);
        x += (input[7] & 1 ? table : scratch)[input[8] % 64];
        REGISTER(0x22000000 + 32 * ((uint32_t)scratch - 0x20000000) + input[9] % 2 * 4) = x;
    }
    REGISTER(0x40020018) = 1 << 28;
    output[0] = x;
    output[1] = scratch[0] + scratch[3];
    output[2] = REGISTER(0xE0001004) - start;
    if (input[14] == 0xEE)
        output[3] = REGISTER(0x30000000);
    while (input[14] == 0xDD)
        __asm__ volatile("" ::: "memory");
    done();
}
"""
SETUP = {
    0x4002_3830: 1,  # GPIOA's clock
    0x4002_0000: 1 << 24,  # PA12 is an output
    0xE000_EDFC: 1 << 24,
    0xE000_1000: 1,  # the cycle counter
    0x4002_3800: 1 << 24 | 1,  # the PLL
    0x4002_3834: 1 << 6,
    0x5006_0800: 4,  # the RNG
}
STRICT = load_leakage("strict")
# Every component, with delays that differ within one place, and noise that is not white.
STAGGERED = dataclasses.replace(
    STRICT,
    terms=tuple(term._replace(delay=n % 4) for n, term in enumerate(STRICT.terms)),
    spectrum=(5, 1, 0, 2),
)
MODELS = [
    PowerModel(noise="none"),
    PowerModel(3, "typical", jitter=5),
    PowerModel(2, jitter=2, leakage=STAGGERED),
    PowerModel(leakage=load_leakage("fitted")),
]


@pytest.fixture(scope="module")
def program(link):
    return load_program(link(SOURCE, ".c", ["-O2"]))


def ready(program, wait_states=5, **options):
    machine = Machine(program, **{"seed": 9, **options})
    for address, value in {**SETUP, 0x4002_3C00: wait_states | 0x700}.items():
        machine.write(address, struct.pack("<I", value))
    machine.set_register("sp", 0x2001_0000)
    machine.set_register("pc", program.symbols["work"])
    return machine


def inputs(count, diverging=True):
    rows = np.random.default_rng(3).integers(0, 256, (count, 16), np.uint8)
    rows[:, 14:] = 0, diverging
    return rows


def fork(machine, rows, first=0, **options):
    symbols = machine.program.symbols
    traces = np.arange(first, first + len(rows))
    forked = machine.fork(
        "done", traces, {symbols["input"]: rows}, {symbols["output"]: 16}, **options
    )
    return forked.outputs[symbols["output"]], forked.cycles, forked.instructions, forked.samples


def one_by_one(machine, rows, recording):
    results = []
    for trace, row in enumerate(rows):
        lone = machine.copy()
        lone.write(machine.program.symbols["input"], row.tobytes())
        lone.set_trace(trace)
        lone.attach(recording)
        lone.run("done")
        (pulse,) = lone.pulses()
        output = np.frombuffer(lone.read(machine.program.symbols["output"], 16), np.uint8)
        results.append((output, pulse.cycles, pulse.instructions, pulse.samples))
    return [np.array(column) for column in zip(*results, strict=True)]


def assert_same(first, second):
    for mine, theirs in zip(first, second, strict=True):
        np.testing.assert_array_equal(mine, theirs)


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize("diverging", [False, True])
@pytest.mark.parametrize("wait_states", [0, 5])
@pytest.mark.parametrize("model", MODELS)
def test_lanes_agree_with_a_lone_machine(program, portable, diverging, wait_states, model, rounds):
    rows, recording = inputs(150 * rounds, diverging), Recording(1500, model=model)
    expected = one_by_one(ready(program, wait_states), rows, recording)
    machine = ready(program, wait_states, portable=portable)
    assert_same(fork(machine, rows, recording=recording), expected)
    assert len(set(expected[1].tolist())) > 2, "the lanes should not all take equally long"
    assert expected[1].max() * model.samples_per_cycle < recording.samples


@pytest.mark.parametrize("leakage", [None, STAGGERED])
def test_threads_batches_windows_and_recording_change_nothing(program, leakage):
    machine, rows, model = ready(program), inputs(300), PowerModel(2, jitter=3, leakage=leakage)
    whole = fork(machine, rows, recording=Recording(600, model=model), threads=1)
    assert_same(fork(machine, rows, recording=Recording(600, model=model), threads=3), whole)
    late = fork(machine, rows[77:], first=77, recording=Recording(101, 233, model))
    assert_same(late, [*(column[77:] for column in whole[:3]), whole[3][77:, 233:334]])
    assert_same(fork(machine, rows)[:3], whole[:3])


@pytest.mark.parametrize("wait_states", [0, 5])
@pytest.mark.parametrize("model", MODELS)
def test_a_window_that_ends_early_holds_the_same_samples(program, wait_states, model):
    machine, rows = ready(program, wait_states), inputs(150)
    whole = fork(machine, rows, recording=Recording(1500, model=model))
    for samples in 1, 40, 150:
        early = fork(machine, rows, recording=Recording(samples, model=model))
        assert_same(early, [*whole[:3], whole[3][:, :samples]])


@pytest.mark.parametrize("model", MODELS)
def test_no_hint_of_the_trigger_changes_a_result(program, model):
    """Most of these come too late for the latches, or after the trigger, and one never comes."""
    machine, rows, recording = ready(program), inputs(70), Recording(300, model=model)
    plain = fork(machine, rows, recording=recording)
    start = program.symbols["work"] & ~1
    for hint in *range(start, start + 60, 2), start + 1, "twice":
        assert_same(fork(machine, rows, recording=recording, before_trigger=hint), plain)


def test_components_add_up_whichever_others_are_in_use(program):
    def activity(terms):
        bare = dataclasses.replace(STAGGERED, terms=terms, pulse=(1,), baseline=(0,) * 4)
        recording = Recording(500, model=PowerModel(noise="none", leakage=bare))
        return fork(ready(program), inputs(70), recording=recording)[3]

    terms = [term._replace(weight=1) for term in STAGGERED.terms]
    each = [activity((term,)) for term in terms]
    assert all(counts.any() for counts in each)
    np.testing.assert_array_equal(sum(each), activity(terms))


def test_the_seed_changes_the_rng(program):
    first, second = (fork(ready(program, seed=seed), inputs(64))[0] for seed in (1, 2))
    assert (first[:, :4] != second[:, :4]).any(axis=1).all()


@pytest.mark.parametrize(
    ("byte", "message"), [(0xEE, "no memory.*0x30000000"), (0xDD, "endless loop")]
)
def test_one_bad_lane_is_named(program, byte, message):
    rows = inputs(200)
    rows[131, 14] = byte
    with pytest.raises(SimulationError, match=f"work.*trace 131.*{message}"):
        fork(ready(program), rows, limit=10_000)


def test_buffers_must_be_in_ram(program):
    with pytest.raises(ValueError, match="not in RAM"):
        ready(program).fork("done", [0], {0x2001_FFFF: np.zeros((1, 2), np.uint8)}, {})
    with pytest.raises(ValueError, match="one row for each trace"):
        ready(program).fork("done", [0, 1], {0x2000_0000: np.zeros((1, 2), np.uint8)}, {})
