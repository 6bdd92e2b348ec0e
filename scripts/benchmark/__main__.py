"""Builds tromino and its baselines, checks that they agree, and times them side by side.

Needs cargo, gcc, hyperfine and GNU time. Three rounds take 12 minutes and 11 GB of disk.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from chart import bar_chart
from suites import SUITES, Bench, Row
from sweep import sweep

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
# The sweep takes long, and runs only when it is named.
CHOICES = SUITES | {"sweep": sweep}


def cargo_build(flags: list[str], env: dict[str, str]) -> str:
    cargo = ["cargo", "build", "--release", "--quiet", "--message-format=json-render-diagnostics"]
    printed = subprocess.check_output([*cargo, *flags], cwd=PROJECT, env=os.environ | env)
    messages = map(json.loads, printed.splitlines())
    return str(next(message["executable"] for message in messages if message.get("executable")))


def build(folder: Path, is_tiny: bool, binary: Path | None) -> None:
    # As scripts/release-archives builds it. Naming the target keeps the flags from proc macros.
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    linking = {"RUSTFLAGS": "-C target-feature=+crt-static -C relocation-model=static"}
    shutil.copy(binary or cargo_build([], {}), folder / "tromino")
    if not is_tiny and not binary:
        shutil.copy(cargo_build(["--target", host], linking), folder / "tromino-static")
    for name, flags in [("printf", []), ("buffer", ["-DOWN_BUFFER"])]:
        source, program = HERE / "textbook.c", folder / f"textbook-{name}"
        subprocess.run(["gcc", "-O2", *flags, source, "-o", program], check=True)
    subprocess.run(["gcc", "-O2", HERE / "plain_pipe.c", "-o", folder / "plain-pipe"], check=True)


def check_same_bytes(bench: Bench) -> None:
    for k in [10, 13]:
        commands = [bench.solve(k), bench.textbook(k), bench.textbook(k, "buffer")]
        if len({bench.output_of(f"{command} | cksum") for command in commands}) != 1:
            sys.exit(f"the baselines and tromino print different bytes at k={bench.k(k)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CHOICES, default=list(SUITES))
    parser.add_argument("--rounds", type=int, default=9, help="runs of each command")
    parser.add_argument("--dir", type=Path, help="a folder on the file system to measure")
    parser.add_argument("--chart", type=Path, help="where to draw the chart, as SVG")
    parser.add_argument("--binary", type=Path, help="a tromino to measure, in place of this one")
    parser.add_argument("--tiny", action="store_true", help="small boards, to test this script")
    args = parser.parse_args()
    if missing := [
        tool for tool in ["cargo", "gcc", "hyperfine", "time"] if not shutil.which(tool)
    ]:
        sys.exit(f"install {' and '.join(missing)} first")

    rows: list[Row] = []
    with tempfile.TemporaryDirectory(dir=args.dir) as folder:
        bench = Bench(Path(folder).resolve(), args.rounds, args.tiny)
        build(bench.folder, args.tiny, args.binary)
        check_same_bytes(bench)
        for name in args.only:
            print(f"\n| {name.replace('_', ' ')} | Figure | From |\n|---|---|---|")
            for row in CHOICES[name](bench):
                print(f"| {row.work} | {row.figure} | {row.detail} |", flush=True)
                rows.append(row)
    bars = [(row.charted_as, row.figure.median) for row in rows if row.charted_as]
    if args.chart and bars:
        title = "Time to write a board, over dd's time for as many zeros (less is better)"
        args.chart.write_text(bar_chart(title, bars, "dd"))


if __name__ == "__main__":
    main()
