"""Names that live in `lab`, and that users import from here."""

from ..lab.experiments.attack import Attack
from ..lab.pages import check_folder
from ..lab.study.contrast import Contrast
from ..lab.study.findings import Expectation, Findings
from ..lab.study.variant import Build, VariantFindings

__all__ = [
    "Attack",
    "Build",
    "Contrast",
    "Expectation",
    "Findings",
    "VariantFindings",
    "check_folder",
]
