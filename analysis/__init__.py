"""Leakage tests and attacks, on any source of traces or on plain arrays."""

from . import preprocess, selection
from .attacks.collisions import TimingAttackAccumulator, timing_attack
from .attacks.correlation import CpaAccumulator, cpa
from .attacks.experiments import SuccessResult, repeat, success_rate
from .attacks.models import MODELS, FunctionModel, TableModel
from .attacks.result import AttackResult
from .cross_checking import CrossCheck, cross_check
from .detection.cycles import TimingAccumulator, TimingResult, timing
from .detection.inputs import Intermediate, semi_fixed_plaintexts
from .detection.pairs import BivariateAccumulator, BivariateResult, bivariate
from .detection.signal import SnrAccumulator, SnrResult, snr
from .detection.tvla_result import TvlaResult
from .detection.univariate import TvlaAccumulator, ttest, tvla
from .engines.libraries import ENGINES
from .profiling.learning import profile
from .profiling.matching import attack
from .profiling.result import Profile, load_profile
from .stream import Accumulator, feed
from .verdicts import Rule, threshold

__all__ = [
    "ENGINES",
    "MODELS",
    "Accumulator",
    "AttackResult",
    "BivariateAccumulator",
    "BivariateResult",
    "CpaAccumulator",
    "CrossCheck",
    "FunctionModel",
    "Intermediate",
    "Profile",
    "Rule",
    "SnrAccumulator",
    "SnrResult",
    "SuccessResult",
    "TableModel",
    "TimingAccumulator",
    "TimingAttackAccumulator",
    "TimingResult",
    "TvlaAccumulator",
    "TvlaResult",
    "attack",
    "bivariate",
    "cpa",
    "cross_check",
    "feed",
    "load_profile",
    "preprocess",
    "profile",
    "repeat",
    "selection",
    "semi_fixed_plaintexts",
    "snr",
    "success_rate",
    "threshold",
    "timing",
    "timing_attack",
    "ttest",
    "tvla",
]
