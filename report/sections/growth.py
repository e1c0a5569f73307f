"""How soon does each leak show?"""

import math
from functools import partial
from typing import Any

from ...lab.runs import Runs, traces_to_detection
from ...lab.study.contrast import Contrast
from ...lab.study.findings import Findings
from ...view import plots, words
from ...view.blocks import Figure, Gallery, Section
from .. import comparisons

INTRODUCTION = (
    "A real difference between the classes makes t grow with the square root of the number of "
    "traces; chance does not. Traces to detection is the first checkpoint after which the "
    "threshold stays exceeded."
)


def section(findings: Findings) -> Section:
    gallery = Gallery(
        "t against the number of traces",
        "Lines are medians over the fixed inputs, and bands their ranges. The null line is the "
        "highest of all random-against-random tests.",
        tuple(
            _figure(
                findings.channel_title(channel),
                findings.origin,
                {v.name: v.on(channel) for v in findings.featured},
            )
            for channel in findings.channels
        ),
    )
    return Section("Detection", INTRODUCTION, (gallery,))


def _figure(title: str, origin: str, contrasts: dict[str, Contrast[Any]]) -> Figure:
    runs: dict[str, Runs] = {name: contrast.runs for name, contrast in contrasts.items()}
    nulls = [contrast.null for contrast in contrasts.values()]
    plot = partial(comparisons.growth, runs, nulls)
    legend = 0.18 * -(-(len(runs) + 2) // 3)  # inches, in three columns
    margins = {**plots.SHORT_LEGEND, "bottom": 0.18 + legend / plots.PANEL_HEIGHT}
    return plots.panel(title, origin, _sentence(runs), plot, margins, 2.9 + legend)


def _sentence(runs_by_name: dict[str, Runs]) -> str:
    """Who crosses the threshold when."""
    by_count: dict[float, list[str]] = {}
    for name, runs in runs_by_name.items():
        by_count.setdefault(traces_to_detection(runs).median, []).append(name)
    unseen = by_count.pop(math.inf, [])
    sentences = []
    if by_count:
        crossings = (
            f"{count:,} traces for {words.group(by_count[count])}" for count in sorted(by_count)
        )
        sentences.append(f"The median run stays above the threshold from {'; '.join(crossings)}.")
    if unseen:
        sentences.append(f"It detects nothing for {words.group(unseen)}.")
    return " ".join(sentences)
