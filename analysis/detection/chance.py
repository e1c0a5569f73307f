"""How often classes from one distribution differ as much as these, whatever that distribution is.

Student's t assumes normal samples, and far out in its tail others break it by orders of magnitude.
These two chances assume only that the classes are interchangeable.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..sums.kernels import Array, Floats
from ..sums.powers import Moments, move_pivot
from ..sums.welch import Summary, summarise_products

MOST_SHUFFLED = 400  # traces; beyond this, assuming two values costs too little to matter

SIDE_SHARE = 0.1  # of a test's chance, spent on other evidence that the classes differ
_LEAST_DEVIATIONS = 1.5  # a sum nearer to its mean is not rare, nor in the saddlepoint's range
_ROUNDING = 1e-9
_COLUMNS_AT_A_TIME = 256
_NEWTON_STEPS = 40

Polynomial = dict[int, Floats | float]  # coefficients by power


def two_valued(fixed: Summary, random: Summary) -> Floats:
    """The two-sided chance of such means and variances, if the samples are the least favourable.

    Of all samples with these moments, those that take the same two values in both classes say least
    about their class. They make a table of two by two, whose chance follows from its likelihood
    ratio, with the saddlepoint factor for a lattice.
    """
    from scipy.special import rel_entr

    gap = (random.pivot - fixed.pivot) + (random.mean - fixed.mean)
    differs = np.abs(gap) > _ROUNDING * (np.abs(fixed.mean) + np.abs(random.mean))
    gap = np.where(differs, gap, 1.0)
    # Each mean's distance from the middle of the two values, in units of the gap.
    spreads = [np.maximum(side.variance, 0) / gap**2 for side in (fixed, random)]
    first = (spreads[0] - spreads[1] - 1) / 2
    rows = []
    for side, spread, offset in zip((fixed, random), spreads, (first, first + 1), strict=True):
        reach = np.maximum(np.sqrt(spread + offset**2), 0.5)
        rarer = spread / (2 * reach * (reach + np.abs(offset)))
        rows.append(side.traces * np.where(offset < 0, [rarer, 1 - rarer], [1 - rarer, rarer]))
    table = np.array(rows)
    expected = table.sum(axis=0) * table.sum(axis=1, keepdims=True) / table.sum(axis=(0, 1))
    with np.errstate(divide="ignore", invalid="ignore"):
        odds = table[0, 0] * table[1, 1] / (table[0, 1] * table[1, 0])
        width = (1 - odds) * np.sqrt(2 * np.pi / (1 / table).sum(axis=(0, 1)))
    chance = 2 * np.exp(-rel_entr(table, expected).sum(axis=(0, 1))) / np.fmax(width, 1)
    return np.where(differs, np.minimum(chance, 1), 1.0)


def of_moments(fixed: Moments, random: Moments, order: int) -> list[Floats]:
    """`two_valued` at each sample, for each order up to this one.

    Welch's t centres each class on its own mean, which breaks the symmetry between the classes.
    Here both get one polynomial, about the mean of all traces.
    """
    pooled = fixed + random
    central = pooled.central()
    deviation = np.sqrt(np.where(central[2] > 0, central[2], 1.0))
    units = deviation ** np.arange(len(central))[:, None]

    def summary(side: Moments, terms: Polynomial) -> Summary:
        means = move_pivot(side.sums, side.distance_to(pooled)) / (side.count * units)
        mean = np.sum([a * means[i] for i, a in terms.items()], axis=0)
        square = [a * b * means[i + j] for i, a in terms.items() for j, b in terms.items()]
        return summarise_products(side.count, mean, np.sum(square, axis=0))

    polynomials = _polynomials(order, central[3] / units[3] if order == 3 else 0.0)
    return [two_valued(summary(fixed, terms), summary(random, terms)) for terms in polynomials]


def least(chances: Sequence[Floats], suspects: Array) -> float:
    """Of a suspect at the last order, or of any sample at a lower one, each within its share.

    Classes whose means lie far apart blur a test about their common mean, but plainly differ.
    """
    tested = [*chances[:-1], chances[-1][suspects]]
    return min(float(c.min()) / s for c, s in zip(tested, _shares(len(tested)), strict=True))


def rare_under_shuffling(
    samples: Array, labels: Array, order: int, suspects: Array, limit: float
) -> bool:
    """Whether under `limit` of all shuffles of the labels give any column a suspect's correlation.

    With few traces, assuming two values would cost much. This permutation test asks the samples
    themselves, and it charges each column only for the shuffles that could make it stand out.
    """
    values = _standardised(samples)
    polynomials = _polynomials(order, (values**3).mean(axis=0) if order == 3 else 0.0)
    for terms, share in zip(polynomials, _shares(order), strict=True):
        tested = _standardised(np.sum([a * values**i for i, a in terms.items()], axis=0))
        columns = suspects if terms is polynomials[-1] else slice(None)
        if _is_rare(tested, labels, columns, limit * share):
            return True
    return False


def _polynomials(order: int, skewness: Floats | float) -> list[Polynomial]:
    """How a standardised sample moves the mean, the variance and the skewness, up to this order."""
    polynomials: list[Polynomial] = [{1: 1.0}, {2: 1.0}, {3: 1.0, 2: -1.5 * skewness, 1: -3.0}]
    return polynomials[:order]


def _shares(tests: int) -> list[float]:
    return [SIDE_SHARE / (tests - 1)] * (tests - 1) + [1 - SIDE_SHARE] if tests > 1 else [1.0]


def _standardised(samples: Array) -> Floats:
    """A column that varies by no more than rounding becomes zeros."""
    values: Floats = samples - samples[0].astype(np.float64)
    values -= values.mean(axis=0)
    deviation = values.std(axis=0)
    varies = deviation > 1e-14 * np.abs(samples[0].astype(np.float64))
    return values / np.where(varies, deviation, np.inf)


def _is_rare(values: Floats, labels: Array, suspects: Array | slice, limit: float) -> bool:
    chosen = labels == 0
    count, sums = int(chosen.sum()), values[chosen].sum(axis=0)
    level = float(np.abs(sums[suspects]).max())
    if level < _LEAST_DEVIATIONS * math.sqrt(count * (1 - count / len(labels))):
        return False
    values = values * np.where(sums < 0, -1, 1)
    # These reach the level only with the real labels, which count once however many they are.
    parted = values[chosen].min(axis=0) > values[~chosen].max(axis=0)
    parted &= np.abs(sums) <= level * (1 + _ROUNDING)
    is_even, others = 2 * count == len(labels), np.flatnonzero(~parted)
    sides = [(others, 1, 2)] if is_even else [(others, 1, 1), (np.arange(len(parted)), -1, 1)]
    shuffles, allowed = 1.0, limit * math.comb(len(labels), count)
    for columns, sign, times in sides:
        for start in range(0, len(columns), _COLUMNS_AT_A_TIME):
            if shuffles <= allowed:
                part = np.sort(
                    sign * values[:, columns[start : start + _COLUMNS_AT_A_TIME]], axis=0
                )
                shuffles += times * _choices_reaching(part, count, level)
    return shuffles <= allowed


def _choices_reaching(ordered: Floats, count: int, level: float) -> float:
    """In how many ways `count` values of a column sum to `level` or more, over all the columns.

    It is the double saddlepoint approximation, kept between one way and Chernoff's bound.
    """
    level *= 1 - _ROUNDING
    ordered = ordered[:, ordered[-count:].sum(axis=0) >= level]
    traces, columns = ordered.shape
    point = np.array([np.zeros(columns), np.full(columns, math.log(count / (traces - count)))])
    step, bound, curvature = np.zeros_like(point), np.full(columns, np.inf), np.zeros(columns)
    active = np.arange(columns)
    for _ in range(_NEWTON_STEPS):
        if not len(active):
            break
        trial = point[:, active] + step[:, active]
        value, next_step, determinant = _newton(ordered[:, active], count, level, trial)
        better, settled = value < bound[active], np.abs(value - bound[active]) < 1e-3
        moved = active[better]
        step[:, active] = np.where(better, next_step, step[:, active] / 2)
        point[:, moved], bound[moved] = trial[:, better], value[better]
        curvature[moved] = determinant[better]
        active = active[~settled]
    # Values on a lattice pile up at the level. Its step is the usual gap between neighbours.
    gaps, ranks = np.diff(ordered, axis=0), np.arange(1, traces)[:, None]
    weights = gaps * ranks * (traces - ranks)
    spacing = (gaps * weights).sum(axis=0) / weights.sum(axis=0)
    width = 2 * np.pi * np.sqrt(curvature) * -np.expm1(-point[0] * spacing) / spacing
    return float(np.maximum(np.exp(bound) / np.maximum(width, 1), 1).sum())


def _newton(values: Floats, count: int, level: float, point: Floats) -> tuple[Floats, ...]:
    """At a slope and an intercept: the log of Chernoff's bound, the step, and the curvature."""
    logits = point[0] * values + point[1]
    terms = np.logaddexp(0, logits)
    shares = np.exp(logits - terms)
    weights = shares * (1 - shares)
    total, first, second = ((weights * power).sum(axis=0) for power in (1, values, values**2))
    excess, surplus = (shares * values).sum(axis=0) - level, shares.sum(axis=0) - count
    determinant = np.maximum(total * second - first**2, 1e-30)
    step = np.array([first * surplus - total * excess, first * excess - second * surplus])
    return terms.sum(axis=0) - point[0] * level - point[1] * count, step / determinant, determinant
