"""What was run, and what the results can be trusted for."""

import math
from collections.abc import Iterator
from typing import Any

from ...analysis.verdicts import OUR_RULE, Rule
from ...lab.study.contrast import Contrast
from ...lab.study.findings import Findings
from ...lab.study.variant import Build
from ...view.blocks import Block, Facts, Listing, Points, Section, in_words
from ...view.words import CHANNEL_TITLES

READING = (
    "A verdict is “leak”, “no leak detected” or “inconclusive”. None of them means secure: more "
    "traces, another input or another channel may show what these did not.",
    "The customary threshold is 4.5. Verdicts use a higher one where many samples or tests are "
    "examined, so that a run without a leak raises a false alarm once in 100,000. A variant leaks "
    "if any of its fixed inputs does.",
    "The size of t depends on the luck of the fixed input and on the number of traces. It measures "
    "certainty that there is a leak, not how easily the key falls.",
)
SIMULATED = (
    "The simulated chip runs the same image that a board would be given. Its timing follows "
    "documented pipeline and flash rules; its power is a weighted count of bits that switch. "
    "Counts of traces compare variants with one another, and predict no real bench."
)


def section(findings: Findings) -> Section:
    first = max(findings.featured, key=lambda v: v.trace_limit or math.inf)
    board = first.contrasts[0].null.description.provenance.get("board", findings.study["board"])
    run = (
        ("Board", f"{board} ({findings.origin})"),
        *([("Leakage model", findings.leakage)] if findings.leakage else []),
        *((str(build), _firmware(findings, build)) for build in findings.builds),
        *(fact for contrast in first.contrasts for fact in _facts(contrast)),
        (
            "Seed",
            f"{findings.study['seed']}, from which every key, input and simulated noise is drawn",
        ),
        ("Software", in_words(findings.software)),
    )
    reading: tuple[str, ...] = (*READING, SIMULATED) if findings.simulated else READING
    if (rule := Rule(**findings.study.get("rule", {}))) != OUR_RULE:
        stated = f"This study has a rule of its own: {rule}."
        reading = (
            reading[0],
            f"{stated} A variant leaks if any of its fixed inputs does.",
            *reading[2:],
        )
    blocks: list[Block] = [Facts("This run", run), Points("How to read it", reading)]
    if not findings.command:
        return Section("Provenance", "", blocks)
    words = "With the same sources and software, this command makes the report again."
    return Section("Provenance", words, [Listing(findings.command), *blocks])


def _firmware(findings: Findings, build: Build) -> str:
    images = dict.fromkeys(v.firmware_sha256 for v in findings.variants if v.build == build)
    made = f"Version {build.version}, with {build.flags}" if build.flags else build.version
    return f"{made}. Firmware SHA-256: {', '.join(images)}"


def _facts(contrast: Contrast[Any]) -> Iterator[tuple[str, str]]:
    title, provenance = CHANNEL_TITLES[contrast.channel], contrast.null.description.provenance
    unit = "calls" if contrast.channel == "cycles" else "traces"
    taken = f"{contrast.null.traces:,} {unit} for each of {len(contrast.runs)} fixed inputs"
    if keys := len(contrast.attacks):
        attacked = "one key" if keys == 1 else f"each of {keys} keys"
        taken += f", and {contrast.attacks[0].traces:,} for CPA on {attacked}"
    if "cache" in provenance:
        taken += f"; {provenance['cache']} caches"
    yield f"{title} at {contrast.profile}", taken
    for name in ("scope", "signal", "probe", "preprocessing"):
        if name in provenance:
            yield f"{title}: {name}", in_words(provenance[name])
