"""Boards, as lazy arrays and as whole ones."""

import functools
import operator
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tromino import _arrays, _core

Mark: TypeAlias = Literal["id", "colour", "color", "shape"]
Numbering: TypeAlias = Literal["preorder", "postorder", "row-major"]
Format: TypeAlias = Literal["text", "csv", "raw", "npy", "tiles"]

LARGEST_PICTURE_SIDE = 64


class Tile(NamedTuple):
    """Three cells in row-major order, with the values that each `mark` gives them."""

    id: int
    cells: tuple[tuple[int, int], ...]
    colour: int
    shape: int


class Board:
    """A tiled board, which is computed only where it is read. It is immutable, and pickles.

    Args:
        size: A side, or `(rows, cols)`.
        k: In place of `size`, for 2**k by 2**k, up to 32.
        hole: The missing cell, or `None` to tile the whole board.
        variant: Another tiling of the same board, for 1 to 2**64 - 1.
        mark: What a cell shows of its tile. Colours and shapes count from 1.
        numbering: A square's centre tile first, or last; or tiles as they appear.
        quadrants: The order in which quadrants are numbered.
        dtype: Any integer type that fits. By default `uint32` or `uint64` for IDs, else `uint8`.

    >>> board = Board(k=32, hole=(7, 9))
    >>> board[6:8, 8:11]
    array([[65, 65, 62],
           [65,  0, 66]], dtype=uint64)
    >>> board[:: 2**31, 2**31].tolist()
    [1537228672809129333, 1]
    """

    __slots__ = ("_dtype", "_has_own_dtype", "_tiling")

    def __init__(
        self,
        size: int | Sequence[int] | None = None,
        *,
        k: int | None = None,
        hole: Sequence[int] | None = (0, 0),
        variant: int = 0,
        mark: Mark = "id",
        numbering: Numbering = "preorder",
        quadrants: str = "tl,tr,bl,br",
        dtype: DTypeLike | None = None,
    ) -> None:
        self._tiling = _core.Tiling(size, k, hole, variant, mark, numbering, quadrants)
        self._dtype = _dtype_for(self._tiling, dtype)
        self._has_own_dtype = self._dtype != _dtype_for(self._tiling, None)

    @property
    def shape(self) -> tuple[int, int]:
        return self._tiling.shape()

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    @property
    def ndim(self) -> int:
        return 2

    @property
    def hole(self) -> tuple[int, int] | None:
        return self._tiling.settings()[0]

    @property
    def variant(self) -> int:
        return self._tiling.settings()[1]

    @property
    def tile_count(self) -> int:
        return self._tiling.tile_count()

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: object) -> Any:  # noqa: ANN401
        (rows, cols), arrangement = _arrays.resolve(key, self.shape)
        cells = _arrays.empty(len(rows), len(cols), self._dtype)
        if cells.size:
            self._tiling.fill(cells, _arrays.steps(rows), _arrays.steps(cols), None)
        return cells[arrangement]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board has no cells in memory to share")
        return np.asarray(self[...], dtype)

    def tile(self, id: int) -> Tile:
        """The tile with this ID.

        >>> Board(k=3, hole=(1, 2)).tile(21).cells
        ((6, 7), (7, 6), (7, 7))
        """
        return _tile(*self._tiling.tile(_unsigned(id)))

    def tile_at(self, row: int, col: int) -> Tile | None:
        """The tile that covers this cell, or `None` for the hole.

        >>> Board(k=3, hole=(1, 2)).tile_at(4, 4).id
        1
        """
        fields = self._tiling.tile_at(_unsigned(row), _unsigned(col))
        return None if fields is None else _tile(*fields)

    def write(
        self,
        path: str | os.PathLike[str],
        *,
        format: Format | None = None,
        rows: tuple[int, int] | None = None,
        cols: tuple[int, int] | None = None,
        shard: tuple[int, int] | None = None,
        sep: str | None = None,
        trailing_sep: bool = False,
        width: int | Literal["auto"] | None = None,
        align: Literal["left", "right"] | None = None,
        hole_mark: str | int | None = None,
        mark: Mark | None = None,
        alphabet: Iterable[str | int] | None = None,
        dtype: DTypeLike | None = None,
        writer: Literal["auto", "buffered", "mmap"] = "auto",
        sync: bool = False,
        threads: int | None = None,
    ) -> None:
        """Writes the bytes of `tromino solve -o`, in constant memory.

        The file appears whole or not at all. Across a power cut, that takes `sync`.
        The keywords are that command's flags. `rows` and `cols` are `(start, stop)`, and `shard` is
        `(part, parts)`, from 1. `mark` and `dtype` default to the board's; a file's integers are
        unsigned.

        >>> Board(2, hole=(0, 1)).write("board.txt", width=3, hole_mark=-1)
        >>> print(pathlib.Path("board.txt").read_text(), end="")
          1 -1
          1  1
        """
        given = dict(locals())
        given["dtype"] = _arrays.type_in_a_file(dtype)
        given["own_dtype"] = _arrays.type_in_a_file(self._dtype if self._has_own_dtype else None)
        self._tiling.write(path, given)

    def _settings(self) -> dict[str, Any]:
        names = ("size", "hole", "variant", "mark", "numbering", "quadrants", "dtype")
        values = (self.shape, *self._tiling.settings(), self._dtype.name)
        return dict(zip(names, values, strict=True))

    def __reduce__(self) -> tuple[Callable[[], "Board"], tuple[()]]:
        return functools.partial(type(self), **self._settings()), ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._settings() == other._settings()

    def __hash__(self) -> int:
        return hash(tuple(self._settings().values()))

    def __repr__(self) -> str:
        usual = Board(1, mark=self._settings()["mark"])._settings() | {"size": None, "mark": "id"}
        usual["dtype"] = None if self._has_own_dtype else self._dtype.name
        unusual = (item for item in self._settings().items() if item[1] != usual[item[0]])
        return f"Board({', '.join(f'{name}={value!r}' for name, value in unusual)})"

    def _repr_svg_(self) -> str | None:
        return self._tiling.svg() if max(self.shape) <= LARGEST_PICTURE_SIDE else None


def solve(
    size: int | Sequence[int] | None = None,
    *,
    k: int | None = None,
    hole: Sequence[int] | None = (0, 0),
    variant: int = 0,
    mark: Mark = "id",
    numbering: Numbering = "preorder",
    quadrants: str = "tl,tr,bl,br",
    dtype: DTypeLike | None = None,
    out: NDArray[Any] | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The whole array of a `Board` with these settings.

    Args:
        out: A C-contiguous integer array of the board's shape, which is filled and returned.
        threads: The most to use. By default all cores, for a large board.

    >>> solve(4, hole=(1, 1))
    array([[2, 2, 3, 3],
           [2, 0, 1, 3],
           [4, 1, 1, 5],
           [4, 4, 5, 5]], dtype=uint32)
    """
    tiling = _core.Tiling(size, k, hole, variant, mark, numbering, quadrants)
    rows, cols = tiling.shape()
    if out is None:
        out = _arrays.empty(rows, cols, _dtype_for(tiling, dtype))
    else:
        _arrays.check_out(out, (rows, cols), dtype)
        _dtype_for(tiling, out.dtype)
    tiling.fill(out, (0, rows, 1), (0, cols, 1), threads)
    return out


def _dtype_for(tiling: _core.Tiling, dtype: DTypeLike | None) -> np.dtype[Any]:
    if dtype is None:
        return _arrays.DTYPES[tiling.default_dtype()]
    found = _arrays.integer_type(dtype)
    if tiling.largest() > np.iinfo(found).max:
        raise ValueError(
            f"the IDs go up to {tiling.largest()}, which does not fit {found}: use a wider dtype, "
            "or mark='colour' or mark='shape'"
        )
    return found


def _unsigned(number: int) -> int:
    if not 0 <= operator.index(number) < 1 << 64:
        raise IndexError(f"{number} is off the board")
    return number


def _tile(id: int, cells: Iterable[tuple[int, int]], colour: int, shape: int) -> Tile:
    return Tile(id, tuple(cells), colour, shape)
