import pytest
import quader


def test_the_best_packing_can_be_read_and_drawn():
    best = quader.best("pentominoes", box="4x4", goal="fill")
    assert (best.value, best.bound, best.proven) == (15, 15, True)
    assert (best.solution.to_array() > 0).sum() == 15
    assert "." in str(best.solution) and "<svg" in best.solution.svg()
    assert quader.best("dominoes", box="3x3", goal="fewest") == quader.Best(
        None, None, True, None
    )
    with pytest.raises(quader.Error, match="most, fewest, fill"):
        quader.best("dominoes", box="3x3", goal="least")


def test_a_search_out_of_time_is_unproven():
    assert not quader.best("tetromino:S", box="40x40", time=0.2).proven


def test_a_batch_gives_the_best_of_each_member():
    rows = quader.batch("tetromino:T", box="nxn:1..6", best="most")
    assert [row["value"] for row in rows] == [0, 0, 1, 4, 5, 8]


def test_a_count_has_its_proof():
    count = quader.count("tetromino:I", box="30x30", copies="any")
    assert count.total == 0 and len(count.proof["weights"]) == 900
