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
from ._results import Best, Count, Placed, Recurrence, Solution
from ._riddles import cryptarithm, hourglass
from ._search import batch, best, count, design, recurrence, solve

__version__: str = _VERSION
__all__ = [
    "Best",
    "Count",
    "Error",
    "Piece",
    "Placed",
    "Puzzle",
    "Recurrence",
    "Solution",
    "Timeout",
    "batch",
    "best",
    "count",
    "cryptarithm",
    "design",
    "exact_cover",
    "hourglass",
    "recurrence",
    "solve",
]
