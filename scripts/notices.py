#!/usr/bin/env python3
"""Prints the licence notices of everything that is linked into quader for one target.

notices.py TARGET [PACKAGE]
"""

import json
import re
import subprocess
import sys
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates(target: str, package: str) -> set[tuple[str, str]]:
    """Names and versions. Build scripts, macros and tests leave no code of theirs in the program."""
    tree = cargo(
        "tree",
        f"--package={package}",
        f"--target={target}",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    )
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def notices(folder: Path) -> list[str]:
    found = [path for path in folder.iterdir() if NOTICE.match(path.name)]
    files = [file for path in found for file in [path, *path.glob("*")]]
    return [
        file.read_text(encoding="utf-8").strip()
        for file in sorted(files)
        if file.is_file()
    ]


def main(target: str, package: str = "quader") -> None:
    linked = linked_crates(target, package)
    metadata = cargo("metadata", "--format-version=1", f"--filter-platform={target}")
    users: dict[str, list[str]] = {}
    print(
        "quader contains Rust's standard library (MIT OR Apache-2.0) and these crates:\n"
    )
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] is None or (crate["name"], crate["version"]) not in linked:
            continue
        name = f"{crate['name']} {crate['version']}"
        print(f"  {name}: {crate['license']}")
        texts = notices(Path(crate["manifest_path"]).parent)
        # The archive or wheel holds the Apache licence, which asks for no copyright line.
        if not texts and not re.search(
            r"(^|OR |/)Apache-2.0($| OR|/)", crate["license"]
        ):
            sys.exit(f"error: {name} comes without the text of its licence")
        for text in texts:
            users.setdefault(text, []).append(name)
    for text, names in users.items():
        print(f"\n{'=' * 80}\n{', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
