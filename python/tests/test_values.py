"""Puzzles, solutions and counts as values: compared, hashed, pickled and printed."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest
import quader

BAR = [(0, 0), (1, 0)]
COVER = [["a long name", "x:red"], ["b", "x:red"], ["b"], [("c", 1)]]
MAKERS = {
    "puzzle": lambda: quader.Puzzle("soma"),
    "cover": lambda: quader.exact_cover(COVER, secondary=["x"]),
    "solution": lambda: next(quader.solve("soma")),
    "copies": lambda: next(quader.solve(pieces=[BAR, BAR, [(0, 0)]], box="1x5")),
    "balls": lambda: next(quader.solve("ball-pyramid")),
    "moves": lambda: next(islice(quader.solve("soma", take_apart=True), 7, None)),
    "options": lambda: next(quader.solve(quader.exact_cover(COVER, secondary=["x"]))),
    "design": lambda: quader.design({"box": "3x3x3"}, 5, steps=100)[0],
    "count": lambda: quader.count("soma", take_apart=True),
    "split": lambda: quader.count("dominoes", copies=8, box="4x4", by_symmetry=True),
    "recurrence": lambda: quader.recurrence([1, 1, 2, 3, 5, 8, 13]),
}


@pytest.mark.filterwarnings("ignore:pieces 1, 2 have the same")
@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_value_equals_its_like_and_its_pickled_copy(make):
    value, copy = make(), pickle.loads(pickle.dumps(make()))
    assert value == make() == copy != "soma"
    assert len({value, make(), copy}) == 1
    assert (str(copy), repr(copy)) == (str(value), repr(value))
    for name in ["pieces", "options", "moves", "level"]:
        assert getattr(copy, name, None) == getattr(value, name, None)


def test_values_that_differ_are_unequal():
    assert len(set(quader.solve("soma"))) == 240
    assert len({it for solution in quader.solve("soma") for it in solution.pieces}) > 7
    changes = [
        {},
        {"copies": 2},
        {"box": "3x9"},
        {"freedom": "mirror"},
        {"optional": True},
    ]
    assert len({quader.Puzzle("soma", **keys) for keys in changes}) == len(changes)
    assert quader.exact_cover([[1], [2]]) != quader.exact_cover([[1, 2]])


def test_a_puzzles_name_and_the_order_of_its_cells_do_not_matter():
    one = quader.Puzzle(pieces={"D": BAR}, box="2x1", name="one")
    assert one == quader.Puzzle(pieces={"D": BAR[::-1]}, target=BAR[::-1])
    assert quader.Puzzle(str(quader.Puzzle("soma"))) == quader.Puzzle("soma")


def test_a_process_pool_returns_solutions():
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as pool:
        designs = pool.submit(quader.design, {"box": "3x3x3"}, 5, steps=100).result()
        endless = pool.submit(
            quader.count, "pentacubes", copies="0-1", box="5x5x5", timeout=0.01
        )
        assert isinstance(endless.exception(), quader.Timeout)
    assert designs == [MAKERS["design"]()]
    assert designs[0].svg() == MAKERS["design"]().svg()


def test_a_count_prints_at_any_length():
    # Each cell takes one of five pieces.
    keys = {"pieces": {name: [(0, 0)] for name in "ABCDE"}, "copies": "any"}
    with pytest.warns(UserWarning, match="same shape"):
        puzzle = quader.Puzzle(**keys, box="1x7000")
    count, [row] = quader.count(puzzle), quader.batch(puzzle)
    assert count.total == row["total"] == 5**7000
    digits = str(count.total)
    assert len(digits) == 4893 and digits.endswith(str(5**7000 % 10**9))
    assert digits in repr(pickle.loads(pickle.dumps(count))) and digits in repr(row)


def test_a_solution_is_an_array_that_is_indexed_like_its_mask():
    board = np.ones((3, 5), bool)
    board[0, 0] = False
    solution = next(quader.solve("dominoes", copies="any", target=board))
    labels = solution.to_array()
    assert ((labels > 0) == board).all()
    for label, placed in enumerate(solution.pieces, 1):
        assert {(x, y, 0) for x, y in np.argwhere(labels == label)} == set(placed.cells)
    assert next(quader.solve("soma")).to_array().shape == (3, 3, 3)
    shifted = next(quader.solve(pieces=[BAR], target=[(-1, 0), (-2, 0)]))
    assert shifted.to_array().tolist() == [[1], [1]]
    with pytest.raises(quader.Error, match="no cells"):
        MAKERS["options"]().to_array()


def test_a_puzzle_has_its_pieces_and_its_target():
    soma = quader.Puzzle("soma")
    assert sorted(len(piece.cells) for piece in soma.pieces) == [3] + [4] * 6
    assert {piece.copies for piece in soma.pieces} == {(1, 1)}
    for placed in next(quader.solve(soma)).pieces:
        assert soma.pieces[placed.piece].name == placed.name
    pieces = {piece.name: piece.cells for piece in soma.pieces}
    assert quader.Puzzle(pieces=pieces, target=soma.target) == soma
    assert (MAKERS["cover"]().pieces, MAKERS["cover"]().target) == ([], [])


@pytest.mark.parametrize(
    "source", ["soma", "pentominoes", "pentahexes", {"box": "2x3"}]
)
def test_a_puzzle_draws_itself_even_if_it_lacks_a_part(source):
    drawing = quader.Puzzle(source, name="<b>")._repr_svg_()
    assert ElementTree.fromstring(drawing).findtext("{*}title") == "<b>"
    assert "NaN" not in drawing and "inf" not in drawing
    assert MAKERS["cover"]()._repr_svg_() is None
