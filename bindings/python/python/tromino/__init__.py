"""Covers a board that lacks one cell with numbered L-shaped tiles, and checks anyone's tiling.

Rows and columns count from 0, from the top left. Tiles count from 1, and the hole is 0.

>>> import tromino
>>> grid = tromino.solve(1024, hole=(511, 512))
>>> tromino.verify(grid)
valid: 1024x1024, 349525 tiles, hole at 511,512
"""

from tromino import _core
from tromino._answers import Explanation, Fault, Verdict, explain, verify
from tromino._board import Board, Tile, solve

__all__ = ["Board", "Explanation", "Fault", "Tile", "Verdict", "explain", "solve", "verify"]
__version__: str = _core.VERSION

# The bridge to NumPy sets itself up at its first use, under a lock and without the GIL. A child
# that is forked while another thread holds that lock would hang, so the first use is here.
verify(solve(2))
