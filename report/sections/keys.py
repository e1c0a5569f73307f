"""Does the leak give the key away?"""

import math
from typing import Any

import numpy as np

from ...lab.experiments.attack import Attack
from ...lab.study.contrast import Contrast, plot_anchor
from ...lab.study.findings import Findings
from ...lab.study.variant import VariantFindings
from ...view import plots, words
from ...view.blocks import Block, Cell, Gallery, Headline, Section, Table

INTRODUCTION = (
    "Attacks on random plaintexts. A key counts as recovered only if it encrypts a recorded "
    "plaintext to its ciphertext, and “not recovered” is a result for this number of traces. A "
    "better attack than these may need fewer."
)
_PROFILES = (
    "The profiled attack first learns the leakage from {:,} traces under other keys, which it "
    "knows. On masked code it also knows those traces' masks, and joins two samples: first-order "
    "masking does not claim to withstand that. It then meets the same keys and traces as CPA."
)
_BANDS = "Lines are medians over the key bytes, and bands their ranges."


def section(findings: Findings) -> Section | None:
    timed = {v.name: v.timing_attack for v in findings.featured if v.timing_attack}
    blocks: list[Block] = []
    if findings.attacked_channels:
        blocks += [_table(findings), *_profiled_table(findings), _convergence(findings)]
    if timed:
        blocks.append(_from_cycles(findings, timed))
    if not blocks:
        return None
    return Section("Key recovery", INTRODUCTION, tuple(blocks), _headline(findings, timed))


def _table(findings: Findings) -> Table:
    columns = [Cell("Variant"), Cell("Model")]
    for channel in findings.attacked_channels:
        word = words.CHANNEL_WORDS[channel]
        traces = findings.most_attack_traces(channel)
        columns += [
            Cell(
                findings.channel_title(channel),
                f"keys, in {traces:,} traces each",
            ),
            Cell("Traces to the key", f"in {word}, every byte right"),
        ]
    rows = tuple(_row(variant, findings.attacked_channels) for variant in findings.featured)
    note = (
        "CPA takes one key byte at a time, with the model that suits each variant. Counts are "
        "rounded up to a checkpoint: 10, 15, 20, 30, 50, 70, 100 and so on."
    )
    note += " For EM and for masked code they are 30, 100, 300 and so on."
    return Table(tuple(columns), rows, note, "Correlation analysis (CPA)")


def _profiled_table(findings: Findings) -> list[Table]:
    pairs = [(v, test) for v in findings.featured for test in v.contrasts if test.profiled]
    if not pairs:
        return []
    columns = (
        *(Cell("Variant"), Cell("Model"), Cell("Keys recovered", "from power")),
        *(Cell("Traces to the key", "profiled"), Cell("Traces to the key", "by CPA")),
    )
    rows = (
        (
            variant.name_cell(),
            Cell(test.profiled[0].model.removeprefix("profiled "), test.by_profile.attack_name),
            *_outcome(test.by_profile),
            test.key_cell(),
        )
        for variant, test in pairs
    )
    learnt = max(test.profiled[0].details["profile"]["traces"] for _, test in pairs)
    return [Table(columns, rows, _PROFILES.format(learnt), "The profiled attack, beside CPA")]


def _row(variant: VariantFindings, channels: tuple[str, ...]) -> tuple[Cell, ...]:
    attack = variant.on(channels[0]).typical_attack
    cells = (cell for channel in channels for cell in _outcome(variant.on(channel)))
    return variant.name_cell(), Cell(attack.model, attack.window or ""), *cells


def _outcome(contrast: Contrast[Any]) -> tuple[Cell, Cell]:
    count, typical = contrast.keys_recovered, contrast.typical_attack
    right = (
        "" if typical.confirmed else f"{typical.correct_bytes} of {typical.key_bytes} bytes right"
    )
    keys = Cell(f"{count} of {len(contrast.attacks)}", right, "alarm" if count else "plain")
    return keys, contrast.key_cell()


def _convergence(findings: Findings) -> Gallery:
    channel = findings.attacked_channels[0]
    figures = []
    for variant in findings.featured:
        attack = variant.on(channel).at_strongest.typical_attack
        sentence, anchor = (
            _sentence(attack, "traces"),
            plot_anchor(variant.name, channel, attack=True),
        )
        figures.append(
            plots.panel(variant.name, findings.origin, sentence, attack.plot, anchor=anchor)
        )
    which = "the stronger attack" if findings.has_profiles else "CPA"
    return Gallery(
        f"Convergence of {which} on {words.CHANNEL_WORDS[channel]}",
        f"For each variant, the key with the median cost. {_BANDS} The key is found where every "
        "right guess has risen above its best rival.",
        figures,
    )


def _from_cycles(findings: Findings, attacks: dict[str, Attack]) -> Gallery:
    return Gallery(
        "The key from cycle counts alone",
        f"The attack sees ciphertexts and times at {findings.featured[0].timing.profile}, and no "
        "trace. Two last-round look-ups that fall in one cache line save a miss, and a right guess "
        f"at two key bytes says in which calls they did. {_BANDS}",
        tuple(
            plots.panel(name, findings.origin, _sentence(attack, "timings"), attack.plot)
            for name, attack in attacks.items()
        ),
    )


def _headline(findings: Findings, timed: dict[str, Attack]) -> Headline:
    sentences = _trace_sentences(findings) if findings.attacked_channels else []
    if timed:
        sentences.append(_timed_sentence(timed))
    attacked = [v for v in findings.featured if findings.attacked_channels or v.name in timed]
    losses = sum(
        any(c.at_strongest.keys_recovered for c in v.contrasts)
        or (v.name in timed and timed[v.name].confirmed)
        for v in attacked
    )
    claim = words.share(losses, len(attacked), "gives up", "give up")
    return Headline(f"{claim} the whole key", " ".join(sentences))


def _timed_sentence(attacks: dict[str, Attack]) -> str:
    fallen = [f"{name} in {a.traces_to_key:,} calls" for name, a in attacks.items() if a.confirmed]
    standing = [name for name, attack in attacks.items() if not attack.confirmed]
    if not fallen:
        return f"Cycle counts alone do not break {' or '.join(standing)}."
    but = f", but not {' or '.join(standing)}" if standing else ""
    return f"Cycle counts alone break {words.listing(fallen)}{but}."


def _trace_sentences(findings: Findings) -> list[str]:
    """The stronger attack leads, and CPA follows where it is the weaker."""
    channel = findings.attacked_channels[0]
    tests = {v.name: v.on(channel).at_strongest for v in findings.featured}
    costs = {name: test.traces_to_key.median for name, test in tests.items()}
    paired = [n for n, t in tests.items() if "second" in t.attack_name and math.isfinite(costs[n])]
    sentences = []
    if fallen := [c for name, c in costs.items() if math.isfinite(c) and name not in paired]:
        which = "The stronger attack" if findings.has_profiles else "CPA"
        sentences.append(
            f"{which} takes {words.extent(fallen)} {words.CHANNEL_WORDS[channel]} traces"
        )
        by_cpa = [v.on(channel).traces_to_key.median for v in findings.featured]
        if findings.has_profiles and (counts := [*filter(math.isfinite, by_cpa)]):
            sentences[0] += f", and CPA, where it succeeds, {words.extent(counts)}"
        sentences[0] += "."
    if paired:
        needed = words.extent(costs[name] for name in paired)
        sentences.append(f"At second order, {words.agreeing(paired, 'takes', 'take')} {needed}.")
    standing: dict[int, list[str]] = {}
    for variant in findings.featured:
        if math.isinf(costs[variant.name]):
            standing.setdefault(variant.on(channel).attacks[0].traces, []).append(variant.name)
    sentences += [
        f"For {words.group(names)}, the median key is not recovered in {traces:,} traces."
        for traces, names in standing.items()
    ]
    return sentences


def _sentence(attack: Attack, unit: str) -> str:
    opening = f"With the {attack.model} model"
    if attack.traces_to_key is not None:
        right, rival = (float(np.median(scores[-1])) for scores in (attack.right, attack.rival))
        return (
            f"{opening}, the whole {8 * attack.key_bytes}-bit key is right from "
            f"{attack.traces_to_key:,} {unit} on. At {attack.traces:,}, the right guesses score "
            f"{_score(right)} and their best rivals {_score(rival)}."
        )
    failure = f"{opening}, the key is not recovered in {attack.traces:,} {unit}"
    if attack.blind:
        return f"{failure}: they never vary, so no guess is better than another."
    return (
        f"{failure}: {attack.correct_bytes} of {attack.key_bytes} bytes are right, and the key's "
        f"rank is about 2^{attack.key_rank_log2:.0f}."
    )


def _score(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 10 else f"{value:,.0f}"
