"""`test --detect` and its advice, on real programs. Needs tromino on the PATH, gcc and g++."""

import itertools
import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
SCRATCH = tempfile.TemporaryDirectory()
C = f"{SCRATCH.name}/c"
CPP = f"{SCRATCH.name}/cpp"
PYTHON = shlex.join([sys.executable, "-S", str(PROGRAMS / "solver.py")])
SIZES_AND_BASES = [{"SIZE": size, "BASE": base} for size in "kn" for base in "01"]


def setUpModule():
    for compiler, source, program in [("gcc", "solver.c", C), ("g++", "solver.cpp", CPP)]:
        warnings = ["-Wall", "-Wextra", "-Werror"]
        subprocess.run([compiler, *warnings, PROGRAMS / source, "-o", program], check=True)


def tearDownModule():
    SCRATCH.cleanup()


def run(command, settings):
    environment = os.environ | settings
    # Beside a large `target`, a program that shows no board would get no verdict.
    return subprocess.run(
        command, cwd=PROGRAMS, env=environment, capture_output=True, text=True, check=False
    )


def report(program, settings, *flags):
    result = run(["tromino", "test", "--json", *flags, program], settings)
    record = json.loads(result.stdout)
    assert result.returncode == (not record["passed"]), result
    return record


def each(*choices):
    """Every way to take one dictionary from each list, merged."""
    for parts in itertools.product(*choices):
        yield {name: value for part in parts for name, value in part.items()}


class Detection(unittest.TestCase):
    def check(self, program, settings):
        """The right program passes, and with a bug it fails there, under the same flags."""
        with self.subTest(program=program, **settings):
            right = report(program, settings, "--detect", "-k", "1,2,4")
            self.assertTrue(right["passed"], right)
            flags = shlex.split(right["flags"])
            self.assertTrue(report(program, settings, *flags, "-k", "5")["passed"])
            wrong = report(program, settings | {"BUG": "at-8x8"}, "--detect", "-k", "1-3")
            self.assertEqual((wrong["flags"], wrong["failure"]["size"]), (right["flags"], [8, 8]))

    def test_each_meaning_of_the_numbers(self):
        axes = [{"AXES": axes} for axes in ["row-col", "col-row", "xy", "up-col"]]
        for settings in each(SIZES_AND_BASES, axes, [{}, {"HOLE": "first"}]):
            self.check(C, settings)
            wrong = report(C, settings | {"BUG": "some-holes"}, "--detect")
            self.assertEqual(wrong["failure"]["hole"], [3, 0], settings)

    def test_commas_prompts_and_loops(self):
        formats = [{"FORMAT": format} for format in ["%d %d %d", "%d %d,%d", "%d,%d,%d"]]
        for settings in each(formats, [{}, {"LOOP": "yes"}], [{}, {"PROMPT": "yes", "BASE": "0"}]):
            self.check(C, settings)

    def test_each_layout_of_lines(self):
        layouts = [{"LINES_READ": lines} for lines in ["SRC", "S/RC", "S/R/C", "RC/S", "C/R/S"]]
        layouts.append({"LINES_READ": "S/RC", "SEPARATOR": ","})
        for settings in each(layouts, [{"SIZE": "n", "BASE": "0"}, {"LOOP": "yes"}]):
            self.check(PYTHON, settings)

    def test_arguments_and_each_kind_of_answer(self):
        answers = [{"ANSWER": answer} for answer in ["", "colours", "shapes", "letters", "list"]]
        for settings in each(answers, [{}, {"ARGS": "yes"}], SIZES_AND_BASES[1:3]):
            self.check(CPP, settings)

    def test_numbers_that_run_together_are_never_excused(self):
        for cell, side in [("%3d", 32), ("%2d", 8), ("%d", 8)]:
            failure = report(C, {"CELL": cell}, "--detect")["failure"]
            self.assertEqual((failure["fault"], failure["size"]), ("run-together", [side, side]))


class Advice(unittest.TestCase):
    def test_each_bug_gets_its_own_cause_and_no_other(self):
        causes = [
            (C, {"CELL": "%3d"}, "a space after each number"),
            (C, {"BUG": "from-zero"}, "first tile looks like the hole"),
            (C, {"BUG": "swapped-branches"}, "centre tile of the whole 4x4 board is wrong"),
            (C, {"BUG": "moving-counter"}, "keep a copy"),
            (C, {"BUG": "skipped-quadrant"}, "No tile was laid in the 4x4 square from (5,1)"),
            (C, {"BUG": "ignores-input"}, "ignores its input"),
            (C, {"BUG": "no-base-case"}, "recursion does not stop"),
            (C, {"BUG": "exit-status"}, "should exit with 0"),
            (PYTHON, {"BUG": "no-base-case"}, "recursion does not stop"),
            (PYTHON, {"BUG": "one-list"}, "all one list"),
        ]
        for (program, settings, cause), flag in itertools.product(causes, ["--loose", "--detect"]):
            with self.subTest(flag=flag, **settings):
                failure = report(program, settings, flag)["failure"]
                if (flag, cause) == ("--detect", "ignores its input"):
                    # Its one board is valid, and may be all that was asked of it.
                    self.assertIn("whatever size it is given", failure["verdict"])
                    continue
                advice = failure["advice"]
                # Where there is a cause, it is the last line, after what the board shows.
                last = advice.splitlines()[-1]
                self.assertEqual({words for _, _, words in causes if words in last}, {cause})

    def test_a_program_with_another_convention_gets_the_command_that_passes(self):
        for settings in [{"PROMPT": "yes"}, {"SIZE": "n", "AXES": "xy"}, {"LOOP": "yes"}]:
            command = report(C, settings, "-k", "1-2", "--base=1")["failure"]["better_command"]
            passed = json.loads(run(["sh", "-c", command], settings).stdout)
            self.assertEqual((passed["passed"], passed["cases"]), (True, 20), command)

    def test_a_real_bug_is_not_put_down_to_a_convention(self):
        for bug in ["at-8x8", "some-holes", "from-zero", "moving-counter", "ignores-input"]:
            self.assertIsNone(report(C, {"BUG": bug})["failure"]["better_command"], bug)


if __name__ == "__main__":
    unittest.main()
