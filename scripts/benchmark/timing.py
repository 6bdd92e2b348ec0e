"""Alternating whole-process runs, timed by hyperfine."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Every command writes here, relative to the scratch folder.
OUT = "out"
REMOVE_OUT = f"rm -rf {OUT}"


@dataclass(frozen=True)
class Runs:
    """A figure from each round. Two are compared round by round, as those ran side by side."""

    values: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def __truediv__(self, other: "Runs") -> "Runs":
        return Runs([a / b for a, b in zip(self.values, other.values, strict=True)])

    def __sub__(self, other: "Runs") -> "Runs":
        return Runs([a - b for a, b in zip(self.values, other.values, strict=True)])

    def __mul__(self, factor: float) -> "Runs":
        return Runs([value * factor for value in self.values])

    def __lt__(self, other: "Runs") -> bool:
        return self.median < other.median

    def __str__(self) -> str:
        """The median and the range, less the highest and the lowest tenth of many runs."""
        ordered = sorted(self.values)
        dropped = len(ordered) // 10
        decimals = 2 if self.median < 10 else 1 if self.median < 100 else 0
        figures = (self.median, ordered[dropped], ordered[-1 - dropped])
        median, low, high = (f"{figure:.{decimals}f}" for figure in figures)
        return f"{median} ({low} to {high})" if len(ordered) > 1 else median


def alternate(
    commands: Sequence[str],
    rounds: int,
    folder: Path,
    prepare: str = REMOVE_OUT,
    warm_ups: int = 1,
) -> list[Runs]:
    """Each command's seconds. A round runs each once, and the next starts one later."""
    report = folder / "hyperfine.json"
    times: list[list[float]] = [[] for _ in commands]
    for round_number in range(warm_ups + rounds):
        order = [(round_number + step) % len(commands) for step in range(len(commands))]
        flags = ["--shell=none", "--runs=1", "--style=none", f"--prepare={prepare}"]
        subprocess.run(
            ["hyperfine", *flags, f"--export-json={report}", *(commands[i] for i in order)],
            cwd=folder,
            check=True,
        )
        for index, result in zip(order, json.loads(report.read_text())["results"], strict=True):
            times[index].append(result["times"][0])
    subprocess.run(REMOVE_OUT.split(), cwd=folder, check=True)
    return [Runs(runs[warm_ups:]) for runs in times]


def peak_mebibytes(command: str, folder: Path) -> float:
    """The largest resident set of one run, by GNU time."""
    timed = f"{REMOVE_OUT}; env time --format=%M --output=peak {command}; {REMOVE_OUT}"
    subprocess.run(["sh", "-ec", timed], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return int((folder / "peak").read_text()) / 1024


def cached_mebibytes() -> float:
    kibibytes = Path("/proc/meminfo").read_text().split("\nCached:")[1].split()[0]
    return int(kibibytes) / 1024


def peak_cache_growth(command: str, folder: Path) -> float:
    """How many MiB the page cache grows by at most, sampled during one run."""
    before = peak = cached_mebibytes()
    with subprocess.Popen(command.split(), cwd=folder) as process:
        while process.poll() is None:
            peak = max(peak, cached_mebibytes())
            time.sleep(0.01)
    subprocess.run(REMOVE_OUT.split(), cwd=folder, check=True)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak - before
