"""Attacks on one key, with random texts."""

from dataclasses import dataclass
from importlib.metadata import version

import numpy as np

from ... import analysis
from ...analysis import AttackResult, CrossCheck
from ...analysis.engines.libraries import installed
from ...analysis.stream import LADDER, loaded
from . import durations
from .attack import Attack
from .experiment import OnTraces, steadied

_CROSS_CHECKED_SAMPLES = 40
# CPA reads so wide a window in several passes, each of which would capture every trace again.
_WIDE_WINDOW = 20_000
_MOST_HELD_SAMPLES = 100_000_000


@dataclass(frozen=True)
class FullRecovery(OnTraces[AttackResult]):
    """CPA on traces, or the cache attack on cycle counts, with every guess's score."""

    model: str | None = None  # by default the variant's own
    counts_traces: bool = True  # whether to find how many the key takes, which costs time

    def run(self) -> AttackResult:
        if self.setup.channel == "cycles":
            timings = self.campaign(inputs="random")
            if self.model != durations.MODEL:
                return analysis.timing_attack(timings)
            return analysis.cpa(durations.as_samples(timings), model=durations.inversion_model())
        # Only what the attack reads, since a scope would take several passes over the rest.
        campaign = self.campaign(inputs="random", window=self.setup.subject().attack_window)
        # A checkpoint scores every guess at every sample, and EM has four times the samples.
        # Masked code has as many, and CPA seldom gets anywhere on it.
        is_long = self.setup.channel == "em" or "masked" in campaign.description.claims
        ladder = LADDER[3::3] if is_long else LADDER
        checkpoints = self.counts_traces and ladder
        width = campaign.description.samples
        holds = _WIDE_WINDOW < width <= _MOST_HELD_SAMPLES // len(campaign)
        source = loaded(campaign) if holds else campaign
        return analysis.cpa(steadied(source), model=self.model, checkpoints=checkpoints)


@dataclass(frozen=True)
class KeyRecovery(OnTraces[Attack]):
    """The same, keeping only what a report needs."""

    purpose: str | None = "attack"
    model: str | None = None

    def run(self) -> Attack:
        return Attack.of(FullRecovery(**vars(self)).run())


@dataclass(frozen=True)
class EngineCheck(OnTraces[CrossCheck]):
    """Around the sample that says most about key byte 0, so that there is a signal to agree on."""

    loads_libraries = True

    def surroundings(self) -> object:
        return {name: version(name) for name in filter(installed, analysis.ENGINES[1:])}

    def run(self) -> CrossCheck:
        source = steadied(self.campaign())
        scout = analysis.cpa(source, key_bytes=[0], checkpoints=False)
        assert scout.peaks is not None
        assert scout.correlations is not None
        peak = int(scout.peaks[0, np.abs(scout.correlations[0]).argmax()])
        start = max(0, peak - _CROSS_CHECKED_SAMPLES // 2)
        stop = min(start + _CROSS_CHECKED_SAMPLES, source.description.samples)
        return analysis.cross_check(source, slice(start, stop), key_bytes=[0])
