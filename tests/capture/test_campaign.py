"""Campaigns on the simulated board."""

import dataclasses

import numpy as np
import pytest

from rijnlab import analysis, capture, datasets, target
from rijnlab.capture.subjects.hosted import operation as hosted


def power(traces=100, variant="bitsliced-asm-func", **settings):
    return capture.Campaign(variant, traces, channel="power", **settings)


def joined(source, field, **options):
    return np.concatenate([getattr(batch, field) for batch in source.batches(**options)])


@pytest.mark.parametrize(
    ("variant", "settings", "verdict"),
    [
        ("ttable-1t", {}, "leak"),
        ("ttable-1t", {"flash": "0ws"}, "no leak detected"),
        ("ttable-1t", {"tables": "sram"}, "no leak detected"),
        ("ttable-1t", {"inputs": "random"}, "no leak detected"),
        ("ttable-1t", {"operation": "key-schedule"}, "leak"),
        ("bitsliced-asm-func", {}, "no leak detected"),
    ],
)
def test_only_the_data_cache_leaks_time(variant, settings, verdict):
    assert analysis.timing(capture.Campaign(variant, 5000, **settings)).verdict == verdict


def test_power_leaks_in_the_inner_rounds_and_the_null_test_does_not():
    assert analysis.tvla(power(1000)).verdict == "leak"
    assert analysis.tvla(power(1000, inputs="random")).verdict == "no leak detected"


def test_the_code_map_covers_every_cycle_and_round():
    description = power(samples_per_cycle=2).description
    regions, addresses = description.code_map.regions, description.code_map.addresses
    assert [region.start for region in regions] == [0, *(region.stop for region in regions[:-1])]
    assert 2 * regions[-1].stop == 2 * len(addresses) == description.samples
    assert (regions[0].phase, regions[-1].phase) == ("input", "output")
    assert sorted({region.round for region in regions} - {None}) == list(range(1, 15))
    code = target.build().slot("bitsliced-asm-func").code
    assert all(int(addresses[region.start]) in code for region in regions[1:])


def test_windows_batches_and_threads_change_no_sample():
    whole = power(200, jitter=2)
    samples = joined(whole, "samples")
    columns = datasets.resolve_window("round:3", whole.description)
    narrow = power(200, jitter=2, window="round:3", board=capture.SimulatedBoard(threads=1))
    assert narrow.description.first_sample == columns.start
    np.testing.assert_array_equal(joined(narrow, "samples", size=33), samples[:, columns])
    np.testing.assert_array_equal(joined(whole, "samples", columns=slice(7, 90)), samples[:, 7:90])


@pytest.mark.parametrize("cache", ["warm", "cold"])
@pytest.mark.parametrize("leakage", ["fitted", "strict"])
@pytest.mark.parametrize("variant", ["ttable-1t", "masked-naive"])
def test_skipping_the_latches_before_the_trigger_changes_no_sample(
    variant, leakage, cache, monkeypatch
):
    campaign = power(70, variant, inputs="all-random", leakage=leakage, cache=cache, flash="5ws")
    skipping, fork = joined(campaign, "samples"), hosted.Machine.fork
    monkeypatch.setattr(
        hosted.Machine, "fork", lambda *given, before_trigger, **named: fork(*given, **named)
    )
    np.testing.assert_array_equal(joined(campaign, "samples"), skipping)


def test_an_attack_gets_the_same_batches_on_any_number_of_threads(monkeypatch):
    """Its sums are of floats, so other batches would round otherwise."""
    campaign = power(5000, window="0:2000")

    def sizes(threads):
        monkeypatch.setenv("RIJNLAB_THREADS", threads)
        return [len(batch) for batch in analysis.stream.as_they_come(campaign, slice(0, 2000), [])]

    assert sizes("1") == sizes("3")


def test_a_resumed_set_is_the_unbroken_one(tmp_path):
    unbroken = power(150, window="0:50").save(tmp_path / "unbroken")
    power(61, window="0:50").save(tmp_path / "resumed")
    assert (
        power(150, window="0:50").save(tmp_path / "resumed", resume=True).digest == unbroken.digest
    )
    for other, named in [
        ({"seed": 1}, "seed"),
        ({"key": bytes(32)}, "inputs_sha256"),
        ({"noise": "low"}, "noise"),
    ]:
        with pytest.raises(ValueError, match=f"other settings: .*{named} was"):
            power(200, window="0:50", **other).save(tmp_path / "resumed", resume=True)
    with pytest.raises(FileExistsError, match="exists already"):
        power(10).save(tmp_path / "unbroken")


def test_clipping_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="clipped"):
        power(20, window="0:100", noise=300).save(tmp_path / "set")


def test_a_wrong_ciphertext_stops_the_campaign(monkeypatch):
    image = target.build()
    program = hosted.boot(image).program
    first_entry = bytes.fromhex("c66363a5")  # of the first T-table
    assert first_entry in program.flash
    damaged = dataclasses.replace(program, flash=program.flash.replace(first_entry, bytes(4)))
    monkeypatch.setattr(hosted, "_program", lambda _: damaged)
    with pytest.raises(target.BoardError, match=r"ttable-1t is wrong in trace \d+"):
        joined(capture.Campaign("ttable-1t", 100), "cycles")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"variant": "ttable"}, "unknown variant.*ttable-1t"),
        ({"key": "00ff"}, "key of 32 bytes"),
        ({"fixed": "xyz"}, "not hex"),
        ({"traces": 0}, "1 to"),
        ({"channel": "sound"}, "unknown channel"),
        ({"window": "0:9"}, "cycle counts have no window"),
        ({"flash": "9ws"}, "flash profile"),
        ({"operation": "decrypt"}, "no operation of ttable-1t"),
        ({"channel": "power", "window": "round:15"}, "rounds are 1 to 14"),
        ({"channel": "power", "samples_per_cycle": 5}, "1 to 4"),
    ],
)
def test_bad_settings_are_refused_before_anything_runs(settings, message):
    with pytest.raises(ValueError, match=message):
        capture.Campaign(**{"variant": "ttable-1t", "traces": 10, **settings})
