import numpy as np
import pytest

from rijnlab import analysis, datasets
from rijnlab.analysis import preprocess


@pytest.fixture
def shape(rng):
    return np.convolve(rng.normal(0, 10, 500), np.hanning(5), "same")


def late(rng, shape, shifts):
    traces = [shape[50 - shift : 450 - shift] for shift in shifts]
    return np.array(traces) + rng.normal(0, 1, (len(shifts), 400))


@pytest.mark.parametrize("dud", ["noise", "flat"])
def test_a_dud_in_first_place_spoils_nothing_and_can_be_dropped(rng, shape, dud):
    shifts = np.r_[0, 0, rng.integers(-40, 40, 38)]
    samples = late(rng, shape, shifts)
    samples[[0, 21]] = rng.normal(size=(2, 400)) * (dud == "noise")
    source = datasets.from_arrays(samples, label=np.arange(40) % 2)
    found = preprocess.alignment(preprocess.align(source))
    good = np.delete(np.arange(40), [0, 21])
    assert found.shifts[good].tolist() == shifts[good].tolist()
    assert found.poor.tolist() == [0, 21]
    assert "poor match in 2 traces: 0,21" in repr(found)
    kept = next(preprocess.align(source, min_match=0.8).batches())
    assert kept.label.tolist() == (good % 2).tolist()
    assert kept.samples[:, 40:360].std(axis=0).max() < 1.5
    with pytest.raises(ValueError, match="no trace matches"):
        preprocess.align(source, min_match=1)


@pytest.mark.parametrize("samples", [400, 3000])
@pytest.mark.parametrize("reach", [4, 60])
def test_short_and_long_traces_move_whole_and_repeat_their_edges(rng, samples, reach):
    signal, shifts = rng.integers(0, 999, samples + 8), np.r_[0, rng.integers(-4, 5, 299)]
    traces = np.array([signal[4 - shift :][:samples] for shift in shifts], np.int16)
    aligned = preprocess.align(datasets.from_arrays(traces), max_shift=reach)
    places = np.clip(np.arange(samples) + shifts[:, None], 0, samples - 1)
    expected = np.take_along_axis(traces, places, axis=1)
    np.testing.assert_array_equal(next(aligned.batches()).samples, expected)


@pytest.mark.parametrize("reach", [6, None])
def test_a_match_is_pearsons_correlation(rng, shape, reach):
    source = datasets.from_arrays(late(rng, shape / 9, range(-3, 3)))
    aligned = preprocess.align(source, "100:300", reach)
    traces = next(aligned.batches()).samples[:, 100:300]
    expected = np.corrcoef(aligned.transform.pattern, traces)[0, 1:]
    np.testing.assert_allclose(preprocess.alignment(aligned).matches, expected, rtol=1e-9)


def test_rounds_that_look_alike_leave_aligned_traces_in_place(rng, shape):
    source = datasets.from_arrays(np.tile(shape[:100], 4) + rng.normal(0, 0.5, (30, 400)))
    assert not preprocess.alignment(preprocess.align(source, "110:190")).shifts.any()


def test_it_warns_when_aligning_made_things_worse(rng, shape):
    samples = late(rng, shape, [0] * 40)
    samples[:, 150:250] = rng.normal(0, 1, (40, 100))
    source = datasets.from_arrays(samples, label=np.arange(40) % 2)
    with pytest.warns(UserWarning, match="less alike"):
        aligned = preprocess.align(source, "190:210", 30)
    assert any("less alike" in note for note in analysis.tvla(aligned).notes)


def test_the_same_steps_on_other_traces_describe_those(rng, shape):
    one, other = (
        datasets.from_arrays(late(rng, shape, range(9)), inputs=plan)
        for plan in ("all-random", "random")
    )
    steps = preprocess.align(preprocess.decimate(one, 2), min_match=0.5).over(other)
    assert (steps.description.inputs, steps.description.samples) == ("random", 200)
    assert steps.description.provenance["preprocessing"] == ["decimate by 2", "align on 50:150"]


def test_elastic_alignment_undoes_a_drifting_clock(rng, make_device):
    pytest.importorskip("dtaidistance")
    device, shape = make_device(150, "aes-128"), rng.normal(0, 15, 160)
    clean = np.tile(shape, (150, 1))
    clean[:, 8:152:9] += device.weight(device.state(1, "sub_bytes"))
    time = np.arange(320)
    wander = rng.uniform(-9, 9, (150, 2)) @ np.sin(np.outer([1, 3], time) * np.pi / 320)
    drifting = np.take_along_axis(clean, np.clip((time + wander) // 2, 0, 159).astype(int), axis=1)
    source = device.source(device.measure(drifting, 0.5))
    assert analysis.cpa(source, model="sbox-hw", checkpoints=False).correct_bytes < 8
    warped = preprocess.elastic(source, 40)
    assert analysis.cpa(warped, checkpoints=False).confirmed
    assert np.median(preprocess.alignment(warped).matches) > 0.95


def test_elastic_alignment_refuses_at_once_what_it_cannot_hold():
    with pytest.raises(ValueError, match="largest shift of up to 167,"):
        preprocess.elastic(datasets.from_arrays(np.zeros((2, 100_000), np.int8)))


def test_a_profile_of_one_real_capture_attacks_a_misaligned_one(real_traces):
    learnt = analysis.profile(datasets.open_foreign(real_traces / "tinyaes-cwp"))
    aligned = preprocess.align(datasets.open_foreign(real_traces / "jitter-cwp"), "1200:2000")
    shifts = preprocess.alignment(aligned).shifts
    assert (shifts.min(), shifts.max()) == (-312, 468)
    with pytest.warns(UserWarning, match="under the attacked key"):
        assert analysis.attack(aligned, learnt, checkpoints=False).confirmed
