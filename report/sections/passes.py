"""What could each pass have seen, and could its test have failed?"""

from typing import Any

from ...analysis.verdicts import LEAK, NO_LEAK
from ...lab.runs import max_t, verdict, verdict_cell
from ...lab.study.contrast import UNMASKED, Contrast, cycles_of
from ...lab.study.findings import Findings
from ...lab.study.variant import VariantFindings
from ...view import words
from ...view.blocks import Cell, Headline, Section, Table

INTRODUCTION = (
    "“No leak detected” is worth as much as the test that gave it. Each row says which "
    "difference between the classes would have shown nine times in ten, and names a control: code "
    "that leaks, under the same test. Tests of traces are of first order, and say nothing of an "
    "attack that joins two samples."
)


def section(findings: Findings) -> Section | None:
    passes = [
        (variant, variant.on(channel))
        for channel in reversed(findings.channels)
        for variant in findings.featured
        if variant.on(channel).verdict == NO_LEAK
    ]
    if not passes:
        return None
    groups: dict[tuple[Cell, ...], list[str]] = {}
    for variant, test in passes:
        groups.setdefault(_cells(findings, variant, test), []).append(variant.name)
    rows = (
        (Cell(words.group(names), ", ".join(names) * (len(names) > 3)), *cells)
        for cells, names in groups.items()
    )
    table = Table(("Variant", "Test", "Would have seen", "Control"), rows)
    blind = [
        variant.name
        for variant, test in passes
        if UNMASKED in test.controls and verdict(test.controls[UNMASKED]) != LEAK
    ]
    headline = None
    if blind:
        evidence = (
            f"With its {UNMASKED}, {words.group([*dict.fromkeys(blind)])} shows no leak either."
        )
        headline = Headline("A pass lacks its control", evidence, alarm=True)
    return Section("Passes", INTRODUCTION, (table,), headline)


def _cells(findings: Findings, variant: VariantFindings, test: Contrast[Any]) -> tuple[Cell, ...]:
    is_timing = test.channel == "cycles"
    unit = "calls" if is_timing else "traces"
    taken = f"{len(test.runs)} fixed inputs, {test.null.traces:,} {unit} each"
    effect = max(run.detectable_effect for run in test.runs)
    seen = Cell(
        f"{effect:.2g} standard deviations", "" if is_timing else f"in {test.typical.scope}"
    )
    if is_timing and cycles_of(test).low == cycles_of(test).high:
        seen = Cell("any variation", "every call took the same cycles")
    title = f"{findings.channel_title(test.channel)} at {test.profile}"
    return Cell(title, taken), seen, _control(findings, variant, test)


def _control(findings: Findings, variant: VariantFindings, test: Contrast[Any]) -> Cell:
    """Best is another variant that claims the same, and leaks."""
    details = []
    if UNMASKED in test.controls:
        own = verdict_cell(runs := test.controls[UNMASKED])
        details.append(
            f"with its {UNMASKED}: {own.text}, {own.detail} in {runs[0].traces:,} traces"
        )
    leaking = [other for other in findings.featured if other.on(test.channel).verdict == LEAK]
    if not leaking:
        return Cell("its own" if details else "none in this study", "".join(details))
    other = min(leaking, key=lambda other: other.claims != variant.claims)
    t = words.statistic(max_t(other.on(test.channel).runs).median)
    cell = Cell(f"{other.name} leaks", "; ".join([f"|t| {t}", *details]))
    return cell.to(other.verdict_cell(test.channel).link)
