import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from rijnlab import analysis, datasets, lab, simulator, target
from rijnlab.capture import Campaign, Setup
from rijnlab.capture.plans import Inputs
from rijnlab.capture.subjects.function import forms
from rijnlab.capture.subjects.kept import restore
from rijnlab.cli import main

COMPARED = ["secret:16", "public:16", 16]
WITH_CONTEXT = """function = "lookup"
args = ["context", "public:16", "out:16", 16]
buffers = { context = "zeros:20" }
[[before]]
function = "%s"
args = ["context", "secret:16"]
"""


def batch(subject, traces=70, **settings):
    return next(Campaign(subject, traces, **settings).batches())


def lines(result):
    return {finding.line for finding in result.findings}


def test_the_command_names_an_early_exit_and_nothing_in_its_twin(elf, line, capsys):
    arguments = ["--arg", "secret:16", "--arg", "public:16", "--arg", "16", "--json"]
    assert main(["locate", str(elf), "tag_compare", *arguments]) == 0
    (finding,) = json.loads(capsys.readouterr().out)
    assert (finding["line"], finding["cause"]) == (line["early-exit"], "branch")
    assert main(["locate", str(elf), "steady_compare", *arguments]) == 0
    assert json.loads(capsys.readouterr().out) == []


def test_the_fixed_class_compares_equal_buffers_so_that_few_calls_show_an_early_exit(elf):
    results = {
        name: analysis.timing(Campaign(elf, 60, function=name, args=COMPARED))
        for name in ("tag_compare", "steady_compare")
    }
    assert [result.verdict for result in results.values()] == ["leak", "no leak detected"]
    assert not results["steady_compare"].null_test


def test_a_pass_of_cycle_counts_says_that_an_address_is_secret(call_file):
    result = analysis.timing(Campaign(call_file(WITH_CONTEXT % "init"), 60, flash="0ws"))
    assert result.verdict == "no leak detected"
    assert any("a secret decides the time or the address" in note for note in result.notes)


@pytest.mark.parametrize("flash", ["0ws", "5ws"])
def test_cycles_are_those_of_the_cycles_command(elf, flash):
    timing = simulator.time_call(elf, "steady_compare", [bytes(16), bytes(16), 16], flash=flash)
    found = batch(elf, function="steady_compare", args=COMPARED, flash=flash)
    assert set(found.cycles) == {timing.cycles + 1}  # the harness calls through a register
    cold = batch(elf, function="steady_compare", args=COMPARED, flash=flash, cache="cold")
    assert (cold.cycles.min() > timing.cycles + 1) == (flash == "5ws")


def test_arguments_go_in_registers_and_on_the_stack(elf):
    found = batch(
        elf, function="six", args=[1, "secret:u8", -1, "0x10", "hex:07000000", "public:u16"]
    )
    expected = 1 + 2 * found.key[:, 0].astype(int) - 3 + 64 + 35
    expected += 6 * found.plaintext.copy().view("<u2")[:, 0].astype(int)
    assert np.array_equal(found.ciphertext.view("<u4")[:, 0], expected)


def test_shares_and_random_buffers_are_fresh_in_both_classes(elf):
    found = batch(elf, function="steady_compare", args=["shares:4", "random:8", 8], channel="power")
    assert len(np.unique(found.samples[found.label == 0], axis=0)) > 20
    rig = Setup(elf, function="steady_compare", args=["shares:4", "random:8", 8]).subject()._rig
    shares, _ = rig.placed(5, rig.stock_inputs(), 0).values()
    assert np.array_equal(shares[:, :4] ^ shares[:, 4:], rig.stock_inputs().key)


def test_a_secret_in_a_global_meets_the_initialised_data(call_file):
    path = call_file(
        'function = "whiten"\nargs = ["public:16", "out:16"]\n[globals]\nmaster_key = "secret:16"'
    )
    found = batch(path)
    whitening = np.tile(np.uint8([0x11, 0x22, 0x33, 0x44]), 4)
    assert np.array_equal(found.ciphertext, found.plaintext ^ found.key ^ whitening)


@pytest.mark.parametrize("earlier", ["init", "decode"])
def test_a_secret_is_followed_through_a_context_even_if_only_branches_pass_it_on(
    call_file, line, earlier
):
    result = lab.locate(call_file(WITH_CONTEXT % earlier))
    assert lines(result) == {line["table"]}
    assert any("earlier calls" in note for note in result.notes) == (earlier == "decode")


def test_several_secrets_are_told_apart(elf, line):
    result = lab.locate(elf, function="multiply", args=["secret:u8", "secret:u32"])
    assert lines(result) <= {line["secret-bit"], line["secret-bit"] + 1}
    assert {finding.depends_on for finding in result.findings} == {("secret in argument 1",)}


def test_a_public_result_may_be_branched_on_and_hides_nothing_else(call_file, line):
    text = 'function = "verify"\nargs = ["secret:16", "public:16"]\n'
    assert lab.locate(call_file(text)).findings
    result = lab.locate(call_file(text + 'public = ["steady_compare"]'))
    assert not result.findings
    assert "Taken to be public" in result.text()
    timed = analysis.timing(Campaign(call_file(text + 'public = ["steady_compare"]'), 60))
    assert timed.verdict == "no leak detected"
    text = 'function = "tag_compare"\nargs = ["secret:16", "public:16", 16]\n'
    assert lines(lab.locate(call_file(text + 'public = ["tag_compare"]'))) == {line["early-exit"]}
    with pytest.raises(ValueError, match="never called; it may be inlined"):
        lab.locate(call_file(text + 'public = ["verify"]'))


def test_code_that_no_call_ran_is_listed(elf, line):
    result = lab.locate(elf, function="with_mode", args=["secret:1", 0])
    assert not result.findings
    assert line["other-mode"] in {unreached.line for unreached in result.unreached}
    assert "Not judged" in result.text()


def test_without_debug_data_functions_are_named_in_place_of_lines(build_product):
    result = lab.locate(build_product("-g0"), function="with_mode", args=["secret:1", 0])
    assert [unreached.source for unreached in result.unreached] == ["with_mode"]
    assert "build it with -g" in result.text()


def test_an_argument_may_be_a_symbol_or_lie_within_a_buffer(call_file):
    text = 'function = "steady_compare"\nargs = ["at:whitening+1", "k+2", 1]\n'
    text += 'buffers = {k = "secret:4"}'
    found = batch(call_file(text), key=b"\0\0\x22\0")
    assert np.array_equal(found.ciphertext[:, 0], found.key[:, 2] != 0x22)


@pytest.mark.parametrize("kind", ["function", "variant"])
def test_version_1_of_a_kept_subject_still_gives_its_set_s_outputs(kind):
    stored = datasets.open_set(Path(__file__).with_name("kept-1") / f"{kind}.set")
    subject, found = restore(stored.path, stored.description), stored.load()
    inputs = Inputs(found.label, found.key, found.plaintext)
    simulation = subject.simulation(bytes(found.key[0]), bytes(found.plaintext[0]), 0)
    assert np.array_equal(simulation.measure(0, inputs, None, 1).outputs, found.ciphertext)


def test_a_leak_in_a_late_call_and_one_in_ram_are_found(elf, line):
    assert lines(lab.locate(elf, function="late", args=["secret:1"])) == {line["late"]}
    (finding,) = lab.locate(elf, function="in_ram", args=["secret:1"]).findings
    assert (finding.function, finding.instruction[:4]) == ("in_ram", "ldrb")


def test_stack_that_was_never_written_counts_as_a_secret(elf):
    (finding,) = lab.locate(elf, function="forgets_to_clear", args=["secret:1"]).findings
    assert (finding.cause, finding.depends_on) == ("address", ("uninitialised stack",))


def test_flash_may_start_at_zero_with_dropped_functions_left_there(build_product, line):
    flags = "-ffunction-sections", "-Wl,--gc-sections,-u,tag_compare"
    result = lab.locate(build_product(*flags, origin=0), function="tag_compare", args=COMPARED)
    assert [(f.line, f.function) for f in result.findings] == [(line["early-exit"], "tag_compare")]


@pytest.mark.parametrize(
    ("function", "args", "complaint"),
    [
        ("steady_compare", ["secret:16", "public:16", 0], "never reaches steady_compare"),
        ("steady_compare", ["secret:16", "public:16"], r"\(tag, given, length\) takes 3"),
        ("steady_compare", ["public:16", "public:16", 16], "nothing is secret"),
        (
            "steady_compare",
            ["secret:8", "public:16", 16],
            r"reads past the end of argument 1 \(secret:8\)",
        ),
        ("init", ["out:15", "secret:16"], r"product.c:\d+: \w+ writes past the end of argument 1"),
        ("rare_overrun", ["secret:1", "out:4"], r"product.c:\d+: rare_overrun writes past the end"),
        ("with_trigger", ["secret:4"], "drives the trigger"),
        ("tag_compar", COMPARED, "no symbol 'tag_compar'; did you mean tag_compare"),
        ("master_key", COMPARED, "a variable of product.elf, not a function"),
        ("init", ["out:100000", "secret:100000"], "free in one piece"),
        ("init", ["secert:16"], "is not a whole number, at:SYMBOL, or one of secret:N"),
        ("init", ["context", "secret:16"], "no buffer is named 'context'"),
    ],
)
def test_a_call_that_would_test_nothing_or_the_wrong_thing_is_refused(
    elf, function, args, complaint
):
    with pytest.raises(ValueError, match=complaint):
        batch(elf, 3000, function=function, args=args)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('function = "lazy"\nglobals = {master_key = "secret:16"}', "never reaches lazy"),
        ('function = "lazy"\nglobals = {fixed_key = "secret:16"}', "does not lie in RAM"),
        ('function = "lazy"\nglobals = {master_key = "secret:17"}', "has 16 bytes"),
        ('function = "late"\nargs = ["secret:1"]\nstubs = {late = 0}', "cannot be a stub"),
        ('function = "late"\nargs = ["secret:1"]\nstubs = {engien = 0}', "did you mean engine"),
        ('function = "late"\nargs = ["k"]\nbuffers = {k = "secret:1"}\npublic = ["k"]', "a secret"),
        (
            'function = "late"\nargs = [1]\n[[once]]\nfunction = "late"\nargs = ["secret:1"]',
            "varies",
        ),
        ('function = "late"\narg = ["secret:1"]', "did you mean 'args'"),
        ('function = "late"\nargs = [1.5]', "neither a whole number nor text"),
    ],
)
def test_mistakes_in_a_file_are_named(call_file, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        Setup(call_file(text)).subject()


def test_version_1_of_the_file_is_read_and_a_later_one_refused(elf, line, tmp_path):
    shutil.copy(elf, tmp_path)
    path = Path(shutil.copy(Path(__file__).with_name("call-1.toml"), tmp_path))
    result = lab.locate(path)
    assert (result.variant, lines(result)) == ("keyed-lookup", {line["table"]})
    assert result.findings[0].depends_on == ("master_key",)
    path.write_text(path.read_text().replace("version = 1", "version = 2"))
    with pytest.raises(ValueError, match="upgrade"):
        Setup(path)


@pytest.mark.parametrize(("function", "word"), [("with_sensor", "sensor"), ("with_float", "float")])
def test_what_is_not_simulated_stops_with_its_line_and_the_way_to_stub_it(
    elf, line, function, word
):
    with pytest.raises(target.VariantError, match=rf"product.c:{line[word]}: .*--stub") as error:
        batch(elf, function=function, args=["secret:4"])
    assert ("--stub read_sensor=0" in str(error.value)) == (word == "sensor")


def test_stubs_return_numbers_and_fill_buffers(elf):
    def beyond_key(stub):
        found = batch(elf, function="with_sensor", args=["secret:4"], stubs=[f"read_sensor={stub}"])
        return set((found.ciphertext ^ found.key).view("<u4")[:, 0])

    assert beyond_key(0x12345678) == {0x12345678}
    assert len(beyond_key("random")) == 70
    for length in "r2", "7":
        stubs = [f"fill=random:r1,{length}"]
        found = batch(elf, function="with_fill", args=["secret:1", "out:8"], stubs=stubs)
        assert all(len(set(column)) > 40 for column in found.ciphertext.T[:7])


def test_a_stub_cannot_hide_a_secret(call_file, elf, line):
    text = 'function = "with_engine"\nargs = ["secret:2"]\nstubs = {engine = 0}\n'
    (finding,) = lab.locate(call_file(text)).findings
    assert (finding.cause, finding.line) == ("stub", line["handed"])
    assert "A secret is handed to a stub." in analysis.timing(Campaign(call_file(text), 40)).notes
    trusted = lab.locate(call_file(text + 'trusted = ["engine"]'))
    assert not trusted.findings
    assert "engine was not tested" in trusted.text()
    innocent = lab.locate(elf, function="with_sensor", args=["secret:4"], stubs=["read_sensor=0"])
    assert not innocent.findings


def test_damaged_stripped_and_foreign_files_get_one_line(elf, tmp_path, capsys):
    content = elf.read_bytes()
    subprocess.run(["arm-none-eabi-strip", elf, "-o", tmp_path / "stripped"], check=True)
    (tmp_path / "short").write_bytes(content[:5000])
    (tmp_path / "x86").write_bytes(content[:18] + b"\x03" + content[19:])
    (tmp_path / "text").write_text("hello")
    complaints = {
        "stripped": "has no symbols",
        "short": "damaged ELF",
        "x86": "not for 32-bit little-endian Arm",
        "text": "not an ELF file",
        "missing": "No such file",
    }
    for name, complaint in complaints.items():
        assert main(["locate", str(tmp_path / name), "late", "--arg", "secret:1"]) == 2
        (message,) = capsys.readouterr().err.splitlines()
        assert complaint in message


def test_no_damage_ends_in_a_traceback(elf, tmp_path):
    generator, content = random.Random(0), elf.read_bytes()
    for number in range(60 if os.environ.get("RIJNLAB_THOROUGH") else 4):
        damaged = bytearray(content)
        for at in generator.sample([*range(4, 150), *range(0x5000, len(content))], 40):
            damaged[at] = generator.randrange(256)
        (path := tmp_path / f"{number}.elf").write_bytes(damaged)
        assert main(
            ["locate", str(path), "verify", "--arg", "secret:16", "--arg", "public:16"]
        ) in (0, 2, 3)


def test_any_text_is_an_argument_or_a_value_error():
    generator = random.Random(0)
    parts = ["secret", "hex", "state", "at", ":", ":", "0x", "16", "-", "u8", "+", "²", "ab", " "]
    kinds = set()
    for _ in range(3000):
        try:
            kinds.add(type(forms.read_argument("".join(generator.choices(parts, k=3)))))
        except ValueError:
            kinds.add(None)
    assert kinds == {int, forms.Buffer, forms.Reference, None}


def test_a_rebuilt_file_is_read_again(elf, build_product, tmp_path):
    path = Path(shutil.copy(elf, tmp_path))
    setup = Setup(path, function="steady_compare", args=COMPARED)
    before = setup.subject().identity()
    shutil.copy(build_product(origin=0x0800_0000), path)
    assert setup.subject().identity() != before


def test_a_set_keeps_its_function(call_file, elf, line, tmp_path):
    path = Path(shutil.copy(elf, tmp_path))
    settings = {"function": "with_rand", "args": ["secret:4"], "channel": "power", "seed": 3}
    settings["key"] = b"\xff" * 4
    stored = Campaign(path, 400, **settings).save(tmp_path / "a.set")
    assert analysis.tvla(stored).verdict == "leak"
    fresh = lab.locate(path, traces=400, **settings)
    path.unlink()
    later = lab.locate(stored.path)
    assert "with_rand" in {finding.function for finding in later.findings}
    assert [f.address for f in later.findings] == [f.address for f in fresh.findings]
    assert "with_rand" in later.save(tmp_path / "page.html").read_text()
    (stored.path / "subject.zip").write_bytes(b"damaged")
    with pytest.raises(ValueError, match=r"subject\.zip cannot be used"):
        lab.locate(datasets.open_set(stored.path))


def test_a_function_that_is_a_known_cipher_has_its_outputs_checked_and_can_be_attacked(tmp_path):
    image = target.build()
    points = target.find_variant("ttable-1t").entry_points
    (path := tmp_path / "call.toml").write_text(
        f"""version = 1
        elf = '{image.elf}'
        function = "{points["encrypt"]}"
        args = ["out:32", "public:32", "keys"]
        buffers = {{ keys = "zeros:480" }}
        before = [{{ function = "{points["key_schedule"]}", args = ["keys", "secret:32"] }}]"""
    )
    campaign = Campaign(
        path, 100, channel="power", inputs="random", window="0:600", leakage="assumed"
    )
    assert campaign.description.cipher == "rijndael-256"
    assert analysis.cpa(campaign, model="table-hw", checkpoints=False).confirmed
    own, hosted = (batch(each, flash="0ws").cycles for each in (path, "ttable-1t"))
    assert np.array_equal(own, hosted)
