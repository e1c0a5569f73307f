"""The profiled attack: from a profile and a source of traces to a key."""

import dataclasses
import os
import warnings
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ...datasets import Batch, Description, TraceSource
from ...datasets.parts import part_of
from ...datasets.selection import SELECTING
from .. import stream
from ..alignment.shifts import best_shifts
from ..attacks.keys import KeyLayout, Variety, Witness
from ..attacks.models import Texts
from ..attacks.result import AttackResult, Standing, advised, attack_notes
from ..quality import Quality, is_aligned
from ..sums.classes import inverse_root
from ..sums.kernels import Array, Floats
from . import decoding, fingerprints
from .result import Profile, Stage, load_profile
from .threads import serial_blas

LADDER = (1, 2, 3, 4, 5, 6, 8, *stream.LADDER)
_CHUNK = 4096  # traces; each has 256 guessed classes for each byte
_MISFIT = 3.0  # times the squared distance from the centre that the profiling traces had
_TRACES_FOR_OFFSET = 64
_TRACES_TO_ADAPT = range(16, 1000)


class _Matcher:
    """An accumulator of log-likelihoods. It keeps its first traces, to weigh all bytes together."""

    def __init__(
        self, description: Description, stage: Stage, seen: Array, outer_key: bytes | None
    ) -> None:
        self._description, self._stage, self._outer_key = description, stage, outer_key
        self.layout = KeyLayout.of(description, stage.classes.last_round)
        self.columns, self._seen = stage.window, frozenset(seen.tolist())
        self.witness, self.variety = Witness(self.layout.cipher), Variety(self.layout)
        self.quality = Quality(description)
        self.traces = self.used = self.overlap = 0
        self.history: list[Standing] = []
        attacked = len(stage.classes.text_bytes)
        self._rest = np.zeros((attacked, 256))
        self._indices: Array = np.zeros(0)
        self._first: Array = np.zeros((0, len(stage.templates.points)), np.float32)
        self._guessed: Array = np.zeros((attacked, 0, 256), np.uint8)

    def update(self, batch: Batch) -> None:
        self.witness.update(batch)
        self.traces += len(batch)
        if not len(used := stream.random_class(batch, self._description)):
            return
        samples = stream.samples_in(used, self.columns, self._description)
        texts, templates = self.layout.texts(used, self._outer_key), self._stage.templates
        self.variety.update(texts)
        self.quality.update(samples, used.cycles, used.start)
        self.used += len(used)
        hashes = fingerprints.of_traces(texts.keyed, samples).tolist()
        self.overlap += sum(each in self._seen for each in hashes)
        for start in range(0, len(used), _CHUNK):
            rows = slice(start, start + _CHUNK)
            traces = templates.standardised(samples[rows, templates.points - self.columns.start])
            guessed = self._stage.classes.guessed(Texts(*(part[rows] for part in texts)))
            self._include(used.start + start + np.arange(len(traces)), traces, guessed)

    def merge(self, other: Self) -> None:
        if other.used:
            self._rest += other._rest
            self._include(other._indices, other._first, other._guessed)
        self.witness.merge(other.witness)
        self.variety.merge(other.variety)
        self.quality.merge(other.quality)
        self.traces += other.traces
        self.used += other.used
        self.overlap += other.overlap

    @serial_blas()
    def checkpoint(self) -> None:
        templates, classes = self._stage.templates, self._stage.classes
        if classes.masked or len(classes.text_bytes) == 1 or not self.used:
            likelihoods = decoding.separately(templates, classes, self._first, self._guessed)
            likelihoods += self._rest
        else:
            likelihoods = decoding.jointly(templates, self._first, self._guessed, self._rest)
        odds = likelihoods - np.median(likelihoods, axis=1, keepdims=True)
        self.history.append(Standing(self.traces, odds, odds))

    @serial_blas()
    def misfit(self) -> float:
        """About 1 for traces like those of the profile."""
        solved = np.linalg.solve(self._stage.templates.covariance(), self._first.T)
        return float(np.median((solved * self._first.T).mean(axis=0)))

    @serial_blas()
    def _include(self, indices: Array, traces: Array, guessed: Array) -> None:
        indices = np.concatenate([self._indices, indices])
        traces = np.concatenate([self._first, traces])
        guessed = np.concatenate([self._guessed, guessed], axis=1)
        first, rest = np.split(indices.argsort(kind="stable"), [decoding.JOINT_TRACES])
        stage = self._stage
        self._rest += decoding.separately(
            stage.templates, stage.classes, traces[rest], guessed[:, rest]
        )
        self._indices, self._first, self._guessed = indices[first], traces[first], guessed[:, first]


def attack(
    source: TraceSource,
    profile: Profile | str | os.PathLike[str],
    *,
    cipher: str | None = None,
    search: int = 0,
    checkpoints: stream.Checkpoints = None,
    run: stream.Run = stream.feed,
) -> AttackResult:
    """Recover the key by matching traces to a profile of other traces.

    A guess scores its log-likelihood, less that of the median guess. The stored key serves only to
    score the attack. Traces of another length, rate, window, channel, cipher or preprocessing than
    the profile's raise `ValueError`. If the profile saw these traces or their key, it warns.
    Traces of another gain or offset are standardised anew if the attack fails, and a note says so.

    Args:
        source: Traces under one key, with their texts.
        profile: A `Profile`, or its file.
        cipher: The cipher's name. The default is the source's, or else the profile's.
        search: How many of the likeliest keys to try if the best one fails.
        checkpoints: As for `tvla`, except that by default they start from one trace.
        run: What feeds each accumulator, in place of `feed`, such as a cluster's `run`.

    Example:
        >>> from rijnlab.capture import Campaign
        >>> settings = {"channel": "power", "window": "round:1", "leakage": "assumed"}
        >>> learnt = profile(Campaign("ttable-1t", 1000, inputs="all-random", seed=1, **settings))
        >>> attack(Campaign("ttable-1t", 20, inputs="random", **settings), learnt).confirmed
        True
    """
    learnt = profile if isinstance(profile, Profile) else load_profile(profile)
    about, theirs = source.description, learnt.description
    stream.require_samples(about)
    about = dataclasses.replace(about, cipher=cipher or _cipher_of(source, theirs))
    if differences := list(_differences(theirs, about)):
        raise ValueError(f"the profile does not fit these traces: {'; '.join(differences)}")
    wanted = LADDER if checkpoints is None or checkpoints is True else checkpoints
    stops = stream.plan_checkpoints(wanted, len(source), default=True)
    offset = _offset(source, learnt._stages[0]) if is_aligned(about) else 0
    stages = [_moved(stage, offset, about) for stage in learnt._stages]
    notes = [f"The traces lie {offset:+} samples from the profile's, which was allowed for."]
    notes *= bool(offset)

    def match(stages: list[Stage]) -> tuple[_Matcher, AttackResult]:
        matchers: list[_Matcher] = []
        for stage in stages:
            outer_key = _winners(matchers[0].history[-1].scores) if matchers else None
            seen = fingerprints.NONE if matchers else learnt._seen_traces
            matchers.append(_Matcher(about, stage, seen, outer_key))
            run(matchers[-1], source, stops)
            matchers[-1].checkpoint()
        return matchers[0], _result(matchers, learnt, about)

    first, result = match(stages)
    if (misfit := first.misfit()) > _MISFIT:
        notes.append(
            f"These traces lie {misfit**0.5:.3g} times as far from the profile's mean as its own "
            "did. Check that the code, the gain and the trigger are the same."
        )
        if not result.confirmed and first.used >= _TRACES_TO_ADAPT.start:
            count = min(len(source), _TRACES_TO_ADAPT.stop)
            first, result = match([_adapted(stage, part_of(source, 0, count)) for stage in stages])
            notes.append(
                f"Each point was therefore standardised anew on the first {count:,} traces, which "
                "the counts of traces leave out."
            )
    result = advised(result.search(search) if search else result)
    warned = list(_overlaps(first, learnt, result))
    for warning in warned:
        warnings.warn(warning, stacklevel=2)
    return dataclasses.replace(result, notes=(*warned, *result.notes, *notes))


def _winners(scores: Floats) -> bytes:
    return bytes(scores.argmax(axis=1).astype(np.uint8))


def _result(matchers: list[_Matcher], learnt: Profile, about: Description) -> AttackResult:
    first = matchers[0]
    if not first.used:
        raise ValueError("none of these traces has a random text; capture --inputs random")
    history = []
    for standings in zip(*(matcher.history for matcher in matchers), strict=True):
        odds = np.vstack([standing.scores for standing in standings])
        history.append(Standing(standings[0].traces, odds, odds))
    notes = [*attack_notes(first.witness, first.used, first.traces), *first.quality.notes()]
    for name in ("variant", "leakage"):
        theirs, ours = getattr(learnt.description, name), getattr(about, name)
        if theirs and ours and theirs != ours:
            notes.append(f"The profile's {name} is {theirs}, but that of these traces is {ours}.")
    return AttackResult(
        description=about,
        traces=first.traces,
        notes=tuple(notes),
        model=f"profiled {learnt.model}",
        score_name="log-odds",
        key_bytes=learnt.key_bytes,
        history=tuple(history),
        window=first.columns,
        _order=learnt.order,
        _layout=first.layout,
        _witness=first.witness,
    )


def _overlaps(matcher: _Matcher, learnt: Profile, result: AttackResult) -> Iterator[str]:
    if matcher.overlap:
        yield (
            f"The sets overlap: the profile was learnt on {matcher.overlap:,} of these traces, so "
            "the attack looks stronger than it is. Attack other traces."
        )
    key = result.key if result.confirmed else matcher.witness.stored_key
    if key and fingerprints.of_rows(np.frombuffer(key, np.uint8)[None])[0] in learnt._seen_keys:
        yield (
            "The profile was learnt under the attacked key, which a real attacker could not do. "
            "Profile under other keys, as with --inputs all-random."
        )


def _cipher_of(source: TraceSource, theirs: Description) -> str | None:
    """Without a key, texts of 16 bytes are taken for AES-128, but fit every AES."""
    ours = source.description
    guessed = ours.cipher == "aes-128" and not ours.variant and str(theirs.cipher)[:3] == "aes"
    if guessed and next(iter(source.batches(1))).key is None:
        return theirs.cipher
    return ours.cipher or theirs.cipher


def _differences(theirs: Description, ours: Description) -> Iterator[str]:
    for name in (facts := _facts(theirs)):
        expected, found = facts[name], _facts(ours)[name]
        if None not in (expected, found) and expected != found:
            yield f"its {name} is {expected}, and theirs is {found}"


def _facts(about: Description) -> dict[str, Any]:
    steps = map(str, about.provenance.get("preprocessing", ()))
    changing = [step for step in steps if not step.startswith(("align", "window", *SELECTING))]
    known_start = about.samples_per_cycle or about.first_sample
    return {
        "cipher": about.cipher,
        "operation": about.operation,
        "channel": about.channel,
        "rate": about.samples_per_cycle and f"{about.samples_per_cycle} a cycle",
        "window's start": f"sample {about.first_sample:,}" if known_start else None,
        "length": f"{about.samples:,} samples",
        "preprocessing": ", ".join(changing) or "none",
    }


def _offset(source: TraceSource, stage: Stage) -> int:
    """Each set was aligned to a pattern of its own, so their means are matched to each other."""
    batch = next(iter(source.batches(_TRACES_FOR_OFFSET)))
    assert batch.samples is not None
    quarter = len(stage.mean_trace) // 4
    pattern = stage.mean_trace[quarter : len(stage.mean_trace) - quarter]
    whole = slice(0, source.description.samples)
    mean = batch.samples.mean(axis=0, keepdims=True)
    return int(best_shifts(mean, pattern, stage.window.start + quarter, whole)[0][0])


def _moved(stage: Stage, offset: int, about: Description) -> Stage:
    if not offset:
        return stage
    window = slice(
        max(0, stage.window.start + offset), min(about.samples, stage.window.stop + offset)
    )
    points = np.clip(stage.templates.points + offset, window.start, window.stop - 1)
    return stage._replace(
        window=window, templates=dataclasses.replace(stage.templates, points=points)
    )


def _adapted(stage: Stage, source: TraceSource) -> Stage:
    """For another device, gain or offset. Random texts give each point the same spread."""
    templates, about = stage.templates, source.description
    columns = templates.columns
    batches = (stream.random_class(batch, about) for batch in source.batches(None, columns))
    chosen = templates.points - columns.start
    samples = np.concatenate([stream.samples_in(b, columns, about)[:, chosen] for b in batches])
    centre, scale = (
        samples.mean(axis=0, dtype=float),
        inverse_root(samples.var(axis=0, dtype=float)),
    )
    return stage._replace(templates=dataclasses.replace(templates, centre=centre, scale=scale))
