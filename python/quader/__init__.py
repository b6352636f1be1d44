"""Counts, lists and shows the ways to pack polycubes or polyominoes into a shape.

>>> import quader
>>> quader.count("soma").solutions
240
"""

from ._exact_cover import exact_cover
from ._feeds import Timeout
from ._native import VERSION as _VERSION
from ._native import Error
from ._puzzle import Piece, Puzzle
from ._results import Count, Placed, Recurrence, Solution
from ._riddles import cryptarithm, hourglass
from ._search import batch, count, design, recurrence, solve

__version__: str = _VERSION
__all__ = [
    "Count",
    "Error",
    "Piece",
    "Placed",
    "Puzzle",
    "Recurrence",
    "Solution",
    "Timeout",
    "batch",
    "count",
    "cryptarithm",
    "design",
    "exact_cover",
    "hourglass",
    "recurrence",
    "solve",
]
