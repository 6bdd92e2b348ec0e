import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices
from tromino import Board, solve

BOARDS = [
    ({"k": 0}, "-k 0"),
    (
        {"size": 8, "hole": (1, 2), "numbering": "row-major"},
        "-k 3 --hole 1,2 --numbering row-major",
    ),
    ({"k": 11, "quadrants": "br,tl,bl,tr"}, "-k 11 --quadrants br,tl,bl,tr"),
    ({"size": (6, 1501), "hole": None}, "-n 6x1501 --no-hole"),
    ({"size": (40, 1300), "hole": (7, 9), "variant": 3}, "-n 40x1300 --hole 7,9 --variant 3"),
]


@pytest.mark.parametrize("mark", ["id", "colour", "shape"])
@pytest.mark.parametrize(("keywords", "flags"), BOARDS)
def test_every_array_is_the_commands(command, keywords, flags, mark):
    expected = np.load(io.BytesIO(command(f"solve {flags} --tile-mark {mark} --format npy")))
    board = Board(**keywords, mark=mark)
    assert (board.shape, board.dtype, board.ndim) == (expected.shape, expected.dtype, 2)
    for array in [np.asarray(board), solve(**keywords, mark=mark, threads=3)]:
        np.testing.assert_array_equal(array, expected, strict=True)
    np.testing.assert_array_equal(board[::3, ::-600], expected[::3, ::-600], strict=True)


@pytest.mark.parametrize("dtype", "bBhHiIlLqQ")
def test_any_integer_type_that_fits_has_the_same_values(dtype):
    out = np.zeros((16, 16), dtype)
    assert solve(16, out=out) is out
    for array in [out, solve(16, dtype=dtype), Board(16, dtype=dtype)[:]]:
        np.testing.assert_array_equal(array, solve(16).astype(dtype), strict=True)


@settings(max_examples=600)
@given(st.sampled_from(BOARDS), st.sampled_from(["id", "colour"]), st.data())
def test_indexing_agrees_with_numpy(case, mark, data):
    board = Board(**case[0], mark=mark)
    key = data.draw(basic_indices(board.shape, min_dims=0, allow_newaxis=True))
    found, expected = board[key], np.asarray(board)[key]
    assert type(found) is type(expected)
    np.testing.assert_array_equal(found, expected, strict=True)


@pytest.mark.parametrize("variant", [0, 5])
def test_steps_cross_the_largest_board(variant):
    board = Board(k=32, hole=(7, 9), variant=variant)
    rows, cols = range(1 << 32)[:: -(1 << 29)], range(5, 1 << 32, 10**9)
    expected = [[board.tile_at(row, col).id for col in cols] for row in rows]
    assert board[:: -(1 << 29), 5 :: 10**9].tolist() == expected
    assert board[7 :: 10**30, 9 : 10**30 : 10**30].tolist() == [[0]]


def test_a_tile_has_the_values_of_its_cells():
    board = Board(7, hole=(1, 2), variant=2)
    arrays = [solve(7, hole=(1, 2), variant=2, mark=mark) for mark in ["id", "colour", "shape"]]
    for tile in map(board.tile, range(1, board.tile_count + 1)):
        for cell in tile.cells:
            assert [array[cell] for array in arrays] == [tile.id, tile.colour, tile.shape]
            assert board.tile_at(*cell) == tile
    assert board.tile_at(1, 2) is None


@pytest.mark.parametrize(
    ("name", "keywords", "flags"),
    [
        ("a.npy", {}, "--format npy --dtype u16"),
        ("a.csv", {"hole_mark": -1, "rows": (1, 3)}, "--format csv --hole-mark -1 --rows 1..3"),
        ("a", {"format": "tiles", "shard": (2, 3)}, "--format tiles --shard 2/3"),
        ("a", {"width": "auto", "align": "left"}, "--width auto --align left"),
        (
            "a",
            {"mark": "shape", "alphabet": "wxyz", "sep": "|", "trailing_sep": True, "sync": True},
            "--tile-mark shape --alphabet w,x,y,z --sep | --trailing-sep",
        ),
    ],
)
def test_a_file_is_the_commands(command, name, keywords, flags):
    Board(k=3, dtype=np.int16).write(name, **keywords)
    assert Path(name).read_bytes() == command(f"solve -k 3 {flags}")


def test_a_board_is_a_value():
    board = Board((5, 8), hole=(2, 2), variant=9, mark="shape", dtype="int64")
    for twin in [pickle.loads(pickle.dumps(board)), eval(repr(board))]:
        assert twin == board != Board((5, 8)) and hash(twin) == hash(board)
    with pytest.raises(AttributeError):
        board.hole = (0, 0)
    assert "<svg" in board._repr_svg_() and Board(k=20)._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board(), TypeError, "size or k"),
        (lambda: Board(4, k=2), TypeError, "not both"),
        (lambda: Board(4.0), TypeError, "size"),
        (lambda: Board(k=33), ValueError, "0 to 32"),
        (lambda: Board(4, hole=(-1, 0)), ValueError, "hole"),
        (lambda: Board(4, hole=(4, 0)), ValueError, "the hole 4,0"),
        (lambda: Board(6), ValueError, "hole=None"),
        (lambda: Board(4, mark="name"), ValueError, "mark="),
        (lambda: Board(32, dtype="uint8"), ValueError, "does not fit"),
        (lambda: Board(4, dtype=float), TypeError, "integer"),
        (lambda: Board(4)[4], IndexError, "out of bounds"),
        (lambda: Board(4)[[0, 1]], IndexError, "slices"),
        (lambda: Board(4)[0, 0, 0], IndexError, "two indices"),
        (lambda: Board(4).tile(6), IndexError, "1 to 5"),
        (lambda: Board(4).tile_at(-1, 0), IndexError, "off the board"),
        (lambda: Board(4).write("no/folder"), FileNotFoundError, "no/folder"),
        (lambda: Board(k=28).write("large"), OSError, "no space"),
        (lambda: solve(k=32), MemoryError, "slice a Board"),
        (lambda: np.asarray(Board(k=22)), MemoryError, "slice a Board"),
        (lambda: solve(4, out=[[0] * 4] * 4), TypeError, "out"),
        (lambda: solve(4, out=np.zeros((4, 4))), TypeError, "out"),
        (lambda: solve(4, out=np.zeros((4, 4), ">u4")), TypeError, "byte order"),
        (lambda: solve(4, out=np.zeros((2, 8), int)), ValueError, "shape"),
        (lambda: solve(4, out=np.zeros((4, 4), int, order="F")), ValueError, "C-contiguous"),
        (
            lambda: solve(4, out=np.frombuffer(bytes(16), "B").reshape(4, 4)),
            ValueError,
            "writeable",
        ),
    ],
)
def test_a_bad_argument_raises_in_pythons_words(call, error, words):
    with pytest.raises(error, match=words) as raised:
        call()
    assert "--" not in str(raised.value)
