"""A trace as the sum of one template for each byte, plus Gaussian noise of one covariance."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..sums.kernels import Array
from .threads import serial_blas

_LEAST_NOISE = 1e-4  # of a sample's variance, so that noiseless traces still have a covariance


@dataclass(frozen=True, eq=False)
class Templates:
    """All but `centre` and `scale` count in standard deviations of their sample, in float32."""

    points: Array  # samples of a stored trace
    centre: Array
    scale: Array
    means: Array  # (variables, 256 classes, points)
    noise: Array  # (points, points)
    _solved: dict[float, tuple[Array, Array]] = field(default_factory=dict, init=False)

    @property
    def columns(self) -> slice:
        return slice(int(self.points[0]), int(self.points[-1]) + 1)

    def standardised(self, at_points: Array) -> Array:
        return standardised(at_points, self.centre, self.scale)

    def log_likelihoods(self, traces: Array, doubt: float = 1.0) -> Array:
        """Of each class, up to a constant for each trace: (variables, traces, 256).

        `doubt` is the share of the other variables' leakage that is still in the traces, and so
        counts as noise. At 1 this is linear discriminant analysis of each variable. `traces` is
        standardised, with the shape (traces, points) or one such array for each variable.
        """
        weights, biases = self.discriminants(doubt)
        likelihoods: Array = traces @ weights
        likelihoods += biases
        return likelihoods

    def covariance(self, doubt: float = 1.0) -> Array:
        covariance: Array = self.noise + self._scatter * np.float32(doubt / 256)
        return covariance

    @cached_property
    def _scatter(self) -> Array:
        rows = self.means.reshape(-1, len(self.points))
        return np.asarray(rows.T @ rows)

    def discriminants(self, doubt: float) -> tuple[Array, Array]:
        if doubt not in self._solved:
            self._solved[doubt] = self._solve(doubt)
        return self._solved[doubt]

    @serial_blas()
    def _solve(self, doubt: float) -> tuple[Array, Array]:
        from scipy.linalg import blas, lapack

        weights = np.empty_like(self.means)
        whole = self.covariance(doubt)
        for means, solved in zip(self.means, weights, strict=True):
            pooled = blas.ssyrk(-doubt / 256, means.T, 1.0, whole.T, lower=True)
            root, failed = lapack.spotrf(pooled, lower=True, clean=False, overwrite_a=True)
            if failed:
                raise ValueError("the profile's covariance is singular; profile again")
            solved[:] = means
            for transposed in (False, True):  # in place, and faster than LAPACK's own solver
                blas.strsm(1.0, root, solved.T, lower=True, trans_a=transposed, overwrite_b=True)
        biases = -0.5 * np.einsum("vcp,vcp->vc", weights, self.means)
        return weights.transpose(0, 2, 1), biases[:, None]


def standardised(at_points: Array, centre: Array, scale: Array) -> Array:
    if at_points.dtype.itemsize > 2:  # float32 would round a large offset
        return np.asarray((at_points - centre) * scale, np.float32)
    traces: Array = at_points - centre.astype(np.float32)
    traces *= scale.astype(np.float32)
    return traces


def pooled_covariance(traces: Array, means: Array, classes: Array) -> Array:
    """Of what the templates leave of standardised traces, whose classes are (variables, traces)."""
    from scipy import sparse

    (variables, count), points = classes.shape, traces.shape[1]
    cells = (classes.T + 256 * np.arange(variables, dtype=np.int32)).ravel()
    starts = variables * np.arange(count + 1, dtype=np.int32)
    chosen = sparse.csr_array(
        (np.ones(len(cells), np.float32), cells, starts), (count, 256 * variables)
    )
    left = traces - chosen @ means.reshape(-1, points)
    covariance: Array = left.T @ left / np.float32(count)
    # Few traces for many points show correlations that are only chance.
    variances = covariance.diagonal() + np.float32(_LEAST_NOISE)
    covariance *= 1 - min(1.0, points / count) ** 2
    np.fill_diagonal(covariance, variances)
    return covariance


def probabilities(likelihoods: Array) -> Array:
    """Along the last axis, from log-likelihoods."""
    shares: Array = likelihoods - likelihoods.max(axis=-1, keepdims=True)
    np.exp(np.maximum(shares, -60, out=shares), out=shares)  # denormal numbers are slow
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares
