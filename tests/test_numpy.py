"""The npy format against NumPy, in both directions. Needs tromino on the PATH."""

import io
import itertools
import subprocess
import unittest

import numpy as np


def tromino(arguments, data=b""):
    command = ["tromino", *arguments.split()]
    return subprocess.run(command, input=data, capture_output=True, check=False).stdout


def saved(array, version=None):
    file = io.BytesIO()
    if version:
        np.lib.format.write_array(file, array, version)
    else:
        np.save(file, array)
    return file.getvalue()


def from_text(flags, dtype):
    lines = tromino(f"solve {flags}").splitlines()
    return np.array([[int(label) for label in line.split()] for line in lines], dtype)


class NumpyTest(unittest.TestCase):
    def test_our_bytes_are_those_of_numpy_save(self):
        for flags, dtype in [
            ("-k 0", "<u4"),
            ("-k 3 --hole 1,2", "<u4"),
            ("-k 10 --hole 511,512", "<u4"),
            ("-k 7 --shard 2/3", "<u4"),
            ("-k 16 --rows 65533..", "<u4"),
            ("-n 1000x7 --hole 5,5", "<u4"),
            ("-n 6x9 --no-hole --tile-mark shape", "u1"),
            ("-k 17 --rows 131071..", "<u8"),
            ("-k 32 --rows 4294967290.. --cols 4294967200..", "<u8"),
        ]:
            with self.subTest(flags):
                ours, expected = tromino(f"solve {flags} --format npy"), from_text(flags, dtype)
                self.assertEqual(ours, saved(expected))
                np.testing.assert_array_equal(np.load(io.BytesIO(ours)), expected)

    def test_a_stack_is_the_array_of_its_boards(self):
        holes = ["0,0", "4,7", "0,0"]
        table = "n,row,col\n" + "".join(f"5x8,{hole}\n" for hole in holes)
        for name, dtype in [("u8", "u1"), ("u16", "<u2"), ("u32", "<u4"), ("u64", "<u8")]:
            boards = np.stack([from_text(f"-n 5x8 --hole {hole}", dtype) for hole in holes])
            self.assertEqual(tromino(f"batch - --dtype {name} -o -", table.encode()), saved(boards))

    def test_every_integer_array_is_verified(self):
        grid = from_text("-k 4 --hole 2,9", int)
        for *dtype, order, version in itertools.product("<>", "iu", "1248", "CF", [1, 2, 3]):
            with self.subTest(dtype=dtype, order=order, version=version):
                array = np.array(grid - (dtype[1] == "i"), "".join(dtype), order=order)
                verdict = tromino("verify", saved(array, (version, 0)))
                self.assertIn(b": valid: 16x16, 85 tiles, hole at 2,9", verdict)
                array[15, 0] = 100
                self.assertIn(b"(15,1)", tromino("verify", saved(array, (version, 0))))

    def test_savetxt_is_verified(self):
        file = io.BytesIO()
        np.savetxt(file, from_text("-k 5 --hole 2,9", int))
        self.assertIn(b"hole at 2,9", tromino("verify", file.getvalue()))


if __name__ == "__main__":
    unittest.main()
