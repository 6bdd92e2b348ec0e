"""The emitted C++ checker against the built-in one. Needs tromino on the PATH, and g++."""

import random
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPILE = ["g++", "-std=c++11", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined"]
NASTY_MARK = '"); ??/ \\ */ 洞'
OVERRIDES = [
    ["hackerrank", "--base", "0"],
    ["textbook", "--sep", ":", "--hole-mark", NASTY_MARK, "--cases", "counted"],
    ["padded", "--reads", "n", "--tile-mark", "colour", "--alphabet", "red,r,蓝", "--sep", ""],
]
JUNK = ["0", "1", "2", "7", "-1", "-+1", "+1", "01", "1.0", "1.5", "1e+0", "2.0e+01", "1" * 21]
JUNK += ["a", "A", "z", "@", "*", "[", '"', ",", ";", ":", " ", "\n", "\r\n", "YES", "NO", "CASE:1"]
JUNK += ["\u00a0", "\u3000", "\uff0c", "\uff11", "\u22121", "\u200b", "\ufeff", "\u3001", "\u00e9"]


def run(*command, given=b""):
    return subprocess.run(command, input=given, capture_output=True, check=False)


def inputs(flags, folder):
    """Test data for these flags, from `batch`."""
    name = flags[0]
    sizes = ["-n", "2x3,3,1,4x6,5x9,7,6x13"] if name == "cses2423" else ["-k", "0-3,5,6"]
    holes = ["--no-hole"] if name == "cses2423" else ["--random", "2"]
    batch = ["tromino", "batch", *sizes, *holes, "--numbered", "--out-dir", folder, "--dialect"]
    if run(*batch, *flags, "--cases-per-file", "2").returncode != 0:
        run(*batch, *flags).check_returncode()
    return sorted(folder.glob("*.in"))


def damaged(answer, rng):
    pieces = re.findall(r"-?\d+|[^\d]", answer)
    if not pieces:
        return rng.choice(JUNK)
    at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
    match rng.randrange(8):
        case 0:
            pieces[at] = rng.choice(JUNK)
        case 1:
            pieces.insert(at, rng.choice(JUNK))
        case 2:
            pieces[at], pieces[other] = pieces[other], pieces[at]
        case 3:
            pieces = [pieces[other] if piece == pieces[at] else piece for piece in pieces]
        case 4:
            del pieces[at:]
        case 5:
            pieces.append(rng.choice(JUNK))
        case 6:
            pieces = [rng.choice(" \n") if piece.isspace() else piece for piece in pieces]
        case _:
            lines = answer.splitlines(keepends=True)
            row = rng.randrange(len(lines))
            pieces = lines[:row] + lines[row:][:1] * rng.choice([0, 2]) + lines[row + 1 :]
    return "".join(pieces)


class CppCheckerTest(unittest.TestCase):
    def build(self, flags, protocol, folder):
        source = run("tromino", "checker", *flags, "--protocol", protocol, "--emit-cpp").stdout
        compiled = run(*COMPILE, "-xc++", "-", "-o", folder / "checker", given=source)
        self.assertEqual((compiled.returncode, compiled.stderr), (0, b""))
        return folder / "checker"

    def compare(self, flags):
        rng, statuses = random.Random(" ".join(flags)), set()
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            checkers = [[self.build(flags, "testlib", folder)]]
            checkers.append(["tromino", "checker", *flags, "--protocol", "testlib"])
            for given in inputs(flags, folder / "data"):
                right = given.with_suffix(".out").read_text()
                for answer in [right] + [damaged(right, rng) for _ in range(16)]:
                    (folder / "out").write_bytes(answer.encode())
                    cpp, ours = (run(*call, given, folder / "out", given) for call in checkers)
                    said = [(done.returncode, done.stderr.split()[0]) for done in (cpp, ours)]
                    self.assertEqual(*said, (flags, answer[:300], cpp.stderr, ours.stderr))
                    if answer == right and flags[0] != "noip2007":
                        self.assertEqual(cpp.returncode, 0, (flags, answer[:300]))
                    statuses.add(cpp.returncode)
        self.assertLessEqual({0, 1, 2}, statuses, flags)

    def test_every_dialect_gives_the_verdicts_of_the_command(self):
        listed = run("tromino", "judge", "--list").stdout.decode().splitlines()
        self.assertGreaterEqual(len(listed), 13)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.compare, [line.split()[:1] for line in listed] + OVERRIDES))

    def test_they_agree_on_typed_input_and_on_long_lines(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            checkers = [[self.build(["textbook"], "testlib", folder)]]
            checkers.append(["tromino", "checker", "textbook", "--protocol", "testlib"])
            large = run("tromino", "solve", "-k", "11").stdout.decode().replace("\n", " ")
            for given, answer, status in [
                ("(1,1,1)", "0\u00a01\n\uff11\u3000\uff11\n", 0),
                ("```text\r[1; 1 | '1']\r```", "0 1 1 1", 0),
                ("\uff11\uff0c1\uff0c2", "0 1 1 1", 1),
                ("1:1:1", "0 1 1 1", 3),
                ("11 1 1", large, 0),
                ("1 1 1", "0 1 1 1" + " " * (9 << 20), 2),
            ]:
                (folder / "in").write_bytes(given.encode())
                (folder / "out").write_bytes(answer.encode())
                files = [folder / "in", folder / "out", folder / "out"]
                statuses = [run(*call, *files).returncode for call in checkers]
                self.assertEqual(statuses, [status] * 2, given)

    def test_each_protocol_has_its_arguments_statuses_and_report(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            given, out, report = folder / "in", folder / "out", folder / "judgemessage.txt"
            given.write_text("1 1 1\n")
            for protocol, arguments, statuses in [
                ("testlib", ["--testset", "t", given, out, out, report, "-appes"], [0, 1, 2]),
                ("kattis", [given, out, folder, "case_sensitive"], [42, 43, 43]),
                ("hustoj", [given, given, out], [0, 1, 1]),
            ]:
                checker = self.build(["textbook"], protocol, folder)
                for answer, status in zip([b"0 1 1 1", b"1 1 1 0", b"<&"], statuses, strict=True):
                    out.write_bytes(answer)
                    self.assertEqual(run(checker, *arguments, given=answer).returncode, status)
                if protocol == "testlib":
                    self.assertIn(
                        '"presentation-error">stray text: &quot;&lt;&amp;', report.read_text()
                    )
                self.assertEqual(run(checker, given).returncode, 3 if protocol == "testlib" else 2)


if __name__ == "__main__":
    unittest.main()
