import json
import os
import shutil

import pytest

from rijnlab import lab, report
from rijnlab.cli import main

COMPARE = 'function = "%s"\nname = "compare"\nargs = ["secret:16", "public:16", %d]\n'


def kinds(result):
    return {failure.kind for check in result.checks for failure in check.failures}


def test_the_gate_holds_a_call_to_constant_time_and_to_its_baseline(call_file, line, tmp_path):
    baseline = tmp_path / "baseline.json"
    path = call_file(COMPARE % ("steady_compare", 16))
    assert main(["check", str(path), "--baseline", str(baseline), "--update"]) == 0
    (case,) = json.loads(baseline.read_text())["cases"]
    assert (case["variant"], case["verdicts"]) == ("compare", {"key": "no leak detected"})
    (study := tmp_path / "study.toml").write_text('variants = ["call.toml"]\nlevels = ["O1", "O3"]')
    assert lab.check(study, baseline=baseline).passed

    leaky = lab.check(call_file(COMPARE % ("tag_compare", 16)), baseline=baseline)
    assert "new leak" in kinds(leaky)
    assert leaky.checks[0].failures[0].place.line == line["early-exit"]
    # Fewer bytes are faster, and leak no more, yet less is tested.
    shorter = lab.check(call_file(COMPARE % ("steady_compare", 4)), baseline=baseline)
    assert kinds(shorter) == {"lost check"}


@pytest.mark.skipif(not os.environ.get("RIJNLAB_THOROUGH"), reason="set RIJNLAB_THOROUGH=1")
def test_the_gate_says_what_was_stubbed_and_fails_if_a_stub_gets_a_secret(call_file):
    text = 'function = "with_engine"\nargs = ["secret:2"]\nstubs = {engine = 0}\n'
    assert kinds(lab.check(call_file(text))) == {"new leak"}
    trusted = lab.check(call_file(text + 'trusted = ["engine"]'))
    assert trusted.passed
    assert any("engine was not tested" in caution for caution in trusted.cautions)


def test_a_source_that_is_newer_than_its_file_is_named(elf, tmp_path):
    os.utime(stale := shutil.copy(elf, tmp_path / "stale.elf"), (1, 1))
    result = lab.locate(stale, function="with_mode", args=["secret:1", 0])
    assert any("Changed since stale.elf was built" in note for note in result.notes)


def test_a_study_of_functions_makes_a_report(call_file, tmp_path):
    calls = [
        call_file(f'function = "{name}"\nargs = ["secret:16", "public:16", 16]', f"{name}.toml")
        for name in ("tag_compare", "steady_compare")
    ]
    study = lab.Study(
        calls,
        locate=bool(os.environ.get("RIJNLAB_THOROUGH")),
        channels=["cycles", "power"],
        timing_traces=100,
        power_traces=100,
    )
    findings = lab.run_study(study)
    assert [each.timing.verdict for each in findings.variants] == ["leak", "no leak detected"]
    assert {each.on("power").null.verdict for each in findings.variants} == {"no leak detected"}
    page = report.write(findings, tmp_path / "report").read_text()
    assert "of 2 functions" in page
    assert "<title>Functions on the Cortex-M4" in page
    assert "Key recovery" not in page
    with pytest.raises(ValueError, match="variants or functions"):
        lab.run_study(lab.Study([*calls, "ttable-1t"]))
