"""Pages written to disk, each in place of an earlier one of its own kind only."""

import os
from pathlib import Path
from typing import NamedTuple

from ..datasets.files import Kind, check_output, write_files
from ..view.blocks import Document
from ..view.markup import FIGURE_FOLDER, PAGES, SIGNATURE, page_files
from .running.processes import results_of


class Page(NamedTuple):
    """One workflow's report."""

    title: str  # or its end
    name: str
    json_key: str  # the first that only its report.json has


STUDY = Page("on the Cortex-M4: leakage report", "a study's report", "verdicts")
SURVEY = Page("Rijndael-256 on the Cortex-M4: survey of techniques", "a survey", "keys")
EVALUATION = Page("Side-channel evaluation of stored traces", "an evaluation", "command")
PAPER = Page(
    "Checking “Constant-Time Bitsliced Rijndael-256 on ARM Cortex-M4”", "the paper study", "paper"
)
# As a tag's content, a JSON value or a comment: a user's own prose may well name us.
_ANY_REPORT = Kind.marked("from a rijnlab report", f'"{SIGNATURE}"', f"<!-- {SIGNATURE} -->")


def check_folder(
    folder: str | os.PathLike[str],
    page: Page | None = None,
    against: str | os.PathLike[str] | None = None,
) -> None:
    """Refuse a folder where a report could not be written, or would replace something else.

    Call it before a long run; the functions that write a report call it again.

    Args:
        folder: It need not exist, and may hold other files.
        page: The kind of report, if an earlier one of another kind is to be refused too.
        against: An earlier report that is read, and so must not be the one replaced.

    Example:
        >>> check_folder("out/report")
    """
    figures = Path(folder, FIGURE_FOLDER)
    for path in (*(Path(folder, name) for name in PAGES), *figures.glob("*.svg"), figures / "*"):
        check_output(path, _ANY_REPORT, [report_file(against)] if against else [])
        if page and path.name in PAGES:
            check_output(path, Kind.marked(page.name, page.title, f'\n "{page.json_key}":'))


def report_file(path: str | os.PathLike[str]) -> Path:
    """A report's JSON, named itself or by its folder."""
    return Path(path, PAGES[-1]) if Path(path).is_dir() else Path(path)


def write_document(document: Document, folder: str | os.PathLike[str], page: Page) -> Path:
    """Write the page and its twins, whole or not at all. Returns the path of the HTML."""
    check_folder(folder, page)
    files = {
        Path(folder, name): content for name, content in page_files(document, results_of).items()
    }
    write_files(files)
    for earlier in set(Path(folder, FIGURE_FOLDER).glob("*.svg")) - files.keys():
        earlier.unlink()
    return Path(folder, PAGES[0])
