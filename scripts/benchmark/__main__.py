"""Builds tromino and its baselines, checks that they agree, and times them side by side.

Needs cargo, gcc, hyperfine and GNU time. At full size it takes 15 minutes and 6 GB of disk.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from chart import bar_chart
from suites import SUITES, Bench, Row

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent


def build(folder: Path) -> None:
    cargo = ["cargo", "build", "--release", "--quiet", "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(cargo, cwd=PROJECT).splitlines())
    binary = next(message["executable"] for message in messages if message.get("executable"))
    (folder / "tromino").symlink_to(binary)
    for name, flags in [("printf", []), ("buffer", ["-DOWN_BUFFER"])]:
        source, program = HERE / "textbook.c", folder / f"textbook-{name}"
        subprocess.run(["gcc", "-O2", *flags, source, "-o", program], check=True)


def check_same_bytes(bench: Bench) -> None:
    for k in [10, 13]:
        commands = [bench.solve(k), bench.textbook(k), bench.textbook(k, "buffer")]
        if len({bench.output_of(f"{command} | cksum") for command in commands}) != 1:
            sys.exit(f"the baselines and tromino print different bytes at k={bench.k(k)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--rounds", type=int, default=9, help="runs of each command")
    parser.add_argument("--dir", type=Path, help="a folder on the file system to measure")
    parser.add_argument("--chart", type=Path, help="where to draw the chart, as SVG")
    parser.add_argument("--tiny", action="store_true", help="small boards, to test this script")
    args = parser.parse_args()
    if missing := [
        tool for tool in ["cargo", "gcc", "hyperfine", "time"] if not shutil.which(tool)
    ]:
        sys.exit(f"install {' and '.join(missing)} first")

    rows: list[Row] = []
    with tempfile.TemporaryDirectory(dir=args.dir) as folder:
        bench = Bench(PROJECT, Path(folder).resolve(), args.rounds, args.tiny)
        build(bench.folder)
        check_same_bytes(bench)
        for name in args.only:
            print(f"\n| {name.replace('_', ' ')} | Figure | From |\n|---|---|---|")
            for row in SUITES[name](bench):
                print(f"| {row.work} | {row.figure:.2f} | {row.detail} |", flush=True)
                rows.append(row)
    bars = [(row.charted_as, row.figure) for row in rows if row.charted_as]
    if args.chart and bars:
        title = "Time to write a board, over dd's time for as many zeros (less is better)"
        args.chart.write_text(bar_chart(title, bars, "dd"))


if __name__ == "__main__":
    main()
