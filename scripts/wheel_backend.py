"""Builds the Python package with maturin, and makes its wheel fit to be passed on.

Under pip, maturin alone leaves out the licence notices of the crates, tags the wheel for
this machine only, and keeps the builder's folders in the messages of panics.
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import maturin
import notices

get_requires_for_build_editable = maturin.get_requires_for_build_editable
get_requires_for_build_sdist = maturin.get_requires_for_build_sdist
get_requires_for_build_wheel = maturin.get_requires_for_build_wheel

Settings = Mapping[str, Any] | None

# pyproject.toml names the files in this folder as licences.
NOTICES = Path("python/notices")


def rustc(item: str) -> str:
    return subprocess.check_output(["rustc", "--print", item], text=True).strip()


def write_notices() -> None:
    if not shutil.which("cargo"):
        # maturin has asked pip for this installer, and would call it a moment later.
        os.environ.update(import_module("puccinialin").setup_rust())
    NOTICES.mkdir(exist_ok=True)
    target = os.environ.get("CARGO_BUILD_TARGET") or rustc("host-tuple")
    with (
        (NOTICES / "crates.txt").open("w", encoding="utf-8") as file,
        redirect_stdout(file),
    ):
        notices.main(target, "quader-python")
    of_rust = Path(rustc("sysroot"), "share/doc/rust/COPYRIGHT-library.html")
    if of_rust.is_file():
        shutil.copyfile(of_rust, NOTICES / "rust.html")


def hide_build_paths() -> None:
    """Cargo names the workspace's own files by relative paths, and all others in full."""
    folders = {
        os.environ.get("CARGO_HOME", Path.home() / ".cargo"): "cargo",
        os.environ.get("CARGO_TARGET_DIR", "target"): "target",
        rustc("sysroot"): "rust",
    }
    encoded = os.environ.get("CARGO_ENCODED_RUSTFLAGS")
    flags = (
        encoded.split("\x1f") if encoded else os.environ.get("RUSTFLAGS", "").split()
    )
    flags += [
        f"--remap-path-prefix={Path(old).absolute()}={new}"
        for old, new in folders.items()
    ]
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)


def build_wheel(
    wheel_directory: str,
    config_settings: Settings = None,
    metadata_directory: str | None = None,
) -> str:
    write_notices()
    hide_build_paths()
    arguments = maturin.get_maturin_pep517_args(config_settings)
    if not any(it.startswith(("--compatibility", "--manylinux")) for it in arguments):
        # Without a value, it asks for the oldest manylinux that the library runs on.
        arguments = ["--compatibility", *arguments]
    return str(maturin.build_wheel(wheel_directory, {"maturin.build-args": arguments}))


def with_notices(hook: Callable[[str, Settings], str]) -> Callable[..., str]:
    def run(directory: str, config_settings: Settings = None, *_: object) -> str:
        write_notices()
        return hook(directory, config_settings)

    return run


build_editable = with_notices(maturin.build_editable)
build_sdist = with_notices(maturin.build_sdist)
prepare_metadata_for_build_wheel = with_notices(
    maturin.prepare_metadata_for_build_wheel
)
