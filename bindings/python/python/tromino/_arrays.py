"""NumPy's types, indices and memory, in the terms of the native part."""

import operator
import sys
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tromino import _core

# Asking for the memory limit takes longer than filling a smaller array.
FEW_BYTES = 1 << 26
DTYPES: dict[str, np.dtype[Any]] = {f"u{bits}": np.dtype(f"uint{bits}") for bits in (8, 16, 32, 64)}


def integer_type(dtype: DTypeLike) -> np.dtype[Any]:
    found = np.dtype(dtype)
    if found.kind not in "iu" or not found.isnative:
        raise TypeError(f"dtype must be an integer type in the machine's byte order, not {found}")
    return found


def type_in_a_file(dtype: DTypeLike | None) -> str | None:
    """Files hold unsigned integers, whose bytes are the same."""
    return None if dtype is None else f"u{8 * integer_type(dtype).itemsize}"


def empty(rows: int, cols: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    needed = rows * cols * dtype.itemsize
    if needed > FEW_BYTES and needed > (_core.memory_limit() or sys.maxsize):
        raise MemoryError(
            f"{rows}x{cols} cells of {dtype} take {needed} bytes, which is more than there is "
            "memory: slice a Board, or write it to a file"
        )
    return np.empty((rows, cols), dtype)


def check_out(out: NDArray[Any], shape: tuple[int, int], dtype: DTypeLike | None) -> None:
    if not isinstance(out, np.ndarray) or out.dtype.kind not in "iu":
        raise TypeError("out must be a NumPy array of integers")
    if dtype is not None and out.dtype != dtype:
        raise TypeError(f"out holds {out.dtype}, and dtype is {np.dtype(dtype)}")
    if out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, and the board {shape}")
    if not (out.flags.c_contiguous and out.flags.aligned and out.flags.writeable):
        raise ValueError("out must be writeable, aligned and C-contiguous")


def resolve(key: object, shape: tuple[int, int]) -> tuple[list[range], tuple[Any, ...]]:
    """The rows and the columns that `key` takes, ascending; and the index that arranges them."""
    parts = list(key) if isinstance(key, tuple) else [key]
    ellipses = [at for at, part in enumerate(parts) if part is ...]
    missing = 2 - sum(part is not None and part is not ... for part in parts)
    if len(ellipses) > 1 or missing < 0:
        raise IndexError("a board takes at most two indices, and one ellipsis")
    # The ellipsis stays: with it, NumPy gives an array of no dimensions for a cell.
    at = ellipses[0] if ellipses else len(parts)
    parts[at:at] = [slice(None)] * missing
    spans: list[range] = []
    for at, part in enumerate(parts):
        if isinstance(part, slice):
            span = range(shape[len(spans)])[part]
            spans.append(span if span.step > 0 else span[::-1])
            parts[at] = slice(None, None, 1 if span.step > 0 else -1)
        elif part is not None and part is not ...:
            spans.append(_one(part, shape[len(spans)], axis=len(spans)))
            parts[at] = 0
    return spans, tuple(parts)


def _one(part: Any, side: int, axis: int) -> range:  # noqa: ANN401
    if isinstance(part, bool) or np.ndim(part) > 0 or not hasattr(part, "__index__"):
        raise IndexError(
            "a board takes integers, slices, ... and None: slice it, then pick from that"
        )
    index = operator.index(part)
    if not -side <= index < side:
        raise IndexError(f"index {index} is out of bounds for axis {axis} with size {side}")
    return range(index % side, index % side + 1)


def steps(span: range) -> tuple[int, int, int]:
    """Of a range that is not empty. A step that is never taken may be any size."""
    return span[0], span[-1] + 1, span.step if len(span) > 1 else 1
