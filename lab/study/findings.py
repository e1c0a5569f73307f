"""The results of a study."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...view.blocks import Block, Cell, Note, Points, Table
from ...view.viewable import Viewable
from ...view.words import CHANNEL_TITLES, CHANNEL_WORDS, ORIGINS, origin
from .contrast import plot_anchor
from .variant import Build, VariantFindings

_MOST_UNMET = 10


class Expectation(NamedTuple):
    """A verdict that the study expects, beside the one found.

    Attributes:
        variant, compiler, opt: The build.
        channel, flash: What was measured, and at which flash profile.
        expected, found: The two verdicts.

    Example:
        >>> Expectation("mine", "gcc", "O2", "cycles", "5ws", "no leak detected", "leak").met
        False
    """

    variant: str
    compiler: str
    opt: str
    channel: str
    flash: str
    expected: str
    found: str

    @property
    def met(self) -> bool:
        return self.expected == self.found


@dataclass(frozen=True, repr=False)
class Findings(Viewable):
    """The outcome of `run_study`. It prints its verdicts, and `report.write` makes the report.

    Attributes:
        variants: Build by build.
        study: Its settings.
        software: The versions of rijnlab, NumPy and SciPy.
        expectations: Each verdict that the study expects, beside the one found.
        cached: How many results were not computed again. No report depends on it.
        command: The lines of a shell command that runs the same study.

    Example:
        >>> [expectation.variant for expectation in findings.unmet]  # doctest: +SKIP
        []
    """

    variants: tuple[VariantFindings, ...]
    study: Mapping[str, Any]
    software: Mapping[str, str]
    expectations: tuple[Expectation, ...] = ()
    cached: int = 0
    command: tuple[str, ...] = ()

    @property
    def builds(self) -> tuple[Build, ...]:
        return tuple(dict.fromkeys(variant.build for variant in self.variants))

    @property
    def featured(self) -> tuple[VariantFindings, ...]:
        """Those of the first build, which the report shows in full."""
        return tuple(v for v in self.variants if v.build == self.variants[0].build)

    @property
    def channels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(c.channel for c in self.variants[0].contrasts))

    @property
    def trace_channels(self) -> tuple[str, ...]:
        return tuple(channel for channel in self.channels if channel != "cycles")

    @property
    def attacked_channels(self) -> tuple[str, ...]:
        """The trace channels, unless the study is of functions, which are not attacked."""
        return tuple(c.channel for c in self.variants[0].contrasts if c.attacks)

    @property
    def unmet(self) -> tuple[Expectation, ...]:
        return tuple(expectation for expectation in self.expectations if not expectation.met)

    @property
    def engines_agree(self) -> bool | None:
        """None if the cross-check was skipped."""
        found = {v.cross_check.agrees for v in self.variants if v.cross_check} - {None}
        return all(found) if found else None

    @property
    def simulated(self) -> bool:
        """Anything not known to be measured counts as simulated."""
        return any(c.null.simulated is not False for v in self.variants for c in v.contrasts)

    @property
    def origin(self) -> str:
        return ORIGINS[self.simulated]

    @property
    def leakage(self) -> str | None:
        """The model behind simulated power and EM."""
        return next(filter(None, (c.null.leakage for c in self.variants[0].contrasts)), None)

    @property
    def has_profiles(self) -> bool:
        return any(test.profiled for variant in self.featured for test in variant.contrasts)

    def most_traces(self, channel: str) -> int:
        """Of a run: what every variant gets unless it has a limit of its own."""
        return max(int(variant.on(channel).null.traces) for variant in self.featured)

    def most_attack_traces(self, channel: str) -> int:
        return max(variant.on(channel).attacks[0].traces for variant in self.featured)

    def channel_title(self, channel: str) -> str:
        return "EM model" if channel == "em" and self.simulated else CHANNEL_TITLES[channel]

    def blocks(self) -> list[Block]:
        first, *others = self.builds
        notes = [f"Built with {first._in_full()}."]
        notes[0] += f" The report covers {len(self.builds)} builds." if others else ""
        if self.cached:
            notes.append(f"Results from the cache: {self.cached}. --no-cache computes them again.")
        if self.attacked_channels:
            outcome = {True: "passed", False: "FAILED: the libraries disagree", None: "skipped"}
            notes.append(f"Cross-check {outcome[self.engines_agree]}.")
        if expected := len(self.expectations):
            notes.append(f"Expected verdicts met: {expected - len(self.unmet)} of {expected}.")
        unmet = [
            f"{e.variant}, {e.compiler} -{e.opt}, {e.channel} at {e.flash}: "
            f"expected {e.expected}, found {e.found}"
            for e in self.unmet[:_MOST_UNMET]
        ]
        notes.append(f"All figures are {origin(self.simulated, self.leakage)}.")
        return [self.table(), Points("Unmet", unmet), *map(Note, notes)]

    def table(self, note: str = "") -> Table:
        """A row for each variant of the first build."""
        first, attacked = self.featured[0], self.attacked_channels[:1]
        timed = [first.timing.profile] if "cycles" in self.channels else []

        attacks = "the stronger attack" if self.has_profiles else "CPA"

        def heading(channel: str) -> Cell:
            taken = f"{self.most_traces(channel):,} {'calls' if channel == 'cycles' else 'traces'}"
            return Cell(self.channel_title(channel), f"{taken} at {first.on(channel).profile}")

        columns = (
            Cell("Variant"),
            *(Cell("Cycles", f"a call, at {profile}") for profile in timed),
            *map(heading, self.channels),
            *(Cell("Traces to the key", f"{attacks} on {CHANNEL_WORDS[c]}") for c in attacked),
        )
        rows = (
            (
                variant.name_cell(variant.summary),
                *(variant.cycles_cell().to(plot_anchor(variant.name, "cycles")) for _ in timed),
                *(variant.verdict_cell(channel) for channel in self.channels),
                *(variant.key_cell(channel) for channel in attacked),
            )
            for variant in self.featured
        )
        return Table(columns, rows, note)

    def verdicts(self) -> list[dict[str, Any]]:
        """A row for each variant in each build."""
        return [variant.verdicts() for variant in self.variants]

    def overview(self) -> dict[str, Any]:
        return {
            "simulated": self.simulated,
            "leakage": self.leakage,
            "verdicts": self.verdicts(),
            "expectations": [e._asdict() | {"met": e.met} for e in self.expectations],
            "engines_agree": self.engines_agree,
        }

    def to_json(self) -> dict[str, Any]:
        return {
            **self.overview(),
            "study": dict(self.study),
            "command": "\n".join(self.command),
            "software": dict(self.software),
            "results": [variant.to_json() for variant in self.variants],
        }
