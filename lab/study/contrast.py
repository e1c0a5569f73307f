"""What a study found of one variant on one channel."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from ...analysis import TimingResult, TvlaResult
from ...view.blocks import Cell
from ...view.words import CHANNEL_WORDS
from ..experiments.attack import Attack, key_cost, strongest
from ..runs import Spread, count_cell, summary, typical, verdict

Outcome = TypeVar("Outcome", TimingResult, TvlaResult)
UNMASKED = "masks set to zero"  # the control that shows a masked variant's test could fail


def plot_anchor(variant: str, channel: str, *, attack: bool = False) -> str:
    """Of a figure in the report."""
    return f"{'key' if attack else 't'}-{quote(variant, safe='')}-{CHANNEL_WORDS[channel].lower()}"


@dataclass(frozen=True)
class Contrast(Generic[Outcome]):
    """One leakage test of one variant, and the attacks through the same channel.

    Attributes:
        channel, profile: What was measured, and at which flash profile.
        runs: Fixed against random, once for each fixed input.
        null: Random against random.
        controls: By what was changed, the runs that explain a timing leak or vouch for a pass.
        attacks: CPA, one for each key.
        profiled: The profiled attack on the same keys, if there was one.

    Example:
        >>> findings.variants[0].on("power").traces_to_key.median  # doctest: +SKIP
        20
    """

    channel: str
    profile: str
    runs: tuple[Outcome, ...]
    null: Outcome
    controls: Mapping[str, tuple[Outcome, ...]] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    profiled: tuple[Attack, ...] = ()

    @property
    def verdict(self) -> str:
        return verdict(self.runs)

    @property
    def typical(self) -> Outcome:
        """The run with the median t, or the nearest one that has the verdict of them all."""
        return typical(self.runs)

    @property
    def by_profile(self) -> "Contrast[Outcome]":
        """With the profiled attack in the place of CPA, for all that speaks of attacks below."""
        return dataclasses.replace(self, attacks=self.profiled, profiled=())

    @property
    def at_strongest(self) -> "Contrast[Outcome]":
        """Likewise, with whichever of the two is stronger."""
        is_profiled = self.profiled and strongest(self.attacks, self.profiled) is self.profiled
        return self.by_profile if is_profiled else self

    @property
    def attack_name(self) -> str:
        details = self.attacks[0].details
        if "profile" not in details:
            return "CPA"
        return "profiled at second order" if details["order"] == 2 else "profiled"

    @property
    def attack_budget(self) -> int:
        """A profiled attack stops short of it once the key holds."""
        return max(attack.traces for attack in self.attacks)

    @property
    def traces_to_key(self) -> Spread:
        return key_cost(self.attacks)

    @property
    def keys_recovered(self) -> int:
        return sum(attack.confirmed for attack in self.attacks)

    @property
    def typical_attack(self) -> Attack:
        ordered = sorted(
            self.attacks, key=lambda a: (a.traces_to_key or math.inf, -a.correct_bytes)
        )
        return ordered[len(ordered) // 2]

    def key_cell(self) -> Cell:
        return count_cell(self.traces_to_key, self.attack_budget)

    def summary(self) -> dict[str, Any]:
        return {
            **summary(self.runs),
            "flash": self.profile,
            "null": self.null.verdict,
            "controls": {name: summary(runs) for name, runs in self.controls.items()},
        }

    def attack_summary(self) -> dict[str, Any]:
        return {
            "model": self.attacks[0].model,
            "traces": self.attack_budget,
            "keys": len(self.attacks),
            "keys_recovered": self.keys_recovered,
            "traces_to_key": self.traces_to_key.to_json(infinity=None),
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "channel": self.channel,
            "flash": self.profile,
            "runs": [run.to_json() for run in self.runs],
            "null": self.null.to_json(),
            "controls": {
                name: [run.to_json() for run in runs] for name, runs in self.controls.items()
            },
            "attacks": [dict(attack.details) for attack in self.attacks],
            "profiled": [dict(attack.details) for attack in self.profiled],
            "provenance": dict(self.typical.description.provenance),
        }


def cycles_of(timing: Contrast[TimingResult]) -> Spread:
    """A call's median on random inputs, and the extremes of all runs at the same settings."""
    counts = [int(run.cycles[end]) for run in (*timing.runs, timing.null) for end in (0, -1)]
    return Spread(round(timing.null.median), min(counts), max(counts))
