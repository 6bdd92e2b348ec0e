"""A search for cliffs: shapes on which the default tiling or a variant is far slower than usual.

Each command runs on one thread and to /dev/null, and counts by its processor time.
"""

import itertools
import os
import statistics
import subprocess
from collections.abc import Iterable, Iterator

from suites import Bench, Row
from timing import Runs

MARKS = [f"--tile-mark {mark}" for mark in ["id", "colour", "shape"]]
ARRAYS = [f"--format npy {mark}" for mark in MARKS]
GRIDS = [*MARKS, *ARRAYS, "--tile-mark colour --alphabet a,bb,c,d,e,f,g,h"]
EVERY_FORMAT = [*GRIDS, "--format tiles"]


def seconds(bench: Bench, arguments: str) -> float:
    command = ["./tromino", *arguments.split(), "-j1", "-q"]
    process = subprocess.Popen(command, cwd=bench.folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime


def board(rows: int, cols: int) -> str | None:
    """The flags of a board of this size, if it has a tiling."""
    if rows * cols % 3 == 2 or (3 in (rows, cols) and rows * cols % 2 == 1):
        return None
    return f"-n {rows}x{cols} {'--no-hole' if rows * cols % 3 == 0 else '--hole 0,0'}"


def boards(sizes: Iterable[tuple[int, int]]) -> list[str]:
    return [flags for flags in itertools.starmap(board, sizes) if flags]


def worst(bench: Bench, family: str, commands: list[str], formats: list[str]) -> Iterator[Row]:
    """`{}` in a command takes the variant's flag. The slowest few are timed again."""
    over_default: list[tuple[float, str]] = []
    over_usual: list[tuple[float, str]] = []

    def best_of_three(command: str, variant: int) -> float:
        return min(seconds(bench, command.format(variant)) for _ in range(3))

    for flags in formats:
        lines = [f"{command} {flags}" for command in commands]
        default = {line: seconds(bench, line.format(0)) for line in lines}
        varied = {line: seconds(bench, line.format(1)) for line in lines}
        for line in sorted(lines, key=lambda line: varied[line] / default[line])[-3:]:
            over_default.append((best_of_three(line, 1) / best_of_three(line, 0), line.format(1)))
        for variant, times in enumerate([default, varied]):
            usual = statistics.median(times.values())
            for line in sorted(lines, key=times.__getitem__)[-3:]:
                over_usual.append((best_of_three(line, variant) / usual, line.format(variant)))
    for work, found in [
        ("a variant over the default", over_default),
        ("over the median", over_usual),
    ]:
        figure, line = max(found)
        yield Row(f"{family}: {work}, at worst", Runs([figure]), f"`{line}`")


def sweep(bench: Bench) -> Iterator[Row]:
    sides = range(2, 5 if bench.tiny else 25)
    cells = 6_000 if bench.tiny else 6_000_000
    remainders = list(itertools.product(range(2 if bench.tiny else 6), repeat=2))

    def solve(all_flags: list[str]) -> list[str]:
        return [f"solve {flags} --variant {{}}" for flags in all_flags]

    yield from worst(
        bench, "small boards", solve(boards(itertools.product(sides, sides))), EVERY_FORMAT
    )

    batches = []
    for rows, cols in itertools.product(sides, sides):
        if flags := board(rows, cols):
            # A stack cannot repeat a job, but a table can.
            hole = "none,none" if "--no-hole" in flags else "0,0"
            table = bench.folder / f"{rows}x{cols}.csv"
            table.write_text("n,row,col\n" + f"{rows}x{cols},{hole}\n" * (cells // 2000))
            batches.append(f"batch {table.name} -o - --variant {{}}")
    yield from worst(bench, "batches of small boards", batches, ARRAYS)

    strips = [(side, cells // side // 6 * 6) for side in sides]
    strips += [(cols, rows) for rows, cols in strips]
    yield from worst(bench, "strips", solve(boards(strips)), EVERY_FORMAT)

    side = 60 if bench.tiny else 2400
    large = boards((side + rows, side + cols) for rows, cols in remainders)
    yield from worst(bench, "large boards", solve(large), EVERY_FORMAT)

    huge = solve(boards((3 * 10**9 + rows, 3 * 10**9 + cols) for rows, cols in remainders))
    # The first rows and columns meet the fat unit if there is a hole, and the last if not.
    for family, window in [
        ("one row", f"--cols 0..{cells // 2} --rows {{0}}..{{1}}"),
        ("one column", f"--rows 0..{cells // 40} --cols {{0}}..{{1}}"),
    ]:
        commands = [
            f"{command} {window.format(at, at + 1)}"
            for command in huge
            for at in [0, 3 * 10**9 - 1]
        ]
        yield from worst(bench, family, commands, GRIDS)
