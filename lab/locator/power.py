"""Power and EM: test the traces, line them up with a simulated run, and blame each peak."""

import numpy as np
from numpy.typing import NDArray

from ...analysis import TvlaResult
from ...analysis.quality import is_aligned
from ...capture import Probe
from ...capture.link import as_board_error
from ...capture.simulated import DEFAULT_LEAKAGE, board_of, simulated_scope
from ...capture.subjects.subject import Subject
from ...datasets import Description, TraceSource, resolve_window
from ...simulator import LeakageModel
from ..experiments.experiment import steadied
from .alignment import FEWEST_CYCLES, Alignment, align, as_simulated
from .blame import Blame
from .evidence import Evidence, gather
from .findings import TIMING, UNEXPLAINED
from .power_result import LocatedPower
from .replay import Replay

_MOST_SAMPLES = 250_000  # a thousand traces of them are held in memory
_MOST_JITTER = 16  # cycles either way
_SURELY_AS_SIMULATED = 0.98  # correlation with the mean trace that the simulator predicts


def trace_peaks(
    source: TraceSource,
    subject: Subject,
    *,
    is_fresh: bool,
    window: str | slice | None = None,
    key: bytes | None = None,
    samples_per_cycle: float | None = None,
    leakage: LeakageModel | None = None,
    test: TvlaResult | None = None,
) -> LocatedPower:
    """Traces that are fresh from a campaign are known to be as their description says.

    Given a `test` of the whole traces, its peaks are located, and `source` has the first of them.
    """
    about = source.description
    rate = samples_per_cycle or about.samples_per_cycle
    if rate is None:
        raise ValueError(
            "these traces do not say how many samples a cycle has; give the sampling rate over "
            "the clock's with --samples-per-cycle"
        )
    if about.inputs in ("random", "random-key", "all-random"):
        raise ValueError(f"{about.inputs} inputs have no fixed class; choose fixed-vs-random")
    jitter = simulated_scope(about).get("jitter", 0)
    if test or (jitter and about.samples >= FEWEST_CYCLES * rate):
        source = steadied(source)
        about = source.description
    asked = resolve_window(window, about)
    is_cut = asked.stop - asked.start > _MOST_SAMPLES
    if is_cut and test:
        raise ValueError(f"its traces have more than {_MOST_SAMPLES:,} samples")
    if is_cut:
        window = slice(asked.start, asked.start + _MOST_SAMPLES)
    evidence = gather(source, subject, window, key, test)
    columns = np.arange(evidence.test.window.start, evidence.test.window.stop)
    with as_board_error():
        label = leakage.label if leakage else about.leakage or DEFAULT_LEAKAGE
        leakage = leakage if leakage and not simulated_scope(about) else _model(about)
        delay = max((term.delay for term in leakage.terms), default=0)
        replay = Replay(subject, evidence, leakage)
        alignment = _line_up(evidence, columns, replay, rate, is_fresh)
        first, last = alignment.place(columns[[0, -1]])[0].tolist()
        reach = len(alignment.pulse)
        terms = replay.terms(range(max(0, first - reach - delay), min(last + reach, replay.cycles)))
    masked = "masked" in subject.claims
    blame = Blame(terms, replay.code_map, subject.places(), masked=masked)
    blamed = blame.samples(evidence, alignment)
    findings = blame.findings(blamed)
    causes = {finding.cause for finding in findings}
    notes = [
        is_cut
        and f"Only the first {_MOST_SAMPLES:,} samples were examined; --window takes others.",
        TIMING in causes
        and "Traces fall out of step, which moves samples by itself. `rijnlab locate` without "
        "--channel names the instructions that cause it.",
        UNEXPLAINED in causes
        and "Some peaks have no cause in the power model. They are put at the instruction that "
        "ran in their cycle.",
        jitter > 0
        and not is_aligned(about)
        and "The simulated trigger jitters, which lowers every peak; --jitter 0 stops that.",
        about.provenance.get("firmware_sha256") != subject.provenance()["firmware_sha256"]
        and "The traces do not record this firmware; only their alignment says that it fits.",
        alignment.correlation is not None
        and findings
        and f"Components are named by the leakage model {label}, which "
        "may lack some that this chip has.",
    ]
    return LocatedPower(
        channel=about.channel,
        findings=findings,
        blamed=blamed,
        hidden=tuple(f for f in blame.hidden(findings) if first <= f.peaks[0].cycle <= last),
        notes=tuple(note for note in notes if isinstance(note, str)),
        test=evidence.test,
        alignment=alignment,
        code_map=replay.code_map,
        replayed=terms.traces,
        _subject=subject,
    )


def _line_up(
    evidence: Evidence, columns: NDArray[np.intp], replay: Replay, rate: float, is_fresh: bool
) -> Alignment:
    about = evidence.test.description
    scope = simulated_scope(about)
    known = None
    has_its_rate = rate == scope.get("samples_per_cycle")
    if has_its_rate and not is_aligned(about):
        if scope["jitter"] > _MOST_JITTER * rate:
            raise ValueError(f"jitter of over {_MOST_JITTER} cycles blurs every peak; give less")
        known = as_simulated(_model(about).pulse, int(rate), -about.first_sample, scope["jitter"])
        if is_fresh:
            return known
    activity = replay.activity()
    if known and _predicts(known, evidence, columns, activity):
        return known
    fits_rate = not (is_fresh and has_its_rate)
    return align(evidence.mean, columns, activity, rate, -about.first_sample, fits_rate=fits_rate)


def _model(about: Description) -> LeakageModel:
    """As the simulated scope saw the chip. Nothing is known of what a real probe favours."""
    scope, probe = simulated_scope(about), None
    if scope and about.channel == "em":
        probe = Probe(position=about.provenance.get("probe", {}).get("position_mm"))
    return board_of(about).model(probe, 1).in_effect


def _predicts(
    known: Alignment, evidence: Evidence, columns: NDArray[np.intp], activity: NDArray[np.float64]
) -> bool:
    """Whether a stored set is still as the simulator made it: not moved, filtered or scaled."""
    rate = int(known.samples_per_cycle)
    expected, seen = (
        values[rate:] - values[:-rate]
        for values in (known.response(activity, columns), evidence.mean)
    )
    return bool(
        ((seen - expected) ** 2).sum() <= 2 * (1 - _SURELY_AS_SIMULATED) * (expected @ expected)
    )
