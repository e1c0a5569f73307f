"""Do the verdicts hold with every compiler, level and flash profile?"""

from itertools import groupby
from operator import attrgetter
from typing import Any

from ...lab.runs import max_t
from ...lab.study.contrast import Contrast, cycles_of
from ...lab.study.findings import Findings
from ...lab.study.variant import Build
from ...view import words
from ...view.blocks import Cell, Headline, Section, Table

_MOST_COLUMNS = 5
INTRODUCTION = (
    "Every verdict of the study, with its median |t|. A compiler can add a leak that the source "
    "does not show, and wait states can reveal one."
)


def section(findings: Findings) -> Section | None:
    tests = findings.variants[0].contrasts
    if len(findings.builds) == 1 and len(tests) == len(findings.channels):
        return None
    if len(findings.builds) == 1:
        return Section("Profiles", INTRODUCTION, (_by_profile(findings),), _headline(findings))
    groups = [list(findings.builds)]
    if len(findings.builds) > _MOST_COLUMNS:
        groups = [list(same) for _, same in groupby(findings.builds, attrgetter("compiler"))]
    tables = tuple(_by_build(findings, test, builds) for test in tests for builds in groups)
    return Section("Builds", INTRODUCTION, tables, _headline(findings))


def _by_profile(findings: Findings) -> Table:
    profiles = [c.profile for c in findings.variants[0].contrasts if c.channel == "cycles"]
    rows = tuple(
        (v.name_cell(), *(_cell(v.on("cycles", profile)) for profile in profiles))
        for v in findings.variants
    )
    return Table((Cell("Variant"), *(Cell(f"Timing at {profile}") for profile in profiles)), rows)


def _by_build(findings: Findings, test: Contrast[Any], builds: list[Build]) -> Table:
    found = {(v.name, v.build): v.on(test.channel, test.profile) for v in findings.variants}
    rows = tuple(
        (v.name_cell(), *(_cell(found[v.name, build]) for build in builds))
        for v in findings.featured
    )
    title = findings.channel_title(test.channel)
    return Table(
        (Cell("Variant"), *(Cell(str(build), build.version) for build in builds)),
        rows,
        title=f"{title} at {test.profile}",
    )


def _cell(contrast: Contrast[Any]) -> Cell:
    details = [f"|t| {words.statistic(max_t(contrast.runs).median)}"]
    if contrast.channel == "cycles":
        details.append(f"{cycles_of(contrast).median:,} cycles")
    elif contrast.attacks:
        key = contrast.key_cell().text
        details.append(f"key {key}" if key.startswith("not") else f"key from {key}")
    if contrast.null.verdict == "leak":
        details.append("the null test fires")
    return Cell(contrast.verdict, "; ".join(details), words.TONES[contrast.verdict])


def _headline(findings: Findings) -> Headline | None:
    """The other headlines speak of the first build and profile, so this one adds what they miss."""
    first = {v.name: v for v in findings.featured}
    further: dict[str, dict[str, None]] = {}
    for variant in findings.variants:
        for contrast in variant.contrasts:
            if contrast.verdict == "leak" != first[variant.name].on(contrast.channel).verdict:
                further.setdefault(contrast.channel, {})[variant.name] = None
    if not further:
        return None
    evidence = (
        f"{words.agreeing(list(names), 'leaks', 'leak')} in {words.CHANNEL_WORDS[channel]}."
        for channel, names in further.items()
    )
    return Headline("Another build or profile shows more leaks", " ".join(evidence), alarm=True)
