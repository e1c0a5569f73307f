"""A study's experiments, and its findings from their results."""

import dataclasses
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...capture import Setup
from ...capture.subjects.costs import Benchmark
from ...capture.subjects.naming import Named, is_prebuilt
from ...target.catalogue import require_default_chip
from ..experiments.costs import Bench, Inspect
from ..experiments.key_recovery import EngineCheck, KeyRecovery
from ..experiments.leak_test import Explained, LeakTest
from ..experiments.profiled import ProfiledRecovery
from ..running.parts import PartWritten
from ..running.runner import Runner, runner_or_default
from ..running.store import software
from ..runs import earned
from .command import command_of
from .contrast import UNMASKED, Contrast
from .definition import Study
from .findings import Expectation, Findings
from .located import LocatedTest, LocatedTiming, View
from .variant import Build, VariantFindings

_CROSS_CHECK_TRACES = 1000
_UNMASKED_TRACES = 500
_DESCRIBED = ("name", "summary", "cipher", "blocks", "text_bytes", "claims")


def run_study(
    study: Study | None = None,
    *,
    cache: bool = True,
    progress: bool | None = None,
    runner: Runner | None = None,
) -> Findings:
    """Measure every variant of a study. Campaigns stream into the analyses, and none is stored.

    Args:
        study: By default, the built-in one.
        cache: Whether to use the simulated results of earlier runs, and keep these.
        progress: Whether to show a bar; by default, on terminals and in notebooks.
        runner: In place of `cache` and `progress`, for a cluster, for parts, or to resume.

    Example:
        >>> study = Study(["bitsliced-c"], channels=["cycles"], locate=False).quick()
        >>> run_study(study).variants[0].timing.verdict  # doctest: +SKIP
        'no leak detected'
    """
    study, runner = study or Study(), runner_or_default(runner, progress, cache)
    require_default_chip(study.subjects, "a report")
    prebuilt = set(map(is_prebuilt, study.subjects))
    if len(prebuilt) > 1:
        raise ValueError("a report compares variants or functions; give each kind its own study")
    # Build by build and variant by variant, so that a board is seldom programmed again.
    tree = {
        (variant, build): _experiments(study, variant, study.setup(variant, *build), row == 0)
        for row, build in enumerate(study.builds[:1] if any(prebuilt) else study.builds)
        for variant in study.subjects
    }
    settings = {name: value for name, value in study.to_json().items() if name != "expect"}
    found = runner.run("study", tree, settings)
    variants = tuple(_findings(study, variant, **each) for (variant, _), each in found.items())
    if any(prebuilt):  # whatever made their files, they stand in one table
        compilers = ", ".join(
            dict.fromkeys(f"{v.build.compiler} {v.build.version}" for v in variants)
        )
        build = variants[0].build._replace(version=compilers)
        variants = tuple(dataclasses.replace(variant, build=build) for variant in variants)
    expectations = tuple(_expectations(study, variants))
    about = study.to_json(), software()
    return Findings(variants, *about, expectations, runner.cached, command_of(study))


def run_part(
    study: Study,
    number: int,
    count: int,
    folder: str | os.PathLike[str],
    *,
    cache: bool = True,
    progress: bool | None = None,
) -> Path:
    """Run a share of a study, for `merge_parts`. Returns the file that holds its results.

    Args:
        study: The same for every part.
        number: Of this part, from 1.
        count: Of all the parts.
        folder: Where to write the file.
        cache: As for `run_study`.
        progress: Likewise.

    Example:
        >>> run_part(Study(), 1, 8, "parts").name  # doctest: +SKIP
        'part-1-of-8.zip'
    """
    runner = Runner(cache=cache, progress=progress, part=(number, count), folder=folder)
    try:
        run_study(study, runner=runner)
    except PartWritten as written:
        return written.path
    raise AssertionError("a part has no findings")


def merge_parts(study: Study, folder: str | os.PathLike[str]) -> Findings:
    """The findings of one whole run, from its parts. It needs no compiler.

    Args:
        study: The one that `run_part` was given.
        folder: Every part lies in or below it.

    Example:
        >>> findings = merge_parts(Study(), "parts")  # doctest: +SKIP
    """
    return run_study(study, runner=Runner(folder=folder))


def _experiments(study: Study, variant: Named, setup: Setup, is_featured: bool) -> dict[str, Any]:
    """The report shows its first build in full, and goes deepest on a few variants of that."""
    tests = [
        setup.on(channel).but(flash=profile)
        for channel in ("cycles", "power", "em")
        if channel in study.channels
        for profile in (study.profiles if channel == "cycles" else [study.trace_profile])
    ]
    built = Setup(variant, **setup.given("build"))
    experiments: dict[str, Any] = {
        "built": [Inspect(built, "provenance"), Inspect(built, "sizes")],
        "tests": {(t.channel, t.flash): _contrast(study, t, is_featured) for t in tests},
    }
    timed = [test for test in tests[:1] if test.channel == "cycles"]
    if timed and variant.masking:
        experiments["bench"] = Bench(timed[0], calls=1)
    if timed and is_featured and study.locate:
        experiments["timing_view"] = LocatedTiming(built.but(tables=setup.tables))
    if not is_featured or variant not in _examples(study) or is_prebuilt(variant):
        return experiments
    traced = [test for test in tests if test.channel != "cycles"]
    # The attack finds the last round key, which is only half of an AES-256 key.
    if timed and study.timing_attack_traces and variant.cipher != "aes-256":
        traces = study.limited(setup, study.timing_attack_traces)
        experiments["timing_attack"] = KeyRecovery(timed[0], traces)
    if traced and study.cross_check:
        traces = study.limited(setup, min(_CROSS_CHECK_TRACES, study.attack_traces))
        experiments["cross_check"] = EngineCheck(traced[0], traces, "cross-check")
    return experiments


def _examples(study: Study) -> list[Named]:
    """The first of ours that claims nothing, the first that claims something, and the user's."""
    ours = {bool(v.claims): v for v in reversed(study.subjects) if v.built_in}
    return [*ours.values(), *(variant for variant in study.subjects if not variant.built_in)]


def _contrast(study: Study, setup: Setup, is_featured: bool) -> dict[str, Any]:
    """Fixed against random, the null test, controls, and on traces the attacks."""
    test = study.test(setup, keeps_curves=is_featured)
    null = LeakTest(
        setup.without_classes(), test.traces, "null test", rule=study.rule, keeps_curve=False
    )
    if setup.channel == "cycles":
        changed = {} if setup.flash == "0ws" else {"zero wait states": setup.but(flash="0ws")}
        if changed and setup.tables != "sram" and not is_prebuilt(setup.variant):
            changed["tables in SRAM"] = setup.but(tables="sram")
        controls = {name: study.test(other, purpose=name) for name, other in changed.items()}
        return {"explained": Explained(setup, (test,), controls), "null": null}
    parts: dict[str, Any] = {"null": null}
    parts |= (
        {"located": LocatedTest(setup, test)} if is_featured and study.locate else {"runs": test}
    )
    if getattr(setup.variant, "masking", None):
        unmasked, traces = setup.but(randomness=False), min(test.traces, _UNMASKED_TRACES)
        control = LeakTest(unmasked, traces, UNMASKED, keeps_curve=False, rule=study.rule)
        parts["controls"] = {UNMASKED: [control]}
    if is_prebuilt(setup.variant):  # an attack needs to know the algorithm
        return parts
    if setup.channel == "em":
        return parts | {"attacks": [KeyRecovery(setup, test.traces)]}
    traces = study.limited(setup, study.attack_traces)
    parts["attacks"] = [KeyRecovery(setup, traces, number=n) for n in range(study.attack_keys)]
    if is_featured and (profiling := study.profiling(setup)):
        parts["profiled"] = ProfiledRecovery(setup, traces, study.attack_keys, profiling)
    return parts


def _findings(
    study: Study,
    variant: Named,
    built: Sequence[Mapping[str, Any]],
    tests: Mapping[tuple[str, str], Mapping[str, Any]],
    bench: Benchmark | None = None,
    timing_view: View | None = None,
    **deeper: Any,
) -> VariantFindings:
    image, sizes = built
    contrasts: list[Contrast[Any]] = []
    views = [timing_view] if timing_view else []
    for (channel, profile), found in tests.items():
        parts = dict(found)
        if "explained" in parts:
            parts["runs"], parts["controls"] = parts.pop("explained")
        if "located" in parts:
            parts["runs"], view = parts.pop("located")
            views.append(view)
        contrasts.append(Contrast(channel, profile, **parts))
    return VariantFindings(
        **{name: getattr(variant, name) for name in _DESCRIBED},
        build=Build(
            image["compiler"], image["compiler_version"], image["opt"], " ".join(image["flags"])
        ),
        firmware_sha256=image["firmware_sha256"],
        trace_limit=study.trace_limits.get(variant.name),
        contrasts=tuple(contrasts),
        located=tuple(view for view in views if "left_out" not in view),
        unlocated=tuple(view for view in views if "left_out" in view),
        sharing_cycles=bench.sharing_cycles if bench else 0,
        **sizes,
        **deeper,
    )


def _expectations(study: Study, variants: Sequence[VariantFindings]) -> Iterator[Expectation]:
    for variant in variants:
        for test in variant.contrasts:
            if expected := study.expected(variant.name, test.channel, test.profile):
                build = variant.build.compiler, variant.build.opt
                yield Expectation(
                    variant.name, *build, test.channel, test.profile, expected, earned(test.runs)
                )
