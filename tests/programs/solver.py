"""A solver that insists on its lines. The environment chooses its convention and its bug."""

import os
import sys

BUG = os.environ.get("BUG")
# The numbers on each line: S is the size, R the row and C the column.
LINES = os.environ.get("LINES_READ", "S/RC").split("/")


def cover(board, corner, side, taken, counter):
    if side == 1 and BUG != "no-base-case":
        return
    half = side // 2
    counter[0] += 1
    tile = counter[0]
    for down, right in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        top, left = corner[0] + down * half, corner[1] + right * half
        cell = taken
        if half and not (top <= taken[0] < top + half and left <= taken[1] < left + half):
            cell = (corner[0] + half - 1 + down, corner[1] + half - 1 + right)
            board[cell[0]][cell[1]] = tile + (BUG == "at-8x8" and side == 8 and down)
        cover(board, (top, left), half, cell, counter)


def solve():
    numbers = {}
    for names in LINES:
        words = input(f"请输入 {names}：").split(os.environ.get("SEPARATOR"))
        numbers.update(zip(names, map(int, words), strict=True))
        if numbers.get("S") == 0:
            sys.exit()
    side = numbers["S"] if os.environ.get("SIZE") == "n" else 2 ** numbers["S"]
    base = int(os.environ.get("BASE", "1"))
    row, col = numbers["R"] - base, numbers["C"] - base
    board = [[0] * side] * side if BUG == "one-list" else [[0] * side for _ in range(side)]
    board[row][col] = "X"
    cover(board, (0, 0), side, (row, col), [0])
    print()
    for cells in board:
        print(*cells, sep="\t")


solve()
while os.environ.get("LOOP"):
    solve()
