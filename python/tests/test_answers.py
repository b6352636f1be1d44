"""Each kind of search, against published counts and plain Python."""

import doctest
import itertools
import json
import math
import pickle
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import quader


def test_the_manual_says_what_happens():
    page = Path(__file__).parents[2] / "docs/python.md"
    text = page.read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, tried > 10) == (0, True)


def test_symmetry_decides_what_is_one_solution():
    names = ["full", "rotation", "none"]
    counts = [quader.count("soma", symmetry=name).solutions for name in names]
    assert counts == [240, 480, 11520]


def test_counts_are_integers_of_any_size():
    before, fibonacci = 1, 1
    for _ in range(299):
        before, fibonacci = fibonacci, before + fibonacci
    keys = {"copies": "any", "box": "2x300"}
    assert quader.count("dominoes", **keys).total == fibonacci > 2**200
    assert [row["total"] for row in quader.batch("dominoes", **keys)] == [fibonacci]


def test_the_solutions_are_distinct_and_fill_the_target():
    seen = set()
    for solution in quader.solve("soma"):
        cells = [cell for placed in solution.pieces for cell in placed.cells]
        assert sorted(cells) == list(itertools.product(range(3), repeat=3))
        seen.add(tuple(frozenset(placed.cells) for placed in solution.pieces))
    assert len(seen) == 240


def test_a_seed_gives_its_own_solutions_again():
    first, again, other = (str(next(quader.solve("soma", seed=it))) for it in (1, 1, 2))
    assert first == again != other


def test_symmetric_solutions_are_those_of_the_split():
    keys = {"copies": "any", "box": "4x4"}
    split = quader.count("dominoes", by_symmetry=True, **keys).by_symmetry
    assert sum(row["total"] for row in split) == 36
    symmetric = sum(row["solutions"] for row in split if row["order"] > 1)
    assert len(list(quader.solve("dominoes", symmetric=True, **keys))) == symmetric > 0


def test_a_solution_draws_itself():
    solution = next(quader.solve("soma", name="<b> & co"))
    drawing = ElementTree.fromstring(solution._repr_svg_())
    assert drawing.findtext("{http://www.w3.org/2000/svg}title") == "<b> & co"
    assert str(solution).count("V") == 3


def test_taking_apart_gives_levels_and_moves():
    count = quader.count("soma", take_apart=True)
    assert (count.apart, count.levels, count.undecided) == (240, {1: 240}, 0)
    solution = next(quader.solve("soma", take_apart=True))
    assert sum(move["distance"] is None for move in solution.moves) == 6
    assert (solution.level, "and out" in str(solution)) == (1, True)
    assert list(quader.solve("soma", min_level=2)) == []
    assert next(quader.solve("soma")).moves is None


def test_a_turn_shortens_a_lock_if_the_gap_allows():
    count = quader.count("lock-27", take_apart=True)
    assert (count.levels, count.with_turns["levels"]) == ({27: 1}, {6: 1})
    assert quader.count("lock-27", moves="slides").with_turns is None
    [row] = quader.batch("lock-27", moves="turns", gap=0.05)
    assert "6" not in row["with_turns"]["levels"]
    [solution] = quader.solve("lock-27", moves="turns")
    assert (solution.level, solution.with_turns["level"]) == (27, 6)
    assert "turns a quarter" in str(solution)
    [design] = quader.design(
        {"box": "4x4x4"}, 4, holes=2, goal="turns", gap=0.3, steps=10000
    )
    assert design.level is None and design.with_turns["least_gap"] <= 0.3


def test_a_box_is_filled_and_its_solutions_are_sorted():
    box = {"text": "cavity 3x2x3\nopening top 2x1\nopening top 1x2"}
    [design] = quader.design(box, 3, cover_openings=True, steps=20000)
    assert quader.count(design.puzzle, moves="turns").with_turns["apart"] == 1
    search = {"pieces": "trominoes:L", "copies": 2, "moves": "slides"}
    levels = [it.level for it in quader.solve(box, **search)]
    best = quader.solve(box, sort="level", limit=2, **search)
    assert [it.level for it in best] == sorted(levels)[:-3:-1]


@pytest.mark.parametrize("puzzle", ["soma", "lock-27"])
def test_a_solution_is_drawn_as_the_command_draws_it(puzzle):
    solution = next(quader.solve(puzzle, take_apart=True))
    command = [
        sys.executable,
        "-m",
        "quader",
        "solve",
        puzzle,
        "--take-apart",
        "--limit=1",
    ]
    printed = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    assert printed.rstrip().endswith(str(solution))
    subprocess.run([*command, "--output=sheet.svg"], capture_output=True, check=True)
    sheets = [
        ElementTree.parse("sheet.svg").getroot(),
        ElementTree.fromstring(solution.svg()),
    ]
    theirs, ours = (
        [it.attrib for it in sheet.findall(".//{*}path")] for sheet in sheets
    )
    assert ours == theirs != []


def test_a_design_draws_its_pieces_from_a_set():
    [design] = quader.design({"box": "3x5"}, 3, pieces="pentominoes", steps=200)
    assert {placed.name for placed in design.pieces} < set("FILNPTUVWXYZ")
    assert quader.count(design.puzzle).solutions == 1
    with pytest.raises(quader.Error, match="grid"):
        quader.design({"box": "3x5"}, 3, pieces="pentahexes", steps=1)
    with pytest.raises(quader.Error, match="^aim: .* `unique`, `level`, `turns`$"):
        quader.design({"box": "3x5"}, 3, goal="hard")


def test_designs_have_one_solution():
    designs = quader.design({"box": "3x3x3"}, 5, sizes=(4, 7), steps=100, limit=2)
    assert len(designs) == 2
    for design in designs:
        assert all(4 <= len(placed.cells) <= 7 for placed in design.pieces)
        count = quader.count(design.puzzle, take_apart=True)
        assert (count.solutions, count.levels) == (1, {design.level: 1})


def test_exact_covers_agree_with_trying_every_choice():
    chance, items = random.Random(5), [0, (1, 2), "two words", "a|b", "x:y"]
    solvable = 0
    for _ in range(40):
        options = [chance.sample(items, chance.randint(1, 3)) for _ in range(9)]
        choices = (c for k in range(6) for c in itertools.combinations(range(9), k))
        expected = [
            list(choice)
            for choice in choices
            if sorted(items.index(it) for i in choice for it in options[i])
            == list(range(5))
        ]
        cover = pickle.loads(pickle.dumps(quader.exact_cover(options, primary=items)))
        assert sorted(it.options for it in quader.solve(cover)) == sorted(expected)
        assert quader.count(cover).solutions == len(expected)
        solvable += bool(expected)
    assert solvable > 10


def test_a_matrix_has_an_option_in_each_row():
    matrix = np.array([[1, 0, 0], [0, 1, 0], [1, 1, 0]])
    assert quader.count(quader.exact_cover(matrix)).total == 0
    cover = quader.exact_cover(matrix.astype(bool), secondary=[2])
    assert sorted(it.options for it in quader.solve(cover)) == [[0, 1], [2]]
    mixed = quader.exact_cover([np.array([1, 2]), [3], [1], [2, 3]])
    assert quader.count(mixed).total == 2


def test_options_share_a_secondary_item_of_one_colour():
    options = [["a", "x:red"], ["b", "x:blue"], ["b", "x:red"], ["b", "x"]]
    [solution] = quader.solve(quader.exact_cover(options, secondary=["x"]))
    assert (solution.options, solution._repr_svg_()) == ([0, 2], None)


@pytest.mark.parametrize("item", [0, np.int64(0), (1, 2), None, "a:b"])
def test_any_secondary_item_may_have_a_colour(item):
    options = [[7, f"{item}:red"], [8, f"{item}:blue"], [8, f"{item}:red"]]
    cover = quader.exact_cover(options, secondary=[item])
    assert [it.options for it in quader.solve(cover)] == [[0, 2]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"A": [1, 2], "B": [2], "C": [1]}, [[0], [1, 2]]),
        ({(1, 2): [5], (3, 4): [5]}, [[0], [1]]),
        ([[1], ["1"], [1, "1"]], [[0, 1], [2]]),
        ([["a//b", "\\"], ["\\"], ["a//b"]], [[0], [1, 2]]),
        ([[1, 0, 0], [0, 1, 1], [0, 1, 0]], [[0, 1]]),
        ([[1, 0], [0, 1], [1, 1]], [[0, 1], [2]]),
        ([[True, False], [False, True]], [[0, 1]]),
        ([[0], [1], [0, 1]], [[0, 1], [2]]),
    ],
)
def test_options_may_be_a_dict_or_a_matrix_of_lists(options, expected):
    found = quader.solve(quader.exact_cover(options))
    assert sorted(it.options for it in found) == expected


@pytest.mark.parametrize(
    ("options", "secondary", "cause"),
    [
        ([[1, (0, "red")]], [0], "mean the secondary '0:red'"),
        ([[1, "0"]], [0], "mean the secondary 0"),
        ([[1, 0]], ["0"], "mean the secondary '0'"),
        ([[1, "room:red"]], "room", "secondary is a list"),
        ([{1: None, 0: "red"}], [0], "not a dict"),
        ([[1, 0], [0, 1]], [], "may be a matrix"),
    ],
)
def test_options_with_two_readings_are_refused(options, secondary, cause):
    with pytest.raises((quader.Error, TypeError), match=cause):
        quader.exact_cover(options, secondary=secondary)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([[1], []], "^option 1 is empty"),
        ([[1], [1], [2]], '^option 2: "2" is not one of the items$'),
        ([[1, 1]], '^option 0: the option has "1" twice'),
    ],
)
def test_a_faulty_option_is_named(options, cause):
    with pytest.raises(quader.Error, match=cause):
        quader.exact_cover(options, primary=[1])


def test_families_give_a_row_for_each_member():
    rows = list(quader.batch("pentominoes", choose=3, box=(3, 5)))
    assert len(rows) == math.comb(12, 3)
    assert sum(row["solutions"] > 0 for row in rows) == 7
    rows = quader.batch("dominoes", copies="any", box=[(2, 3), "2x4..5"])
    assert [row["total"] for row in rows] == [3, 5, 8]
    rows = quader.batch("dominoes", copies=4, box="3x3", leave=True)
    assert [row["total"] for row in rows] == [4, 0, 4, 0, 2, 0, 4, 0, 4]
    assert quader.count("dominoes", copies=4, box="3x3", leave=5).total == 2
    rows = quader.batch("dominoes", copies=4, box="flat")
    assert sorted(row["total"] for row in rows) == [1, 5]


def test_a_row_has_the_keys_of_the_command():
    [row] = quader.batch("soma", take_apart=True)
    command = [
        sys.executable,
        "-m",
        "quader",
        "batch",
        "soma",
        "--take-apart",
        "--json",
    ]
    printed = json.loads(
        subprocess.run(command, capture_output=True, check=True).stdout
    )
    assert row | {"seconds": 0} == printed | {"seconds": 0}


def test_a_batch_is_lazy_and_keeps_going_after_a_failed_count():
    sources = itertools.chain(["pentominoes"], itertools.repeat(quader.Puzzle("soma")))
    first, second = itertools.islice(quader.batch(sources, limit=2), 2)
    assert (first["status"], first["error"]) == ("error", "the target has no cells")
    assert (second["status"], second["solutions"]) == ("limit", 2)


def test_a_recurrence_needs_enough_terms():
    found = quader.recurrence([1, 1, 2, 3, 5, 8, 13], offset=0)
    assert (found.coefficients, found.start, found.confirmed_by) == ([1, 1], 2, 3)
    assert quader.recurrence([1, 1, 2, 3]) is None


def test_hourglasses():
    assert quader.hourglass([2, Fraction(7, 2)], 4.5)["steps"] == 4
    assert quader.hourglass([4, 7], 1)["solvable"] is False
    assert quader.hourglass([4, 7], 1, prep=True)["solvable"] is True
    assert quader.hourglass([4, 7], 1, minimize="prep")["solvable"] is True
    with pytest.raises(quader.Error, match="^-4: "):
        quader.hourglass([-4, 7], 1)
    assert quader.hourglass([Fraction(7, 2)], 4)["solvable"] is False
    with pytest.raises(quader.Error, match="one glass or two"):
        quader.hourglass(["4,7"], 9)


def test_cryptarithms():
    answer = quader.cryptarithm("A+B=C", given={"a": 1}, limit=2)
    assert (answer["count"], len(answer["solutions"])) == (7, 2)
    assert quader.cryptarithm("SEND+MORE=MONEY", explain=True)["steps"]
    with pytest.raises(quader.Error, match="column"):
        quader.cryptarithm("SEND+=MONEY")
    with pytest.warns(UserWarning, match="^no explanation") as caught:
        assert quader.cryptarithm("AB^2=CAB", explain=True)["count"] == 1
    assert caught[0].filename == __file__


def test_rings_copies_and_draws_reach_python(tmp_path):
    keys = {"pieces": "dominoes", "copies": "any"}
    assert quader.count(box="4x4", wrap="xy", scratch=tmp_path, **keys).total == 272
    split = quader.count(box="2x2", optional=True, by_copies=True, **keys)
    assert split.by_copies == {0: 1, 1: 4, 2: 2}
    rows = quader.batch([keys | {"box": "2x3"}], by_copies=True)
    assert [row["by_copies"] for row in rows] == [{"3": 3}]
    assert next(quader.solve(box="4x4", seed=1, **keys)).uniform
    assert next(quader.solve(box="4x4", **keys)).uniform is None
