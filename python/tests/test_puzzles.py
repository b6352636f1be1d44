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


def test_colour_rules_are_replaced_and_not_added_to():
    piece, cell = ([{"at": (0, 0), "colour": colour}] for colour in (1, 2))
    puzzle = quader.Puzzle(pieces=[piece], target=cell, colour_fits=[(1, 2)])
    assert (counts(puzzle), counts(puzzle, colour_fits=[])) == ((1, 1), (0, 0))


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
        ("soma", {"min_level": 2**40}, "^min_level: invalid value.* u32$"),
        (quader.exact_cover([[1]]), {"copies": 2}, "exact cover"),
        ("soma", {"memory": "lots"}, '^memory must be a size such as "64M"'),
        ("soma", {"timeout": 0}, "^timeout must be positive"),
        ("soma", {"memory": 64}, "^memory, in bytes, must be at least"),
    ],
)
def test_errors_name_their_cause(source, keys, cause):
    with pytest.raises(quader.Error, match=cause):
        quader.count(source, **keys)


@pytest.mark.parametrize(
    "memory", ["1G", " 1.5 GiB", "64m", "1e9", 1e9, np.int64(2**30)]
)
def test_memory_is_bytes_or_a_size(memory):
    assert counts("soma", memory=memory) == (240, 11520)


def test_numbers_may_come_from_numpy():
    one, two, yes = np.int8(1), np.int64(2), np.True_
    assert quader.count("soma", threads=two, min_level=one, take_apart=yes).apart == 240
    assert next(quader.solve("soma", seed=two)) == next(quader.solve("soma", seed=2))
    [row] = quader.batch(
        "soma", limit=two, box=np.array([3, 3, 3]), timeout=np.float32(60)
    )
    assert row["solutions"] == 2
    assert quader.design({"box": "2x2x2"}, two, sizes=two * 2, steps=one) is not None
    assert quader.recurrence(np.array([1, 2, 4, 8, 16]), one).coefficients == [2]
    assert quader.cryptarithm("A+A=B", given={"A": two}, base=np.int64(8))["count"] == 1


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("memory", [1]),
        ("threads", 1.5),
        ("min_level", "2"),
        ("timeout", "1"),
        ("symmetry", None),
    ],
)
def test_an_option_of_the_wrong_type_is_named(option, value):
    with pytest.raises(TypeError, match=f"^{option} must be"):
        quader.count("soma", **{option: value})


V = [[1, 1], [1, 0]]


@pytest.mark.parametrize(
    "shape",
    [
        [[True, True], [True, False]],
        [(False, True), (True, True)],
        [np.array([False, True]), np.array([True, True])],
        np.array(V, bool),
        np.array([[0, 1], [1, 1]], bool),
        np.array([[1.0, 1.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]]),
        [[1, 1, 0, 0], [1, 0, 0, 0]],
        [[1, 1], [1]],
        [V],
        [[0, 0], [0, 1], [1, 1]],
        [(0, 1), (1, 0), (1, 1)],
        ["##", "#."],
    ],
)
def test_a_mask_is_never_taken_for_cells_nor_cells_for_a_mask(shape):
    for pieces in [{"V": shape}, [shape], [{"cells": shape}]]:
        assert counts(pieces=pieces, box="2x6", copies="any")[1] == 4
    assert len(quader.Puzzle(target=shape).target) == 3


@pytest.mark.parametrize("shape", [V, ((1, 1), (1, 0)), np.array(V), list(np.array(V))])
def test_a_shape_that_may_be_a_mask_or_cells_is_refused(shape):
    with pytest.raises(quader.Error, match="may be a mask or a list of cells"):
        quader.count(pieces={"V": shape}, box="2x6", copies="any")


def test_a_mask_means_the_same_as_an_array_and_as_lists():
    mask = np.array([[[1, 1], [0, 1], [0, 0]], [[1, 0], [0, 0], [1, 0]]])
    for part in [mask, mask[0].astype(bool), np.ones((2, 3), int)]:
        cells = [(*at, 0)[:3] for at in np.argwhere(part).tolist()]
        assert sorted(quader.Puzzle(target=part).target) == cells
        assert sorted(quader.Puzzle(target=part.tolist()).target) == cells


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
