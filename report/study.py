"""A study's findings as a report."""

import dataclasses
import os
from pathlib import Path

from ..lab.evaluation import Evaluation
from ..lab.pages import EVALUATION, STUDY, check_folder, write_document
from ..lab.study.changes import Changes
from ..lab.study.command import with_against
from ..lab.study.findings import Findings
from ..view import words
from ..view.blocks import Document
from . import evaluation, sections


def write(
    findings: Findings | Evaluation,
    folder: str | os.PathLike[str],
    *,
    against: str | os.PathLike[str] | None = None,
) -> Path:
    """Write index.html, report.md and report.json, and return the path of the first.

    Args:
        findings: From `lab.run_study`, or from `lab.evaluate`.
        folder: An earlier report in it is replaced, whole or not at all.
        against: The report.json of another report. This one then says what changed.

    Example:
        >>> write(lab.run_study(), "out/report")  # doctest: +SKIP
    """
    if isinstance(findings, Evaluation):
        if against is not None:
            raise ValueError("only a study's report can be set against another")
        return write_document(evaluation.document(findings), folder, EVALUATION)
    changes, extra = None, {}
    if against is not None:
        check_folder(folder, STUDY, against)
        findings = dataclasses.replace(findings, command=with_against(findings.command, against))
        changes = Changes.between(against, findings.to_json())
        extra = {"changes": changes.to_json()}
    document = Document(
        title=f"{_subject(findings)} {STUDY.title}",
        subtitle=_subtitle(findings),
        origin=findings.origin,
        caveat=_caveat(findings),
        sections=sections.in_order(findings, changes),
        data=findings.to_json() | extra,
        link=sections.model.LINK if findings.leakage else None,
    )
    return write_document(document, folder, STUDY)


def summary(findings: Findings) -> list[list[str]]:
    """The table of verdicts as rows of plain text, headings first.

    Args:
        findings: From `lab.run_study`.

    Example:
        >>> summary(findings)[0][:3]  # doctest: +SKIP
        ['Variant', 'Cycles', 'Timing']
    """
    table = findings.table()
    return [[cell.text for cell in row] for row in (table.columns, *table.rows)]


def _subject(findings: Findings) -> str:
    ciphers = {variant.cipher for variant in findings.variants}
    if None in ciphers:
        return "Functions"
    return "Rijndael-256" if "rijndael-256" in ciphers else "AES"


def _subtitle(findings: Findings) -> str:
    count, builds = len(findings.featured), findings.builds
    titles = [words.CHANNEL_TITLES[channel] for channel in findings.channels]
    channels = words.listing([titles[0], *(t if t.isupper() else t.lower() for t in titles[1:])])
    if findings.variants[0].cipher is None:
        return f"{channels} of {words.counted(count, 'function')}, built with {builds[0].version}."
    compilers = words.listing(dict.fromkeys(f"{b.compiler} {b.version}" for b in builds))
    levels = words.listing(dict.fromkeys(f"-{build.opt}" for build in builds))
    return (
        f"{channels} of {words.counted(count, 'implementation')}, "
        f"built with {compilers} at {levels}."
    )


def _caveat(findings: Findings) -> str:
    board = str(findings.variants[0].contrasts[0].null.description.provenance.get("board"))
    bench = f" The scope, {board}, was simulated too." if board.startswith("bench-") else ""
    model = f" The leakage model is “{findings.leakage}”." if findings.leakage else ""
    return words.CAVEATS[findings.origin] + bench + model
