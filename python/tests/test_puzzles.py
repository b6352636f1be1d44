"""The ways to state a puzzle, and the errors that name what is wrong with one."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
import quader

DOMINOES = "box 2x3\npiece D copies 3\n##\n"
BAR = [(0, 0), (1, 0)]
BOARD = [(x, y) for x in range(2) for y in range(3)]


def counts(*source, **keys):
    count = quader.count(*source, **keys)
    return count.solutions, count.total


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        (DOMINOES, {}),
        ("\ufeff" + DOMINOES.replace("\n", "\r\n"), {}),
        ('{"pieces": "dominoes", "copies": 3, "box": "2x3"}', {}),
        ({"pieces": "dominoes", "copies": "any", "box": "9x9"}, {"target": BOARD}),
        ("dominoes", {"copies": (0, 5), "box": (2, 3)}),
        ("soma", {"pieces": [BAR], "copies": 3, "box": "2x3"}),
        (quader.Puzzle(pieces={"D": BAR}, copies=3), {"target": set(BOARD)}),
        (None, {"pieces": [{"cells": BAR, "copies": 3}], "target": iter(BOARD)}),
        (None, {"pieces": [np.ones((2, 1))], "copies": 3, "target": np.ones((2, 3))}),
        (None, {"pieces": np.ones((1, 1, 1, 2), bool), "copies": 3, "box": "2x3"}),
        (None, {"pieces": np.array([BAR]) + 5, "copies": 3, "box": np.array([2, 3])}),
        (None, {"pieces": [BAR], "copies": np.int8(3), "target": np.array(BOARD)}),
    ],
)
def test_every_form_gives_the_same_puzzle(source, keys):
    assert counts(source, **keys) == (2, 3)


def test_files_are_read_by_path_and_problem():
    two = f"puzzle small\n{DOMINOES}puzzle large\nbox 2x4\npiece copies 4\n##\n"
    Path("zwölf.quader").write_bytes(gzip.compress(two.encode()))
    assert counts(Path("zwölf.quader"), problem="large") == (4, 5)
    assert counts("zwölf.quader", problem=0) == (2, 3)
    assert [row["total"] for row in quader.batch("zwölf.quader")] == [3, 5]
    with pytest.raises(quader.Error, match=r"problem=: 0 \(small\), 1 \(large\)"):
        quader.count("zwölf.quader")


def test_a_mask_is_indexed_by_the_cells_of_a_solution():
    mask = np.zeros((2, 3, 4), bool)
    mask[1, 2, 1:] = True
    [solution] = quader.solve(pieces="3-ominoes", copies="0-1", target=mask)
    assert sorted(solution.pieces[0].cells) == [(1, 2, 1), (1, 2, 2), (1, 2, 3)]


@pytest.mark.parametrize("puzzle", ["soma", "ball-pyramid", "pentahexes"])
def test_a_puzzle_survives_its_text_its_keys_and_pickling(puzzle):
    first = quader.Puzzle(puzzle)
    for copy in [str(first), first.to_dict(), pickle.loads(pickle.dumps(first))]:
        assert str(quader.Puzzle(copy)) == str(first)


def test_equal_pieces_warn_at_the_callers_line():
    with pytest.warns(UserWarning, match="^pieces A, B, C have the same") as caught:
        assert counts(pieces=dict.fromkeys("ABC", BAR), box="2x3")[1] == 18
    assert counts(pieces=[BAR] * 3, box="2x3")[1] == 3
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("source", "keys", "cause"),
    [
        ("somma", {}, "^somma: no such file"),
        (None, {}, "name a puzzle"),
        ("pentominoes", {}, "^pentominoes: the target has no cells"),
        ("box 2x3\nwibble\n", {}, "^text, line 2: "),
        ("soma", {"boks": "3x9"}, "^boks: unknown field `boks`"),
        ("soma", {"holes": "few", "name": "x"}, "^holes: invalid type.* u32$"),
        ("soma", {"target": [(0.5, 1)]}, r"^target: a cell is \[x, y, z\]"),
        ("soma", {"target": [(0, 1), (0, 1)]}, "^the target has the cell 0,1,0 twice"),
        ("soma", {"target": np.array([[1, 1], [1, 0]])}, "^target: .* may be a mask"),
        ("soma", {"box": "999x999"}, "the limit is"),
        ("30-ominoes", {"box": "5x6"}, "30-ominoes"),
        ("soma", {"symmetry": "mirror"}, "expected one of: full, rotation, none"),
        ("soma", {"threads": 0}, "^threads must be at least 1, not 0"),
        ("soma", {"memory": 64}, "^memory, in bytes, must be at least"),
    ],
)
def test_errors_name_their_cause(source, keys, cause):
    with pytest.raises(quader.Error, match=cause):
        quader.count(source, **keys)


def test_an_option_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match="memory"):
        quader.count("soma", memory="1G")


def test_a_shape_in_place_of_a_puzzle_is_told_where_it_goes():
    with pytest.raises(TypeError, match="pass shapes as target="):
        quader.count(BOARD)


def test_a_list_that_may_be_a_mask_or_cells_is_refused():
    keys = {"box": "2x6", "copies": "any"}
    with pytest.raises(quader.Error, match="may be a mask or a list of cells"):
        quader.count(pieces={"V": [[1, 1], [1, 0]]}, **keys)
    assert counts(pieces={"V": ["##", "#."]}, **keys)[1] == 4
    domino = np.array([[False, False], [True, True]])
    assert counts(pieces={"D": domino}, **keys)[1] == 13
