"""Does the cycle count depend on the data?"""

from ...lab.runs import Spread, verdict, verdict_cell
from ...lab.study.contrast import plot_anchor
from ...lab.study.findings import Findings
from ...lab.study.variant import VariantFindings
from ...view import plots, words
from ...view.blocks import Cell, Figure, Gallery, Headline, Section, Table
from ..wording import TYPICAL, leak_claim, null_sentence
from . import located

INTRODUCTION = (
    "Calls on one fixed plaintext are interleaved at random with calls on random ones, and the "
    "core's cycle counter times each. If the two classes can be told apart, the time depends on "
    "the data. The verdict takes the largest |t| of Welch's test on the raw counts and of dudect's "
    "cropped and second-order tests."
)


def section(findings: Findings) -> Section:
    figures = [_figure(variant, findings.origin) for variant in findings.featured]
    histograms = Gallery("Cycle counts of the two classes", TYPICAL, figures)
    return Section("Timing", INTRODUCTION, (_table(findings), histograms), _headline(findings))


def _figure(variant: VariantFindings, origin: str) -> Figure:
    anchor, link = plot_anchor(variant.name, "cycles"), located.link(variant, "cycles")
    plot = variant.timing.typical.plot
    return plots.panel(variant.name, origin, _sentence(variant), plot, anchor=anchor, link=link)


def _table(findings: Findings) -> Table:
    controls = list(dict.fromkeys(name for v in findings.featured for name in v.timing.controls))
    tables = findings.featured[0].timing.null.description.provenance.get("tables", "flash")
    placed = f", tables in {tables}" if findings.featured[0].cipher else ""
    columns = (
        Cell("Variant"),
        Cell("Fixed against random", f"{findings.study['profiles'][0]}{placed}"),
        Cell("Raw counts alone", "Welch's t"),
        *(Cell(name[0].upper() + name[1:], "control") for name in controls),
        Cell("Random against random", "null test"),
    )
    rows = tuple(
        (
            v.name_cell(),
            v.verdict_cell("cycles"),
            _raw_cell(v),
            *(
                verdict_cell(v.timing.controls[name])
                if name in v.timing.controls
                else Cell(
                    "", "does not apply" if v.timing.verdict == "leak" else "no leak to explain"
                )
                for name in controls
            ),
            verdict_cell([v.timing.null]),
        )
        for v in findings.featured
    )
    note = (
        "The chip has a data cache in front of flash and none in front of SRAM. A leak that "
        "vanishes under both controls therefore comes from table look-ups that hit or miss it."
    )
    return Table(columns, rows, note if controls else "")


def _raw_cell(variant: VariantFindings) -> Cell:
    median, low, high = map(words.statistic, Spread.of(abs(run.t) for run in variant.timing.runs))
    return Cell(f"|t| {median}", "" if low == high else words.span(low, high))


def _headline(findings: Findings) -> Headline:
    variants = findings.featured
    leaking = [v for v in variants if v.timing.verdict == "leak"]
    constant = [v.name for v in variants if v.cycles.low == v.cycles.high]
    broken = [v.name for v in leaking if "constant-time" in v.claims]
    sentences = []
    if leaking:
        by_cure: dict[tuple[str, ...], list[str]] = {}
        for variant in leaking:
            by_cure.setdefault(_cures(variant), []).append(variant.name)
        for cures, names in by_cure.items():
            leak = words.agreeing(names, "leaks", "leak")
            but = f", but not with {' or with '.join(cures)}" if cures else ""
            sentences.append(f"{leak} at {leaking[0].timing.profile}{but}.")
    if broken:
        sentences.append(f"{words.agreeing(broken, 'claims', 'claim')} constant time.")
    if constant:
        sentences.append(f"{words.agreeing(constant, 'never varies', 'never vary')} by a cycle.")
    if not sentences or any(v.timing.null.verdict == "leak" for v in variants):
        sentences.append(null_sentence({v.name: [v.timing.null] for v in variants}))
    claim = leak_claim([v.timing.runs for v in variants], "time")
    return Headline(claim, " ".join(sentences))


def _cures(variant: VariantFindings) -> tuple[str, ...]:
    controls = variant.timing.controls
    return tuple(name for name in controls if verdict(controls[name]) == "no leak detected")


def _sentence(variant: VariantFindings) -> str:
    result = variant.timing.typical
    if result.constant:
        return (
            f"The classes coincide: all {result.traces:,} calls took {result.cycles[0]:,} cycles, "
            "whatever the plaintext."
        )
    fixed_mean, random_mean = result.means
    if fixed_mean is None or random_mean is None:
        return "One class is empty, so there is nothing to compare."
    fixed, random = (result.cycles[counts > 0] for counts in result.histogram)
    takes = f"always takes {fixed[0]:,}" if len(fixed) == 1 else f"averages {fixed_mean:,.1f}"
    return (
        f"Random plaintexts take {words.span(f'{random[0]:,}', f'{random[-1]:,}')} cycles, "
        f"{random_mean:,.1f} on average, and the fixed one {takes}. Over {result.traces:,} calls "
        f"the strongest test ({result.strongest_test}) gives |t| {words.statistic(result.max_t)} "
        f"against a threshold of {result.threshold:.1f}: {result.verdict}."
    )
