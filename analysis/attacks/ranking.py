"""Whole keys in order of likelihood, from independent log-likelihoods (bytes, 256)."""

import numpy as np

from ..sums.kernels import Array, Floats

MOST_SEARCHED = 1 << 22
_BINS = 1024


def byte_ranks(scores: Floats, subkeys: Array) -> Array:
    """How many guesses score at least as well as the right one: 1 means that it wins outright."""
    right = scores[..., np.arange(len(subkeys)), subkeys]
    ranks: Array = (scores >= right[..., None]).sum(axis=-1)
    return ranks


def key_rank(likelihoods: Floats, subkeys: Array) -> tuple[float, float, float]:
    """A lower bound, an estimate and an upper bound of log2 of the right key's rank.

    The costs of each byte are binned, and the histograms convolved.
    """
    costs = likelihoods.max(axis=1, keepdims=True) - likelihoods
    right = costs[np.arange(len(costs)), subkeys]
    if right.sum() == 0:
        ties = float(np.log2((costs == 0).sum(axis=1)).sum())
        return 0.0, ties, ties
    # Rounding down moves a key's total by less than one bin a byte.
    bins = np.minimum(costs * (_BINS / right.sum()), _BINS + 1).astype(np.int64)
    keys = np.ones(1)
    for row in bins:
        keys = np.convolve(keys, np.bincount(row[row <= _BINS]))[: _BINS + 1]
    own = int(bins[np.arange(len(bins)), subkeys].sum())
    counts = keys[: _BINS - len(bins)].sum() + 1, keys[: own + 1].sum(), keys.sum()
    low, estimate, high = np.log2(np.sort(counts)).tolist()
    return low, estimate, high


def likeliest_keys(likelihoods: Floats, count: int) -> Array:
    """The `count` likeliest combinations of guesses, best first: (count, bytes)."""
    if not 1 <= count <= MOST_SEARCHED:
        raise ValueError(f"a search tries from 1 to {MOST_SEARCHED:,} keys, not {count:,}")
    guesses = np.argsort(-likelihoods, axis=1, kind="stable").astype(np.uint8)
    ordered = np.take_along_axis(likelihoods, guesses, axis=1)
    costs = ordered[:, :1] - ordered
    keys, totals = guesses[None, :, 0], np.zeros(1)
    for byte in np.argsort(costs[:, 1]):  # doubtful bytes first: the bound then tightens early
        bound = totals[-1] if len(totals) == count else np.inf
        # The i-th best key with the j-th best guess has i * j combinations ahead of it.
        reach = np.searchsorted(totals, bound - costs[byte], side="right")
        reach = np.minimum(reach, count // np.arange(1, 257))
        rows = np.concatenate([np.arange(length) for length in reach])
        choices = np.repeat(np.arange(256, dtype=np.uint8), reach)
        candidates = totals[rows] + costs[byte, choices]
        best = np.argsort(candidates, kind="stable")[:count]
        keys, totals = keys[rows[best]], candidates[best]
        keys[:, byte] = guesses[byte, choices[best]]
    return keys
