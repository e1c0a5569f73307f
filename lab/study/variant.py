"""What a study found of one variant in one build."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...analysis import CrossCheck, TimingResult
from ...capture.subjects.function.call import AS_BUILT
from ...view import explorer
from ...view.blocks import Cell
from ..experiments.attack import Attack
from ..runs import Spread, verdict_cell
from .contrast import Contrast, cycles_of, plot_anchor


class Build(NamedTuple):
    """How the firmware was compiled.

    Attributes:
        compiler, version: Such as gcc and 12.2.1.
        opt: The optimisation level.
        flags: All that it was given, in one line.

    Example:
        >>> print(Build("gcc", "12.2.1", "O2", "-O2"))
        gcc -O2
    """

    compiler: str
    version: str
    opt: str
    flags: str

    def __str__(self) -> str:
        return "as built" if self.opt == AS_BUILT else f"{self.compiler} -{self.opt}"

    def _in_full(self) -> str:
        if self.opt == AS_BUILT:
            return self.version
        return f"{self.compiler} {self.version} at -{self.opt}"


@dataclass(frozen=True)
class VariantFindings:
    """What a study found of one variant in one build.

    Attributes:
        contrasts: One for each channel, and for cycles one for each profile. `on` picks one.
        name, summary, cipher, blocks, text_bytes, claims: As in `target.Variant`.
        build, firmware_sha256, code_bytes, table_bytes: The image that was tested.
        trace_limit: Set where the study gives it fewer traces than the others.
        timing_attack, cross_check: None where they were left out.
        located: The `view()` of each result of `locate`.
        unlocated: For each channel that lacks one, why it was left out and the command for it.
        sharing_cycles: What a masked variant needs around a call, at the first profile. Simulated.

    Example:
        >>> findings.variants[0].on("cycles", "5ws").verdict  # doctest: +SKIP
        'leak'
    """

    name: str
    summary: str
    cipher: str | None
    blocks: int
    text_bytes: int  # of a call
    claims: tuple[str, ...]
    build: Build
    firmware_sha256: str
    code_bytes: int
    table_bytes: int
    trace_limit: int | None = None
    contrasts: tuple[Contrast[Any], ...] = ()
    timing_attack: Attack | None = None
    cross_check: CrossCheck | None = None
    located: tuple[Mapping[str, Any], ...] = ()
    sharing_cycles: int = 0
    unlocated: tuple[Mapping[str, Any], ...] = ()

    def on(self, channel: str, profile: str | None = None) -> Contrast[Any]:
        """The test of a channel; for cycles, by default at the study's first profile."""
        for contrast in self.contrasts:
            if contrast.channel == channel and profile in (None, contrast.profile):
                return contrast
        raise ValueError(f"the study has no test of {channel}{f' at {profile}' if profile else ''}")

    def view_of(self, channel: str) -> Mapping[str, Any] | None:
        """The one of `located` that goes with the test of a channel."""
        wanted = "timing" if channel == "cycles" else channel
        return next((view for view in self.located if view["channel"] == wanted), None)

    @property
    def timing(self) -> Contrast[TimingResult]:
        return self.on("cycles")

    @property
    def cycles(self) -> Spread:
        return cycles_of(self.timing)

    def name_cell(self, detail: str = "") -> Cell:
        limit = f"at most {self.trace_limit:,} traces a run" if self.trace_limit else ""
        return Cell(self.name, "; ".join(filter(None, (detail, limit))), "code")

    def cycles_cell(self) -> Cell:
        median, low, high = self.cycles
        details = ["constant" if low == high else f"{low:,} to {high:,}"]
        if self.blocks > 1:
            details.append(f"{self.blocks} blocks")
        if self.sharing_cycles:
            details.append(f"{median + self.sharing_cycles:,} with its simulated sharing")
        return Cell(f"{median:,}", "; ".join(details))

    def verdict_cell(self, channel: str) -> Cell:
        return verdict_cell(self.on(channel).runs).to(plot_anchor(self.name, channel))

    def key_cell(self, channel: str) -> Cell:
        """Of the stronger attack."""
        test = self.on(channel).at_strongest
        cell, anchor = test.key_cell(), plot_anchor(self.name, channel, attack=True)
        name = test.attack_name * bool(self.on(channel).profiled and test.keys_recovered)
        return Cell(cell.text, "; ".join(filter(None, [cell.detail, name])), link=anchor)

    def verdicts(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            **self._identity(),
            "cipher": self.cipher,
            "blocks": self.blocks,
            "code_bytes": self.code_bytes,
            "table_bytes": self.table_bytes,
        }
        for contrast in self.contrasts:
            if contrast.channel == "cycles":
                both = {"cycles": cycles_of(contrast).to_json(), "timing": contrast.summary()}
                row.setdefault("profiles", {})[contrast.profile] = both
                row |= both if contrast is self.timing else {}
            else:
                attack = "attack" if contrast.channel == "power" else "em_attack"
                row[contrast.channel] = contrast.summary()
                row |= {attack: contrast.attack_summary()} if contrast.attacks else {}
            if contrast.profiled:
                row["profiled_attack"] = contrast.by_profile.attack_summary()
        return row

    def to_json(self) -> dict[str, Any]:
        return {
            **self._identity(),
            "compiler_version": self.build.version,
            "flags": self.build.flags,
            "firmware_sha256": self.firmware_sha256,
            "tests": [contrast.to_json() for contrast in self.contrasts],
            "timing_attack": self.timing_attack and dict(self.timing_attack.details),
            "cross_check": self.cross_check and self.cross_check.to_json(),
            "located": explorer.summary(self.located),
            "unlocated": [*map(dict, self.unlocated)],
        }

    def _identity(self) -> dict[str, str]:
        return {"variant": self.name, "compiler": self.build.compiler, "opt": self.build.opt}
