"""Verdicts on other people's tilings, and the differences between them."""

import io
import itertools
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tromino import _arrays, _core
from tromino._board import Format, Mark

Answer: TypeAlias = ArrayLike | Sequence[Sequence[object]] | str | bytes | os.PathLike[str]
_Bytes: TypeAlias = tuple[bytes, NDArray[np.uint8]]


@dataclass(frozen=True)
class Fault:
    """Why an answer is no tiling. `kind` is stable, such as `"wrong-shape"`; the message is not."""

    kind: str
    message: str
    label: str | None
    cells: tuple[tuple[int, int], ...]
    line: int | None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """True if the answer is a tiling. It prints as the command's, and has its JSON's fields.

    `size`, `k` and `hole` are those of a valid board. `boards` and `valid_boards` count those of a
    three-dimensional array, or of a batch's folder. `earlier_boards` is how many a loose reading
    passed over. Of a folder, the missing and the damaged files are counted and the first of each is
    named, and `missing_shards` has the ranges of shards whose indexes it lacks.
    """

    valid: bool
    fault: Fault | None
    k: int | None
    hole: tuple[int, int] | None
    size: tuple[int, int] | None = None
    file: str | None = None
    passed_over: tuple[tuple[int, int], ...] = ()
    passed_over_in_part: tuple[int, ...] = ()
    boards: int | None = None
    valid_boards: int | None = None
    earlier_boards: int = 0
    missing_files: int = 0
    first_missing: str | None = None
    damaged_files: int = 0
    first_damaged: str | None = None
    missing_shards: tuple[tuple[int, int], ...] = ()
    _text: str
    _surroundings: str | None
    _svg: str | None = field(compare=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self._text, self._surroundings]))

    def _repr_svg_(self) -> str | None:
        return self._svg


@dataclass(frozen=True)
class Explanation:
    """True if nothing differs. It prints as the command's.

    Of one answer, `command` is the `tromino solve` that comes nearest, and `settings` has its flags
    as keywords of `Board` and `Board.write`.
    """

    _text: str
    command: str | None
    settings: dict[str, Any]
    differences: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        return self._text


def verify(
    answer: Answer,
    *,
    size: int | Sequence[int] | Literal["any"] | None = None,
    k: int | None = None,
    hole: Sequence[int] | None = None,
    mark: Mark = "id",
    loose: bool = False,
    alphabet: Iterable[str | int] | None = None,
    base: Literal[0, 1] = 0,
    format: Format | None = None,
    dtype: DTypeLike | None = None,
    width: int | None = None,
    threads: int | None = None,
) -> Verdict:
    """Checks any tiling, under any distinct labels. The keywords are the flags of `tromino verify`.

    Args:
        answer: An array, a list of rows, text or bytes; or a file or a batch's folder as a
            `pathlib.Path`. A `str` is always the answer itself. Each cell of an array or a list is
            one label, whatever it holds. A folder takes no keyword but `threads`.
        size: What the board must be. By default an array or a list may be any rectangle, and text
            or a file any 2**k square.
        hole: Where the hole must be. By default, anywhere.
        loose: Whether to look for the board among prompts and logs.

    >>> verify([[1, 1], [1, 0]], hole=(1, 1))
    valid: 2x2, 1 tile, hole at 1,1
    >>> verdict = verify("1 1\\n1 0\\n", hole=(0, 0))
    >>> bool(verdict), verdict.fault.kind
    (False, 'misplaced-hole')
    """
    given = dict(locals())
    if isinstance(answer, os.PathLike) and os.path.isdir(answer):
        _refuse_keywords(given)
    is_named_any = isinstance(size, str) and size == "any"
    has_own_shape = not isinstance(answer, str | bytes | bytearray | os.PathLike)
    given["any_size"] = is_named_any or has_own_shape
    given["size"] = None if is_named_any else size
    given["dtype"] = _arrays.type_in_a_file(dtype)
    source = _cells(answer) if has_own_shape else _source(answer)
    text, as_json, surroundings, svg = _core.verify(source, given)
    fields = json.loads(
        as_json, object_hook=lambda found: {key: _frozen(found[key]) for key in found}
    )
    fields["fault"] = fields["fault"] and Fault(**fields["fault"])
    if fields["k"] is not None:
        fields["size"] = (1 << fields["k"],) * 2
    file = os.fspath(answer) if isinstance(answer, os.PathLike) else None
    return Verdict(**fields, file=file, _text=text, _surroundings=surroundings, _svg=svg)


def explain(answer: Answer, expected: Answer | None = None, *, loose: bool = False) -> Explanation:
    """Finds the settings that write an answer, or says how it differs from an expected one.

    An array or a list counts as its labels with single spaces between them, so each must be a word.

    >>> explain("  1 -1\\n  1  1\\n").settings
    {'k': 1, 'hole': (0, 1), 'hole_mark': '-1', 'width': 3}
    >>> bool(explain([[1, 0], [1, 1]], "1 0\\n1 1\\n"))
    True
    """
    other = None if expected is None else _source(_printed(expected))
    text, command, settings, differences = _core.explain(_source(_printed(answer)), other, loose)
    return Explanation(text, command, settings, tuple(differences))


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _refuse_keywords(given: dict[str, Any]) -> None:
    for name, default in (verify.__kwdefaults__ or {}).items():
        is_given = given[name] is not None if default is None else given[name] != default
        if is_given and name != "threads":
            raise ValueError(f"a batch's folder is checked against its index: leave out {name}")


def _source(answer: Any) -> _Bytes | os.PathLike[str]:  # noqa: ANN401
    """Of a file, text or bytes."""
    if isinstance(answer, os.PathLike):
        return answer
    data = answer.encode(errors="replace") if isinstance(answer, str) else answer
    return b"", np.frombuffer(data, np.uint8)


def _cells(answer: Answer) -> _Bytes | list[list[str]]:
    """Numbers go to the library as an `npy` file, and other labels one by one."""
    array = _numbers(answer)
    if array is None:
        return _labels(answer)
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(array))
    return header.getvalue(), array.reshape(-1).view(np.uint8)


def _numbers(answer: Answer) -> NDArray[Any] | None:
    """`None` if the rows are ragged, or hold anything else."""
    try:
        array = np.asarray(answer)
    except ValueError:
        return None
    if array.ndim == 0:
        raise TypeError(f"an answer is an array, rows, text or a path, not {type(answer).__name__}")
    if array.dtype.kind not in "biuf" or array.size == 0:
        return None
    if array.ndim not in (2, 3):
        raise ValueError(f"a board has two dimensions, and this has the shape {array.shape}")
    if array.dtype.kind in "iu" and array.flags.c_contiguous:
        return array
    # NumPy turns whole numbers into floats where no one type holds them all, and so rounds them.
    is_converted = array.dtype.kind == "f" and not isinstance(answer, np.ndarray)
    if is_converted and array.ndim == 2 and np.abs(array).max() >= 2.0**53:
        return None
    wanted = array.dtype if array.dtype.kind in "iu" else np.dtype(np.int64)
    # A view such as a broadcast may stand for more cells than there is memory.
    copy = _arrays.empty(1, array.size, wanted).reshape(array.shape)
    with np.errstate(invalid="ignore"):
        copy[...] = array
    if array.dtype.kind == "f" and (changed := copy != array).any():
        raise ValueError(f"labels must be whole numbers, and one is {array.flat[changed.argmax()]}")
    return copy


def _labels(answer: Any) -> list[list[str]]:  # noqa: ANN401
    # A loop over a table such as a DataFrame gives the names of its columns, and not its rows.
    rows = np.asarray(answer, dtype=object) if hasattr(answer, "__array__") else answer
    labels = [list(map(_label, row if isinstance(row, Iterable) else [row])) for row in rows]
    if any(labels) and [] in labels:
        raise ValueError(f"row {labels.index([])} is empty: each must be a whole row of the board")
    return labels


def _label(cell: object) -> str:
    data = cell if isinstance(cell, bytes) else str(cell).encode(errors="backslashreplace")
    return data.decode(errors="backslashreplace")


def _printed(answer: Answer) -> Answer:
    if isinstance(answer, str | bytes | bytearray | os.PathLike):
        return answer
    array = _numbers(answer)
    if array is not None and (array.ndim > 2 or array.size > 1 << 22):
        raise ValueError("explain takes one board, of up to 2048x2048 cells as an array")
    rows = _words(_labels(answer)) if array is None else array.tolist()
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _words(rows: list[list[str]]) -> list[list[str]]:
    for label in itertools.chain.from_iterable(rows):
        if label.split() != [label]:
            raise ValueError(f"explain takes labels that are one word each, and one is {label!r}")
    return rows
