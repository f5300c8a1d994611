"""Installs the package in each way that users do, and runs the README's example.

Each install goes into a fresh virtual environment outside the checkout. The wheel is built from the
sdist, so it shows that both are whole; the git URL gives the last commit. With INLAY_LIBRARY set,
that library is packed and none is compiled. Given a wheel, it checks only that.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent.parent


def check(requirement: str, folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", str(folder), "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", requirement], check=True)

    # What was installed has to stand alone, without Rust or the checkout.
    hidden = ("INLAY_LIBRARY", "PYTHONPATH")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    bare["PATH"] = str(programs)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)[0]
    game = b"1. f3 e5 2. g4 Qh4# 0-1"
    # A frame of Zstandard with one raw block, to show that its unpacker was installed too.
    frame = b"\x28\xb5\x2f\xfd\x20" + bytes([len(game), len(game) << 3 | 1, 0, 0]) + game
    (folder / "game.pgn.zst").write_bytes(frame)
    review = [str(programs / "inlay-review"), "game.pgn.zst", "--depth", "4", "-o", "game.html"]
    for command in ([str(programs / "python"), "-c", example], review):
        subprocess.run(command, cwd=folder, env=bare, check=True)
    dialogue = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 4\n"
    said = subprocess.check_output([programs / "inlay"], input=dialogue, text=True, env=bare)
    if "uciok" not in said or not said.endswith("bestmove d8h4\n"):
        sys.exit(f"the command inlay said: {said}")
    print(f"{requirement} works", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if sys.argv[1:]:
            check(os.path.abspath(sys.argv[1]), scratch / "given")
            return
        subprocess.run([sys.executable, "-m", "build", "-q", "-o", scratch, PACKAGE], check=True)
        [wheel] = scratch.glob("*.whl")
        check(str(wheel), scratch / "from-wheel")
        check(f"git+{ROOT.as_uri()}#subdirectory=bindings/python", scratch / "from-git")


if __name__ == "__main__":
    main()
