"""Measures what the firmware's searches cost, once tools/targets/run has built it.

usage: measure.py TARGET_DIR             each processor's instructions a node, and highest levels
       measure.py --nodes IMAGE QEMU...  the instructions a node of any image that speaks UCI
"""

import sys
from pathlib import Path

from check import FIRMWARE, ROOT, SERIAL
from dialogue import Dialogue, number_after

NODES = 2000
GAME_PLIES, GAMES, LEVELS = 80, 2, range(2000, 2851, 50)
SECONDS, MEGAHERTZ, CYCLES_AN_INSTRUCTION = 5, (48, 133, 168), 1.5


def counted(qemu: str, image: Path | str) -> Dialogue:
    """With -icount, a millisecond of the firmware's clock is a million instructions."""
    return Dialogue([*qemu.split(), *SERIAL.split(), str(image), "-icount", "shift=0"])


def per_node(lines: list[str]) -> int:
    nodes, time = (sum(number_after(word, line) for line in lines) for word in ("nodes", "time"))
    return 1_000_000 * time // nodes


def search_cost(engine: Dialogue) -> int:
    fens = (ROOT / "core/src/engine/bench.epd").read_text().splitlines()
    return per_node([engine.search(fen, f"nodes {NODES}")[-2] for fen in fens])


def self_play(computer: Dialogue, level: int, seed: int, plies: int) -> list[str]:
    """The lines that tell each move's nodes and time."""
    computer.ask(f"new {seed}\nlevel {level}\nlegal", "legal")
    lines = []
    for _ in range(plies):
        *_, how, played = computer.ask("reply 999999999", "played")
        lines += [how] if how.startswith("search") else []
        if " *" not in played:
            break
    return lines


def highest_levels(host: Dialogue, cost: int) -> list[int | None]:
    """At each clock rate, the highest level that makes nine moves in ten in time."""
    highest: dict[int, int | None] = dict.fromkeys(MEGAHERTZ)
    in_time = list(MEGAHERTZ)
    for level in LEVELS:
        lines = [line for seed in range(GAMES) for line in self_play(host, level, seed, GAME_PLIES)]
        nodes = sorted(number_after("nodes", line) for line in lines)[9 * len(lines) // 10]
        cycles = nodes * cost * CYCLES_AN_INSTRUCTION
        if not (in_time := [rate for rate in in_time if cycles <= SECONDS * rate * 1_000_000]):
            break
        highest |= dict.fromkeys(in_time, level)
    return list(highest.values())


def main() -> None:
    if sys.argv[1] == "--nodes":
        with counted(" ".join(sys.argv[3:]), sys.argv[2]) as engine:
            print(search_cost(engine))
        return
    built = Path(sys.argv[1])
    for target, firmware in FIRMWARE.items():
        with counted(firmware.qemu, built / "cross" / firmware.uci_image) as engine:
            cost = search_cost(engine)
        with counted(firmware.qemu, built / "cross" / firmware.image) as computer:
            level_cost = per_node(self_play(computer, 2200, 0, 30))
        with Dialogue([str(firmware.twin(built))]) as host:
            levels = dict(zip(MEGAHERTZ, highest_levels(host, level_cost), strict=True))
        print(f"{target}: {cost} instructions a node, {level_cost} in a level; by MHz {levels}")


if __name__ == "__main__":
    main()
