"""What is measured. Each suite yields the rows of one table."""

import json
import statistics
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import OUT, Runs, alternate, peak_cache_growth, peak_mebibytes

HOLE = "--hole 5,6"
K32_CORNER = 3_000_000_000


@dataclass(frozen=True)
class Row:
    work: str
    figure: Runs
    detail: str
    # The row's name in the chart, if it is a time over dd's.
    charted_as: str | None = None


@dataclass(frozen=True)
class Bench:
    """A scratch folder that holds `tromino` and the baselines."""

    folder: Path
    rounds: int
    tiny: bool

    def k(self, full_size: int) -> int:
        return full_size - 7 if self.tiny else full_size

    def solve(self, k: int, flags: str = "") -> str:
        return f"./tromino solve -k {self.k(k)} {HOLE} {flags}"

    def textbook(self, k: int, build: str = "printf") -> str:
        return f"./textbook-{build} {self.k(k)} 5 6"

    def output_of(self, command: str) -> bytes:
        return subprocess.check_output(command, shell=True, cwd=self.folder)

    def own_rows(self, key: str, flags: str) -> list[dict[str, Any]]:
        """One table of `tromino bench`."""
        report = self.output_of(f"./tromino bench --json --runs {self.rounds} {flags}")
        return list(json.loads(report)[key])

    def size(self, solve: str) -> int:
        return int(self.output_of(f"{solve} --dry-run").split(b"bytes:")[1])

    def dd(self, solve: str) -> str:
        return f"dd if=/dev/zero bs=256K iflag=count_bytes count={self.size(solve)} status=none"

    def time(self, *commands: str, is_quick: bool = False) -> list[Runs]:
        """Short commands are noisier, and get more rounds."""
        return alternate(commands, self.rounds * (8 if is_quick else 1), self.folder)


def ratio(work: str, times: list[Runs], charted_as: str | None = None) -> Row:
    detail = " / ".join(f"{runs.median * 1000:.1f} ms" for runs in times)
    return Row(work, times[0] / times[1], detail, charted_as)


def against_dd(bench: Bench) -> Iterator[Row]:
    for k, kind in [(10, "text"), (14, "text"), (14, "npy")]:
        solve = bench.solve(k, f"--format {kind}")
        times = bench.time(f"{solve} -o {OUT}", f"{bench.dd(solve)} of={OUT}", is_quick=k == 10)
        work = f"k={bench.k(k)} {kind} to the cache"
        yield ratio(f"{work}, time over `dd`'s", times, work)
        if k == 10 and (bench.folder / "tromino-static").exists():
            static = f"{solve.replace('tromino', 'tromino-static')} -o {OUT}"
            times = bench.time(static, f"{bench.dd(solve)} of={OUT}", is_quick=True)
            yield ratio("the same, linked statically", times, f"{work}, static")
    for k in [12, 13, 14]:
        solve, work = bench.solve(k), f"k={bench.k(k)} text with >"
        commands = [f"sh -c 'exec {command} > {OUT}'" for command in [solve, bench.dd(solve)]]
        yield ratio(f"{work}, time over `dd`'s", bench.time(*commands, is_quick=k == 12), work)
    work = f"k={bench.k(14)} text into cat"
    writers = [solve, bench.dd(solve), f"./plain-pipe {bench.size(solve)}"]
    ours, dd, plain = bench.time(*(f"sh -c '{writer} | cat'" for writer in writers))
    yield ratio(f"{work}, time over `dd`'s", [ours, dd], work)
    yield ratio(f"{work}, time over plain writes into a 1 MiB pipe", [ours, plain])


def plain_writes(bench: Bench) -> Iterator[Row]:
    """Whether the limit of `tromino bench --dir` is a fair one."""
    rows = bench.own_rows("files", f"-k {bench.k(13)} --format text --dir .")
    for row, flag in [(rows[0], ""), (rows[-1], "conv=fsync")]:
        [dd] = bench.time(f"{bench.dd(bench.solve(13))} of={OUT} {flag}")
        plain = Runs([row["limit_seconds"]] * len(dd.values))
        yield ratio(f"plain writes to the {row['until']}, time over `dd`'s", [plain, dd])


def threads(bench: Bench) -> Iterator[Row]:
    """For each way out, the k at which the default threads do worst against one."""
    ks = [13, 14] if bench.tiny else range(8, 15)
    for way in [f"-o {OUT}", f"> {OUT}", "| cat"]:
        ratios = []
        for k in ks:
            commands = [f"sh -c '{bench.solve(k, flag)} {way}'" for flag in ["", "-j 1"]]
            default, one = bench.time(*commands, is_quick=k <= 12)
            ratios.append(default / one)
        detail = ", ".join(
            f"k={bench.k(k)} {r.median:.2f}" for k, r in zip(ks, ratios, strict=True)
        )
        yield Row(f"`{way}`: default threads over `-j 1`, at worst", max(ratios), detail)


def page_cache(bench: Bench) -> Iterator[Row]:
    solve = bench.solve(15, f"-o {OUT}")
    batch = (
        f"./tromino batch -q -k {bench.k(10)} --random {8 if bench.tiny else 800} --out-dir {OUT}"
    )
    for command in [solve, batch]:
        work = f"the cache's peak growth for `{command.removeprefix('./tromino ')}`"
        yield Row(work, Runs([peak_cache_growth(command, bench.folder)]), "MiB")


def against_textbook(bench: Bench) -> Iterator[Row]:
    builds = [bench.textbook(13), bench.textbook(13, "buffer")]
    printf, buffer, ours = bench.time(*builds, bench.solve(13))
    work = f"k={bench.k(13)} text to /dev/null, speed over"
    yield ratio(f"{work} textbook", [printf, ours])
    yield ratio(f"{work} textbook with its own buffer", [buffer, ours])
    to_file = [f"sh -c 'exec {bench.textbook(10)} > {OUT}'", bench.solve(10, f"-o {OUT}")]
    yield ratio(f"k={bench.k(10)} text to a file, speed over textbook", bench.time(*to_file))


def engine(bench: Bench) -> Iterator[Row]:
    halves = " & ".join(bench.solve(15, f"-j 1 --shard {half}/2") for half in [1, 2])
    solves = [bench.solve(15, "-j 1"), bench.solve(15, "-j 2"), f"sh -c '{halves}; wait'"]
    one, two, apart = bench.time(*solves, is_quick=True)
    yield ratio(f"k={bench.k(15)} text to /dev/null, two threads' speed over one's", [one, two])
    yield ratio("the same for two processes that share nothing", [one, apart])
    board, version = bench.time("./tromino solve -k 3", "./tromino --version", is_quick=True)
    detail = f"{board.median * 1000:.2f} ms - {version.median * 1000:.2f} ms"
    yield Row("k=3, milliseconds more than `--version`", (board - version) * 1000, detail)


def per_byte(bench: Bench, solves: dict[str, str]) -> Iterator[Row]:
    """Time for each byte to /dev/null, over that of the first."""
    times = alternate(list(solves.values()), 2 * bench.rounds, bench.folder)
    paces = [
        time * (1 / bench.size(solve)) for solve, time in zip(solves.values(), times, strict=True)
    ]
    for work, pace in zip(solves, paces, strict=True):
        yield Row(work, pace / paces[0], f"{1e-9 / pace.median:.1f} GB/s")


def sizes(bench: Bench) -> Iterator[Row]:
    solves = {f"k={bench.k(k)}": bench.solve(k) for k in [14, 12, 13, 15, 16]}
    for rows, cols in [(1 << bench.k(14), 1 << bench.k(13)), (1, 1 << 2 * bench.k(14) - 1)]:
        window = [f"{K32_CORNER}..{K32_CORNER + length}" for length in (rows, cols)]
        solve = f"./tromino solve -k 32 {HOLE} --rows {window[0]} --cols {window[1]}"
        solves[f"k=32, a window of {rows} x {cols}"] = solve
    side, length = (160, 3000) if bench.tiny else (16_000, 100_000_002)
    for size in [f"{side} {HOLE}", f"2x{length} --no-hole", f"{length}x2 --no-hole"]:
        solves[f"`-n {size.split()[0]}`"] = f"./tromino solve -n {size}"
    return per_byte(bench, solves)


def variants(bench: Bench) -> Iterator[Row]:
    for work, solve in [
        (f"k={bench.k(14)} text", bench.solve(14)),
        (f"k={bench.k(13)} text on one thread", bench.solve(13, "-j 1")),
        (f"k={bench.k(14)} `npy`", bench.solve(14, "--format npy")),
        (f"2^{bench.k(20)} columns", bench.solve(20, "--rows 12..268")),
        ("the same, with the one row of fat blocks", bench.solve(20, "--rows 0..256")),
        (f"2^{bench.k(24)} columns", bench.solve(24, "--rows 12..24")),
        (f"k={bench.k(14)} text to the cache", bench.solve(14, f"-o {OUT}")),
    ]:
        times = bench.time(f"{solve} --variant 1", solve)
        yield ratio(f"{work}, a variant's time over the default's", times)
    [seconds] = bench.time(f"./tromino solve -k 32 {HOLE} --variant 1 --rows 0..64 --cols 0..64")
    yield Row("64x64 cells around the hole of a k=32 variant", seconds * 1000, "ms")


def variant_ratios(bench: Bench, command: str) -> tuple[Runs, Runs]:
    """A variant's time over the default's, on one thread and on all."""
    flags = [f"--variant {variant} {threads}" for threads in ["-j 1", ""] for variant in [1, 0]]
    varied_alone, alone, varied, default = bench.time(*(f"{command} {more}" for more in flags))
    return varied_alone / alone, varied / default


def variant_batches(bench: Bench) -> Iterator[Row]:
    for size, count in [("-k 6", 4000), ("-n 101", 3000), ("-k 8", 1000), ("-k 10", 64)]:
        batch = f"batch {size} --random {2 if bench.tiny else count}"
        alone, together = variant_ratios(bench, f"./tromino {batch} -o -")
        work = f"`{batch}` as `npy`, a variant over the default on one thread"
        yield Row(work, alone, f"{together} on all")


def variant_strips(bench: Bench) -> Iterator[Row]:
    """For each mark and direction, the side from 2 to 23 at which a variant does worst."""
    sides = [11] if bench.tiny else range(2, 24)
    cells = 3000 if bench.tiny else 30_000_000
    for mark in ["id", "colour"]:
        for direction, size in [("high", "{side}x{length}"), ("wide", "{length}x{side}")]:
            alone, together = {}, {}
            for side in sides:
                board = size.format(side=side, length=cells // side // 6 * 6)
                solve = f"./tromino solve -n {board} --no-hole --tile-mark {mark}"
                alone[side], together[side] = variant_ratios(bench, solve)
            for threads, ratios in [("one thread", alone), ("all threads", together)]:
                side = max(ratios, key=ratios.__getitem__)
                work = f"{mark}s of strips on {threads}, a variant over the default at worst"
                median = statistics.median(runs.median for runs in ratios.values())
                yield Row(work, ratios[side], f"{side} {direction}; the median is {median:.2f}")


def marks(bench: Bench) -> Iterator[Row]:
    for mark in ["colour", "shape"]:
        times = bench.time(bench.solve(15, f"--tile-mark {mark} --sep="), bench.solve(15))
        yield ratio(f"k={bench.k(15)} unspaced {mark}s to /dev/null, time over IDs'", times)


def layouts(bench: Bench) -> Iterator[Row]:
    choices = [
        "--format text",
        "--format csv",
        "--width auto",
        "--width 12 --align left",
        "--width 40",
        "--hole-mark -1",
        "--quadrants br,tl,bl,tr",
        "--numbering postorder",
        "--format npy",
        "--format tiles",
        "--numbering row-major",
    ]
    return per_byte(bench, {f"`{flags}`": bench.solve(14, flags) for flags in choices})


def small_jobs(bench: Bench) -> str:
    count = 100 if bench.tiny else 100_000
    rows = (f"3,{job // 8 % 8},{job % 8},board{job}\n" for job in range(count))
    (bench.folder / "small.csv").write_text("k,row,col,name\n" + "".join(rows))
    return "./tromino batch -q small.csv"


def batches(bench: Bench) -> Iterator[Row]:
    large = f"./tromino batch -q -k {bench.k(10)} --random {8 if bench.tiny else 128}"
    for work, batch in [("128 boards of k=10", large), ("100,000 of k=3", small_jobs(bench))]:
        bench.output_of(f"{batch} --out-dir original")
        times = bench.time(f"{batch} --out-dir {OUT}", f"cp -r original {OUT}")
        bench.output_of("rm -r original")
        yield ratio(f"{work}, time over `cp -r`'s", times)
    holes = (f"5,{job // 32 % 32},{job % 32}\n" for job in range(100 if bench.tiny else 100_000))
    (bench.folder / "stack.csv").write_text("k,row,col\n" + "".join(holes))
    stack = f"./tromino batch -q stack.csv -o {OUT}"
    times = bench.time(stack, f"{bench.dd(stack)} of={OUT}")
    yield ratio("100,000 of k=5 as one array, time over `dd`'s", times)
    elbows = f"-k {bench.k(10)} --random {8 if bench.tiny else 10_000} --dialect luogu-p1228"
    [seconds] = bench.time(f"./tromino batch {elbows} --dry-run")
    yield Row("sizing 10,000 answers of k=10 for `luogu-p1228`", seconds * 1000, "ms")
    ks = [bench.k(k) for k in [7] * 400 + [10] * 30 + [12, 13]]
    rows = (f"{k},0,0,board{job}\n" for job, k in enumerate(ks))
    (bench.folder / "mixed.csv").write_text("k,row,col,name\n" + "".join(rows))
    mixed = f"./tromino batch -q mixed.csv --out-dir {OUT}"
    yield ratio("mixed sizes, two threads' speed over one's", bench.time(f"{mixed} -j 1", mixed))


def folders(bench: Bench) -> Iterator[Row]:
    parts = bench.solve(14, "-q --parts 16")
    times = bench.time(f"{parts} --out-dir {OUT}", f"{bench.dd(parts)} of={OUT}")
    work = f"k={bench.k(14)} text in 16 parts"
    yield ratio(f"{work}, time over `dd`'s", times, work)
    boards = f"./tromino batch -q -k 5 --random 1000 --variant 1-{2 if bench.tiny else 200}"
    arrays = f"{boards} --format npy --boards-per-file 1000 --out-dir {OUT}"
    times = bench.time(arrays, f"{boards} -o {OUT}")
    yield ratio("200,000 of k=5 as arrays of 1,000, time over one array's", times)
    whole = f"./tromino batch -q -k {bench.k(11)} --random 16"
    for work, command in [("those parts", parts), (f"16 boards of k={bench.k(11)}", whole)]:
        bench.output_of(f"{command} --out-dir folder; sync")
        times = bench.time("./tromino verify folder", "sh -c 'exec cat folder/*.txt'")
        bench.output_of("rm -r folder")
        yield ratio(f"verifying {work}, time over `cat`'s", times)


def checking(bench: Bench) -> Iterator[Row]:
    colours = "--tile-mark colour"
    for name, k, flags in [
        ("13.txt", 13, ""),
        ("13.npy", 13, ""),
        ("12.txt", 12, ""),
        ("colours.txt", 12, colours),
        ("11.txt", 11, ""),
        ("variant.txt", 11, f"--variant 1 {colours} --sep="),
    ]:
        bench.output_of(bench.solve(k, f"{flags} -o board-{name}"))
    verify = "./tromino verify"
    times = bench.time(bench.textbook(13), f"{verify} board-13.txt")
    yield ratio(f"verifying k={bench.k(13)} text, speed over textbook's writing it", times)
    for threads, flag in [("one thread", "-j 1"), ("all threads", "")]:
        for work, ours, other in [
            (f"k={bench.k(13)} text over `wc -l`", "board-13.txt", "wc -l board-13.txt"),
            (f"k={bench.k(13)} `npy` over `cat`", "board-13.npy", "cat board-13.npy"),
            (
                f"k={bench.k(12)} colours over IDs",
                f"{colours} board-colours.txt",
                f"{verify} {flag} board-12.txt",
            ),
            (
                f"k={bench.k(11)} text with `--loose` over without",
                "--loose board-11.txt",
                f"{verify} {flag} board-11.txt",
            ),
        ]:
            times = bench.time(f"{verify} {flag} {ours}", other)
            yield ratio(f"verifying {work}, on {threads}", times)
    count = 2 if bench.tiny else 4000
    variants = f"./tromino batch -q -k 6 --random {count} --variant 1-5"
    bench.output_of(f"{variants} --dtype u16 -o board-ids.npy")
    times = bench.time(f"{verify} board-ids.npy", "cat board-ids.npy")
    yield ratio("verifying 20,000 variants of 64x64 as `u16`, over `cat`", times)
    bench.output_of(f"{variants} --tile-mark shape -o board-shapes.npy")
    unflagged = f"sh -c '{verify} -q board-shapes.npy; test $? = 1'"
    times = bench.time(unflagged, f"{verify} --tile-mark shape board-shapes.npy")
    yield ratio("verifying them as shapes with no `--tile-mark`, over with it", times)
    # No command without --variant writes these bytes, for which the status is 1.
    explain = "sh -c './tromino explain board-variant.txt; test $? = 1'"
    verifies = [f"{verify} {colours} board-variant.txt {flag}" for flag in ["", "-j 1"]]
    explaining, *verifying = bench.time(explain, *verifies)
    work = f"explaining a k={bench.k(11)} variant in unspaced colours, over the quicker `verify`"
    yield ratio(work, [explaining, min(verifying)])
    bench.output_of("rm board-*")


def pictures(bench: Bench) -> Iterator[Row]:
    render = f"./tromino render {HOLE} -o picture.png"
    side = 1 << bench.k(10)
    window = f"{K32_CORNER}..{K32_CORNER + side}"
    times = bench.time(
        f"{render} -k 32 --rows {window} --cols {window}", f"{render} -k {bench.k(10)}"
    )
    yield ratio(f"a PNG of {side}x{side} cells, a window of k=32 over a whole board", times)


def memory(bench: Bench) -> Iterator[Row]:
    k32 = f"--rows 0..2 --cols 0..{1 << bench.k(13) * 2}"
    many = 100 if bench.tiny else 1_000_000
    arrays = f"./tromino batch -q -k 3 --hole 1,2 --variant 1-{many} --format npy"
    arrays += " --boards-per-file 10000"
    bench.output_of(f"{arrays} --out-dir arrays")
    bench.output_of(bench.solve(13, "-o board.txt"))
    for command in [
        "./tromino verify board.txt",
        f"./tromino render -k {bench.k(10)} -o picture.png",
        bench.solve(14, f"-o {OUT} --writer buffered"),
        bench.solve(14, f"-o {OUT} --writer mmap"),
        f"./tromino solve -k 32 {k32}",
        bench.solve(20, "--rows 0..24 --variant 1"),
        f"{small_jobs(bench)} --out-dir {OUT}",
        f"./tromino solve -q -k 17 --cols 0..64 --parts {many // 10} --out-dir {OUT}",
        f"{arrays} --out-dir {OUT}",
        "./tromino verify arrays",
    ]:
        work = command.removeprefix("./tromino ").strip()
        peaks = [
            peak_mebibytes(f"{command} -j 2", bench.folder) for _ in range(min(bench.rounds, 3))
        ]
        yield Row(f"`{work}`", Runs(peaks), "MiB")
    bench.output_of("rm -r board.txt arrays")


SUITES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    suite.__name__: suite
    for suite in [
        against_dd,
        threads,
        plain_writes,
        page_cache,
        against_textbook,
        engine,
        sizes,
        layouts,
        variants,
        variant_batches,
        variant_strips,
        marks,
        batches,
        folders,
        checking,
        pictures,
        memory,
    ]
}
