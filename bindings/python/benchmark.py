"""Times the installed module beside NumPy and plain Python. `--tiny` only tests this script."""

import functools
import statistics
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import tromino
from numpy.typing import NDArray


def recursion(k: int) -> list[list[int]]:
    """The textbook's, with the hole at 0,0."""
    board = [[0] * (1 << k) for _ in range(1 << k)]
    count = 0

    def cover(top: int, left: int, side: int, taken_row: int, taken_col: int) -> None:
        nonlocal count
        count += 1
        tile, half = count, side // 2
        for down, right in (0, 0), (0, 1), (1, 0), (1, 1):
            row, col = taken_row, taken_col
            if (row >= top + half, col >= left + half) != (down, right):
                row, col = top + half - 1 + down, left + half - 1 + right
                board[row][col] = tile
            if half > 1:
                cover(top + down * half, left + right * half, half, row, col)

    cover(0, 0, 1 << k, 0, 0)
    return board


def doubling(k: int) -> NDArray[np.uint32]:
    """A tiling with the hole at 0,0, in place: each step mirrors the square so far three times."""
    board = np.empty((1 << k, 1 << k), np.uint32)
    board[0, 0] = 0
    for level in range(k):
        half, tiles = 1 << level, (4**level - 1) // 3
        done, near, far = board[:half, :half], slice(half), slice(half, 2 * half)
        np.add(done[::-1], tiles, out=board[near, far])
        np.add(done[:, ::-1], 2 * tiles, out=board[far, near])
        np.add(done, 3 * tiles, out=board[far, far])
        board[half - 1, half] = board[half, half - 1] = board[half, half] = 4 * tiles + 1
    return board


def compare(work: str, calls: dict[str, Callable[[], Any]], rounds: int, number: int = 1) -> None:
    """Medians of alternating runs, with their ranges."""
    runs = [[timeit.timeit(call, number=number) for call in calls.values()] for _ in range(rounds)]
    times = [[seconds * 1e3 / number for seconds in column] for column in zip(*runs, strict=True)]
    for name, own in zip(calls, times, strict=True):
        median = statistics.median(own)
        figure = f"{median:.3g} ms ({min(own):.3g} to {max(own):.3g})"
        print(f"| {work} | {name} | {figure} | {statistics.median(times[0]) / median:.3g} |")


def loop(side: int, count: int, is_varied: bool) -> None:
    """As a data set is made: another hole each time and, if `is_varied`, another variant."""
    for index in range(count):
        hole = (index * 7 % side, index * 13 // 5 % side)
        tromino.solve(side, hole=hole, variant=index + 1 if is_varied else 0)


def main() -> None:
    large, middle = (7, 5) if "--tiny" in sys.argv else (14, 10)
    for baseline in recursion, doubling:
        if not tromino.verify(baseline(middle), k=middle, hole=(0, 0)):
            sys.exit(f"{baseline.__name__} gives no tiling")
    print("| Board | Call | Time | `solve`'s over it |\n|---|---|---|---|")
    calls: dict[str, Callable[[], Any]] = {
        "`solve`": lambda: tromino.solve(k=large),
        "`numpy.full`": lambda: np.full((1 << large, 1 << large), 7, np.uint32),
    }
    compare(f"k={large}", calls, rounds=9)
    calls = {
        "`solve`": lambda: tromino.solve(k=middle),
        "Doubling in NumPy": lambda: doubling(middle),
        "Recursion in Python": lambda: recursion(middle),
    }
    compare(f"k={middle}", calls, rounds=9)
    compare("8x8", {"`solve`": lambda: tromino.solve(8, hole=(1, 2))}, rounds=9, number=10_000)
    count = 10 if "--tiny" in sys.argv else 1000
    for side in 64, 101:
        calls = {
            "`solve` of variants": functools.partial(loop, side, count, True),
            "`solve` of the default": functools.partial(loop, side, count, False),
        }
        compare(f"{count} of {side}x{side}", calls, rounds=9)


if __name__ == "__main__":
    main()
