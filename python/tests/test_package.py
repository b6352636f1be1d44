"""What the wheel holds, and what a type checker makes of it."""

import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import quader


def files():
    return [file for file in metadata.files("quader") if file.suffix != ".pyc"]


def test_it_holds_the_notices_of_the_crates():
    [notices] = [file for file in files() if file.name == "crates.txt"]
    text = notices.read_text(encoding="utf-8")
    assert "\n  pyo3 " in text and "\n  quick-xml " in text and "Copyright (c)" in text


def test_its_tag_lets_it_be_passed_on():
    assert "-linux_" not in metadata.distribution("quader").read_text("WHEEL")


def test_it_names_no_folder_of_its_builder():
    cargo = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    folders = [cargo, Path(__file__).parents[2], "path+file://"]
    # The installer writes these two.
    for file in (it for it in files() if it.name not in ("quader", "direct_url.json")):
        content = file.read_binary()
        assert not [it for it in folders if os.fsencode(it) in content], file


def test_mypy_finds_misspelt_keywords_and_nothing_else():
    calls = ["count", "solve", "batch", "Puzzle"]
    lines = [f"quader.{call}('soma', symetry='none')" for call in calls] + [
        "quader.count(pieces={'D': [(0, 0), (1, 0)]}, box=(2, 3), copies='any')",
        "quader.count('soma', memory='1G', threads=numpy.int64(2), timeout=1)",
        "quader.batch(['soma'], box=['3x9', (3, 3, 3)], memory=1e9, optional=True)",
        "quader.solve(target=numpy.ones((2, 2), bool), pieces='dominoes', copies=(0, 2))",
    ]
    Path("user.py").write_text("\n".join(["import numpy, quader", *lines]))
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    errors = [line for line in report.splitlines() if ": error:" in line]
    assert len(errors) == len(calls), report
    assert all('Unexpected keyword argument "symetry"' in error for error in errors)


def test_each_key_of_the_json_form_has_a_type():
    from quader._keys import Keys

    try:
        quader.Puzzle(wibble=1)
    except quader.Error as error:
        known = str(error).split("`")[3::2]
    assert set(known) == set(Keys.__annotations__)
