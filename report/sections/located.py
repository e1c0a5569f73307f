"""Which instructions leak?"""

from collections.abc import Sequence

from ...lab.study.findings import Findings
from ...lab.study.variant import VariantFindings
from ...view import explorer, words
from ...view.blocks import Block, Cell, Heading, Link, Listing, Markup, Points, Section, Table
from ...view.explorer import View

_INTRODUCTION = (
    "Timing leaks are found by following the key and the data through every instruction, with no "
    "statistics. So a lookup is listed even where the chip's timing hides it. In power and EM, the "
    "curves are those drawn above, and each sample over the threshold is traced to the bus or "
    "register that causes it in the leakage model."
)
_LISTED = 3  # lines of each view, where there is no explorer


def section(findings: Findings) -> Section | None:
    variants = findings.featured
    if not any(variant.located or variant.unlocated for variant in variants):
        return None
    table = Table(
        ("Variant", *map(findings.channel_title, findings.channels)),
        ((v.name_cell(), *(_cell(v.view_of(c)) for c in findings.channels)) for v in variants),
        "Each cell has the line behind the verdict, and opens it in the explorer.",
    )
    blocks: list[Block] = [table]
    if views := [view for variant in variants for view in variant.located]:
        blocks.append(explorer_of(views))
    for variant in variants:
        for view in variant.unlocated:
            title = f"Left out: {variant.name}, {words.CHANNEL_WORDS[view['channel']]}"
            why = f"Reason: {view['left_out']}. This command locates its leaks alone."
            heading = Heading(title, why, explorer.anchor({**view, "variant": variant.name}))
            blocks += [heading, Listing([f"{view['command']} -o leaks.html"])]
    return Section("Where it leaks", _INTRODUCTION, blocks)


def explorer_of(views: Sequence[View]) -> Markup:
    lists = [
        Points(explorer.title(view), (view["summary"], *_sentences(view), *view["notes"]))
        for view in views
        if view["leading"]
    ]
    return Markup(explorer.explorer(views), lists)


def link(variant: VariantFindings, channel: str) -> Link | None:
    """From a plot to the instruction behind its verdict."""
    if any(view["channel"] == channel for view in variant.unlocated):
        anchor = explorer.anchor({"variant": variant.name, "channel": channel})
        return Link("The command that locates it", anchor)
    if (view := variant.view_of(channel)) is None:
        return None
    text = "No secret decides its path" if channel == "cycles" else "Zoom in"
    if view["leading"]:
        first = view["leading"][0]
        text = f"{_line(first)}: {first['instruction']}"
    return Link(f"{text} →", explorer.anchor(view))


def _sentences(view: View) -> list[str]:
    return [explorer.sentence(finding) for finding in view["leading"][:_LISTED]]


def _line(finding: View) -> str:
    return str(finding["source"]).rpartition("/")[2]


def _cell(view: View | None) -> Cell:
    if view is None:
        return Cell("left out")
    if not view["leading"]:
        return Cell("none found", tone="clear").to(explorer.anchor(view))
    first = view["leading"][0]
    count = f"{words.counted(view['instructions'], 'instruction')} in all"
    cause = first["cause"] + ", outside the judged rounds" * (first.get("judged") is False)
    return Cell(_line(first), f"{cause}; {count}").to(explorer.anchor(view))
