"""Rijndael on arrays of blocks and keys."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Literal, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import steps
from .field import Bytes

Step = Literal["sub_bytes", "shift_rows", "mix_columns", "add_round_key"]
"""The type of a step's name: one of `STEPS`."""
STEPS: tuple[Step, ...] = get_args(Step)
"""The steps of a round, in order: `sub_bytes`, `shift_rows`, `mix_columns`, `add_round_key`."""
Data = bytes | NDArray[Any]

_SIZES = (16, 20, 24, 28, 32)
_CHUNK = 2048  # blocks at a time: the temporaries of a step stay in the cache


@dataclass(frozen=True)
class Rijndael:
    """The cipher for one block size and key size, with its round keys and intermediate values.

    Texts and keys are `bytes`, or integer arrays of shape (..., bytes) that broadcast. This is a
    reference for analysis: it looks up tables by secret values, so protect nothing with it.

    Attributes:
        block_bytes: The size of a block: 16, 20, 24, 28 or 32.
        key_bytes: The size of a key, from the same choices.

    Example:
        >>> aes = Rijndael(16, 16)
        >>> aes.encrypt(bytes(16), bytes(16)).hex()
        '66e94bd4ef8a2c3b884cfa59ca342b2e'
        >>> Rijndael().state(np.zeros((100, 32), np.uint8), bytes(32), 1, "sub_bytes").shape
        (100, 32)
    """

    block_bytes: int = 32
    key_bytes: int = 32

    def __post_init__(self) -> None:
        for what, size in (("block", self.block_bytes), ("key", self.key_bytes)):
            if size not in _SIZES:
                raise ValueError(f"a Rijndael {what} has 16, 20, 24, 28 or 32 bytes, not {size}")

    @property
    def rounds(self) -> int:
        """The number of rounds, from 10 to 14."""
        return max(self.block_bytes, self.key_bytes) // 4 + 6

    @property
    def shift_rows_sources(self) -> NDArray[np.intp]:
        """For each byte after ShiftRows, the position that it came from."""
        return steps.shift_rows_sources(self.block_bytes)

    @overload
    def encrypt(self, plaintext: bytes, key: bytes) -> bytes: ...
    @overload
    def encrypt(self, plaintext: NDArray[Any], key: Data) -> Bytes: ...
    @overload
    def encrypt(self, plaintext: bytes, key: NDArray[Any]) -> Bytes: ...
    def encrypt(self, plaintext: Data, key: Data) -> bytes | Bytes:
        """The ciphertext: `bytes` if both arguments are, otherwise an array."""
        result = self.state(plaintext, key, self.rounds, "add_round_key")
        return _like_arguments(result, plaintext, key)

    @overload
    def decrypt(self, ciphertext: bytes, key: bytes) -> bytes: ...
    @overload
    def decrypt(self, ciphertext: NDArray[Any], key: Data) -> Bytes: ...
    @overload
    def decrypt(self, ciphertext: bytes, key: NDArray[Any]) -> Bytes: ...
    def decrypt(self, ciphertext: Data, key: Data) -> bytes | Bytes:
        """The plaintext: `bytes` if both arguments are, otherwise an array."""
        result = self.plaintext_of(ciphertext, key, self.rounds, "add_round_key")
        return _like_arguments(result, ciphertext, key)

    def state(self, plaintext: Data, key: Data, round: int, step: Step) -> Bytes:
        """The state after a step. Round 0 is the first key addition alone."""
        return self._run(plaintext, key, self._path_to(round, step), inverse=False)

    def plaintext_of(self, state: Data, key: Data, round: int, step: Step) -> Bytes:
        """The plaintext whose encryption passes through `state` after a step."""
        return self._run(state, key, self._path_to(round, step)[::-1], inverse=True)

    def states(self, plaintext: Data, key: Data) -> dict[tuple[int, Step], Bytes]:
        """Every intermediate value by (round, step), in the order of computation."""
        states, state = {}, plaintext
        for position in self._path():
            state = states[position] = self._run(state, key, [position], inverse=False)
        return states

    def mix_columns(self, state: Data, *, inverse: bool = False) -> Bytes:
        """MixColumns of each block, or its inverse."""
        blocks = as_bytes(state, self.block_bytes, "block")
        return _in_chunks(partial(steps.mix_columns, inverse=inverse), self.block_bytes, blocks)

    def round_keys(self, key: Data) -> Bytes:
        """The key schedule, with shape (..., rounds + 1, block_bytes)."""
        keys = as_bytes(key, self.key_bytes, "key")
        schedule = _in_chunks(self._expand, 4 * self._schedule_words, keys)
        return schedule.reshape(*keys.shape[:-1], self.rounds + 1, self.block_bytes)

    def master_key(self, material: Data, round: int | None = None) -> Bytes:
        """Invert the key schedule, given a key's length of it.

        `material` starts with the key of `round`; by default it is the end of the schedule.
        """
        last_start = self._schedule_words - self.key_bytes // 4
        start = last_start if round is None else round * self.block_bytes // 4
        if not 0 <= start <= last_start:
            raise ValueError(f"the schedule holds no {self.key_bytes} bytes from round {round} on")
        known = as_bytes(material, self.key_bytes, "piece of the key schedule")
        return _in_chunks(
            lambda planes: self._expand(planes, start)[: self.key_bytes], self.key_bytes, known
        )

    @property
    def _schedule_words(self) -> int:
        return (self.rounds + 1) * self.block_bytes // 4

    def _expand(self, known: Bytes, first_word: int = 0) -> Bytes:
        return steps.expand(known, first_word, self._schedule_words)

    def _path(self) -> list[tuple[int, Step]]:
        path = [(round, step) for round in range(self.rounds + 1) for step in STEPS]
        path.remove((self.rounds, "mix_columns"))
        return path[len(STEPS) - 1 :]

    def _path_to(self, round: int, step: Step) -> list[tuple[int, Step]]:
        path = self._path()
        if (round, step) not in path:
            raise ValueError(
                f"round {round} has no step {step!r}: rounds 1 to {self.rounds} have "
                f"{', '.join(STEPS)}, the last lacks mix_columns, and round 0 is add_round_key"
            )
        return path[: path.index((round, step)) + 1]

    def _run(self, text: Data, key: Data, path: list[tuple[int, Step]], *, inverse: bool) -> Bytes:
        texts = as_bytes(text, self.block_bytes, "block")
        keys = as_bytes(key, self.key_bytes, "key")
        sources = np.argsort(self.shift_rows_sources) if inverse else self.shift_rows_sources

        def walk(state: Bytes, schedule: Bytes) -> Bytes:
            round_keys = schedule.reshape(self.rounds + 1, self.block_bytes, -1)
            for round, step in path:
                if step == "sub_bytes":
                    state = steps.sub_bytes(state, inverse=inverse)
                elif step == "shift_rows":
                    state = state.take(sources, axis=0)
                elif step == "mix_columns":
                    state = steps.mix_columns(state, inverse=inverse)
                else:
                    state = state ^ round_keys[round]
            return state

        if keys.ndim == 1:
            shared = _schedule_of(self, keys.tobytes())
            return _in_chunks(lambda state: walk(state, shared), self.block_bytes, texts)
        return _in_chunks(
            lambda state, planes: walk(state, self._expand(planes)), self.block_bytes, texts, keys
        )


@lru_cache(maxsize=1)  # a campaign checks batch after batch under one key
def _schedule_of(cipher: Rijndael, key: bytes) -> Bytes:
    return cipher._expand(np.frombuffer(key, np.uint8)[:, None])


_BY_NAME = {
    "rijndael-256": Rijndael(32, 32),
    "aes-128": Rijndael(16, 16),
    "aes-192": Rijndael(16, 24),
    "aes-256": Rijndael(16, 32),
}


def by_name(name: str) -> Rijndael:
    """Return the reference cipher that has this name.

    Args:
        name: `rijndael-256`, `aes-128`, `aes-192` or `aes-256`.

    Example:
        >>> by_name("aes-256")
        Rijndael(block_bytes=16, key_bytes=32)
    """
    if name not in _BY_NAME:
        raise ValueError(f"unknown cipher {name!r}; choose from {', '.join(_BY_NAME)}")
    return _BY_NAME[name]


def as_bytes(data: Data, size: int, what: str) -> Bytes:
    is_buffer = isinstance(data, bytes | bytearray | memoryview)
    array = np.frombuffer(data, np.uint8) if is_buffer else np.atleast_1d(data)
    if array.dtype != np.uint8:
        if array.dtype.kind not in "iu" or ((array < 0) | (array > 255)).any():
            raise ValueError(f"a {what} is bytes, or an array of integers from 0 to 255")
        array = array.astype(np.uint8)
    if array.shape[-1] != size:
        raise ValueError(f"a {what} of this cipher has {size} bytes, not {array.shape[-1]}")
    return array


def _like_arguments(result: Bytes, text: Data, key: Data) -> bytes | Bytes:
    return result.tobytes() if isinstance(text, bytes) and isinstance(key, bytes) else result


def _in_chunks(function: Callable[..., Bytes], width: int, *arrays: Bytes) -> Bytes:
    """Apply a function of planes to arrays (..., bytes) that broadcast."""
    try:
        shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    except ValueError:
        shapes = " and ".join(str(array.shape) for array in arrays)
        raise ValueError(f"shapes {shapes} do not match; give one key, or one a block") from None
    tables = [np.broadcast_to(a, (*shape, a.shape[-1])).reshape(-1, a.shape[-1]) for a in arrays]
    result = np.empty((math.prod(shape), width), np.uint8)
    for start in range(0, len(result), _CHUNK):
        rows = slice(start, start + _CHUNK)
        result[rows] = function(*(np.ascontiguousarray(table[rows].T) for table in tables)).T
    return result.reshape(*shape, width)
