"""Prints `THIRD-PARTY-NOTICES`: the licences of all that the program and the libraries link in."""

from __future__ import annotations

import json
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
NOT_CRATES = [("Syzygy", "syzygy/NOTICE"), ("Zig, libunwind, mingw-w64", "tools/dist/NOTICE")]
PREAMBLE = """\
Inlay's program and libraries hold other people's work, under the licences below. Where a crate
offers a choice that includes the MIT licence, Inlay takes that. `make notices` writes this file.

They also hold parts of Rust's standard library, copyright the Rust Project Contributors, under
the MIT licence or the Apache License 2.0."""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def linked() -> set[tuple[str, str]]:
    """The name and version of each crate that is linked in on any platform."""
    edges = ["--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none"]
    rows = map(str.split, cargo("tree", "-p", "inlay-uci", "-p", "inlay-ffi", *edges).splitlines())
    return {(row[0], row[1].removeprefix("v")) for row in rows if row}


def licence(folder: Path, terms: str, authors: list[str]) -> str:
    names = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE")
    files = sorted(path for path in folder.iterdir() if path.name.upper().startswith(names))
    mit = [path for path in files if "MIT" in path.name.upper() and " AND " not in terms]
    texts = (path.read_text(encoding="utf-8").strip() for path in mit or files if path.is_file())
    return "\n\n".join(texts) or f"{terms}, by {', '.join(authors) or 'its authors'}."


def main() -> None:
    wanted, crates_by_text = linked(), defaultdict(set)
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if crate["source"] and (crate["name"], crate["version"]) in wanted:
            text = licence(Path(crate["manifest_path"]).parent, crate["license"], crate["authors"])
            crates_by_text[text].add(crate["name"])
    sections = [(title, (ROOT / path).read_text("utf-8").strip()) for title, path in NOT_CRATES]
    sections += sorted((", ".join(sorted(names)), text) for text, names in crates_by_text.items())
    print(PREAMBLE, *(f"==== {title}\n\n{text}" for title, text in sections), sep="\n\n")


if __name__ == "__main__":
    main()
