"""Does the power drawn, or the field radiated, depend on the data?"""

import math

from ...analysis import TvlaResult
from ...analysis.timeline import overlap, place_of, round_spans
from ...analysis.verdicts import FEWEST_TRACES
from ...lab.runs import count_cell, traces_to_detection, verdict_cell
from ...lab.study.contrast import Contrast, plot_anchor
from ...lab.study.findings import Findings
from ...lab.study.variant import VariantFindings
from ...view import explorer, plots, words
from ...view.blocks import Block, Cell, Figure, Gallery, Headline, Markup, Section, Table
from ...view.overlay import Curve, overlay
from ..wording import TYPICAL, leak_claim, null_sentence
from . import located

Contrasts = dict[str, Contrast[TvlaResult]]

INTRODUCTIONS = {
    "power": "Traces of one fixed plaintext and of random ones are compared by Welch's t at every "
    "sample (first-order TVLA). Loading a plaintext and storing a ciphertext always differ between "
    "the classes, so where rounds are marked the verdict is about the inner ones. Constant time is "
    "no defence here: unmasked code moves the secret values themselves over the buses.",
    "em": "First-order TVLA, fixed against random, on the signal of a probe above the chip.",
}
_MASKED = " For a variant that claims masking, the verdict covers the whole trace."
_MODELS = {
    "power": "Simulated power rests on the leakage model “{}”, and so does any ranking of it.",
    "em": "This EM signal is a model, and no measurement: the switching of the leakage model “{}”, "
    "weighted by nearness to three assumed sources, with ringing and jitter. Traces are aligned "
    "before they are tested.",
}


def section(findings: Findings, channel: str) -> Section:
    contrasts: Contrasts = {v.name: v.on(channel) for v in findings.featured}
    modelled = findings.simulated and channel == "em"
    origin = "simulated, EM model" if modelled else findings.origin
    curves = Gallery(
        "t against time",
        f"{TYPICAL} Grey samples are not judged.",
        tuple(_figure(variant, channel, origin) for variant in findings.featured),
    )
    blocks: list[Block] = [_table(contrasts, channel), *_overlay(findings, channel, origin), curves]
    introduction = INTRODUCTIONS[channel]
    if any("masked" in v.claims for v in findings.featured):
        introduction += _MASKED
    if findings.simulated:
        introduction += f" {_MODELS[channel].format(findings.leakage)}"
    title = findings.channel_title(channel)
    return Section(title, introduction, blocks, _headline(contrasts, channel))


def _figure(variant: VariantFindings, channel: str, origin: str) -> Figure:
    run = variant.on(channel).typical
    anchor, link = plot_anchor(variant.name, channel), located.link(variant, channel)
    return plots.panel(variant.name, origin, _sentence(run), run.plot, anchor=anchor, link=link)


def _overlay(findings: Findings, channel: str, origin: str) -> list[Markup]:
    """At first it shows one variant for each kind of claim."""
    kinds = {variant.claims: variant.name for variant in reversed(findings.featured)}
    curves = []
    for variant in findings.featured:
        run, view = variant.on(channel).typical, variant.view_of(channel)
        spans = round_spans(run.description).items()
        if rounds := {n: span for n, span in spans if overlap(span, run.window) == span}:
            where, shown = view and explorer.anchor(view), variant.name in kinds.values()
            curves.append(Curve(variant.name, run.t, run.threshold, rounds, where or None, shown))
    return [overlay(curves, f"overlay-{channel}", origin)] if curves else []


def _table(contrasts: Contrasts, channel: str) -> Table:
    first = max(contrasts.values(), key=lambda contrast: contrast.null.traces)
    columns = (
        Cell("Variant"),
        Cell("Fixed against random", f"{first.null.traces:,} traces at {first.profile}"),
        Cell("Leaking samples", "of those judged"),
        Cell("Traces to detection"),
        Cell("Random against random", "null test"),
    )
    rows = tuple(
        (
            Cell(name, tone="code"),
            verdict_cell(contrast.runs).to(plot_anchor(name, channel)),
            Cell(_leaking_share(contrast.typical), contrast.typical.scope),
            count_cell(traces_to_detection(contrast.runs), contrast.null.traces, "not detected"),
            verdict_cell([contrast.null]),
        )
        for name, contrast in contrasts.items()
    )
    notes = (f"{name}: {note}" for name, c in contrasts.items() for note in c.typical.notes)
    remarks = [f"No verdict is given before each class holds {FEWEST_TRACES} traces.", *notes]
    return Table(columns, rows, " ".join(remarks))


def _headline(contrasts: Contrasts, channel: str) -> Headline:
    sentences = [null_sentence({name: [c.null] for name, c in contrasts.items()})]
    if quiet := [name for name, c in contrasts.items() if c.verdict == "no leak detected"]:
        traces = min(contrasts[name].null.traces for name in quiet)
        sentences.insert(0, f"None shows for {words.group(quiet)} in {traces:,} traces.")
    counts = (traces_to_detection(contrast.runs).median for contrast in contrasts.values())
    if seen := sorted(count for count in counts if math.isfinite(count)):
        needed = words.span(f"{seen[0]:,}", f"{seen[-1]:,}")
        sentences.insert(0, f"A leak takes {needed} traces to see.")
    runs = [contrast.runs for contrast in contrasts.values()]
    return Headline(leak_claim(runs, words.CHANNEL_WORDS[channel]), " ".join(sentences))


def _leaking_share(result: TvlaResult) -> str:
    share = result.leaking_samples / (result.judged.stop - result.judged.start)
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"


def _sentence(result: TvlaResult) -> str:
    largest = words.statistic(result.max_t)
    if result.verdict != "leak":
        return (
            f"In {result.scope}, |t| reaches {largest} against a threshold of "
            f"{result.threshold:.1f} after {result.traces:,} traces: {result.verdict}."
        )
    return (
        f"After {result.traces:,} traces, {_leaking_share(result)} of the samples in "
        f"{result.scope} pass the threshold of {result.threshold:.1f}. The peak, |t| {largest}, "
        f"is at {place_of(result.peak, result.description)}."
    )
