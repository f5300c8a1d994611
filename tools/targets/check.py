"""Runs the images that tools/targets/run has built, and compares each with the host.

usage: check.py TARGET_DIR LLVM_TOOLS_DIR TARGET...
"""

import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import stack
from dialogue import PATIENCE_SECONDS, CheckError, Dialogue, number_after, require

ROOT = Path(__file__).parents[2]
SERIAL = "-display none -serial stdio -no-reboot -kernel"

PERFT_DEPTH = 3
PERFT_FENS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
]
# Petrović's 218 moves, and queens enough to fill the move stack.
CROWDED_FENS = [
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    "kq6/qq1q1q1q/2q1q1q1/8/8/1Q1Q1Q2/Q1Q1Q1QQ/6QK w - - 0 1",
]
# Endings whose lines soon grow long.
DEEP_FENS = [
    "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1",
    "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1",
    "8/5pk1/6p1/7p/7P/6P1/5PK1/8 w - - 0 1",
    "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1",
]
ALLOCATOR = re.compile(r"\b_*(\w*alloc|free|sbrk)(_r)?\b")


@dataclass
class Firmware:
    profile: str
    image: str
    qemu: str


FIRMWARE = {
    "cortex-m0": Firmware("Tiny", "firmware-images/tiny.elf", "qemu-system-arm -M microbit"),
    "cortex-m4": Firmware("Small", "firmware-images/small.elf", "qemu-system-arm -M mps2-an386"),
    "rv32imc": Firmware(
        "Small",
        "riscv32imc-unknown-none-elf/release/inlay-riscv",
        "qemu-system-riscv32 -M virt -cpu rv32,a=off,f=off,d=off -bios none",
    ),
}


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def counts(command: list[str]) -> tuple[list[int], int]:
    """The perft counts and the bench's nodes, and then the bench's milliseconds."""
    with Dialogue(command) as engine:
        leaves = [engine.perft(fen, PERFT_DEPTH) for fen in PERFT_FENS]
        nodes, milliseconds = engine.bench()
    return [*leaves, nodes], milliseconds


def require_same_counts(found: list[int], expected: list[int]) -> None:
    require(found == expected, f"its perft and bench counts are {found}, and the host's {expected}")


def ply_cap(profile: str) -> int:
    sizes = (ROOT / "core/src/profile.rs").read_text().split(f"impl Sizes for {profile}")[1]
    return int(re.findall(r"type Plies = Len<(\d+)>", sizes)[0])


def check_image(image: Path, tools: Path, cap: int) -> int:
    """Gives the stack's bound."""
    symbols = output(tools / "llvm-nm", "--demangle", image)
    require(not ALLOCATOR.search(symbols), f"it links an allocator: {ALLOCATOR.search(symbols)}")
    bottom, top = (
        int(at, 16) for at in re.findall(r"(\w+) \w stack_(?:bottom|top)$", symbols, re.MULTILINE)
    )
    path = stack.worst_path(str(tools / "llvm-objdump"), image, cap)
    bound = stack.weight(path)
    require(
        bound <= top - bottom,
        f"its linker script's STACK_BYTES must be {bound}:\n{stack.describe(path)}",
    )
    return bound


def check_commands(engine: Dialogue) -> None:
    answer = engine.search(chess.STARTING_FEN, "depth 6")
    require(answer[-2].startswith("info depth 6 "), f"it doesn't search to depth 6: {answer}")

    engine.ask("go infinite", "info depth 3 ")
    require(
        not any("bestmove" in line for line in engine.ask("isready", "readyok")),
        "isready ends a search",
    )
    require(engine.ask("stop", "bestmove")[-1] != "bestmove 0000", "a stopped search has no move")
    engine.ask("go nodes 999999999", "info depth 3 ")
    engine.ask(" stop \r", "bestmove")
    engine.ask("go infinite\nuci", "uciok")
    engine.ask("go wtime 0 btime 999999999", "bestmove")

    # A busy machine can make a search late, but only a wrong clock can make it early.
    started = time.monotonic()
    engine.ask("go movetime 500", "bestmove")
    require(time.monotonic() - started > 0.4, "its clock runs fast")

    for position in (
        "fen 8/8/8/8/8/8/8/7K w",
        "startpos moves e2e5",
        "fen " + "8/" * 200,
        "",
        "\xff",
    ):
        answer = engine.ask(f"position {position}\ngo depth 1", "bestmove")
        require(
            "error" in answer[0] and answer[1:] == ["bestmove 0000"],
            f"`position {position}` gives {answer}",
        )


def reaching_cap(answer: list[str], cap: int) -> str | None:
    return next((line for line in answer if f" seldepth {cap - 1} " in line), None)


def deep_search(host: list[str], cap: int) -> tuple[str, int]:
    """A position and the nodes in which its search reaches the cap, which the host finds faster."""
    with Dialogue(host) as engine:
        for fen in DEEP_FENS:
            if line := reaching_cap(engine.search(fen, "nodes 500000"), cap):
                return fen, number_after("nodes", line) + 1
    raise CheckError("no search of DEEP_FENS reaches the ply cap")


def painted_stack(engine: Dialogue, host: list[str], cap: int) -> int:
    for fen, nodes in [*((fen, 20_000) for fen in CROWDED_FENS), deep_search(host, cap)]:
        answer = engine.search(fen, f"nodes {nodes}")
        move = chess.Move.from_uci(answer[-1].split()[1])
        require(move in chess.Board(fen).legal_moves, f"it plays {move} in {fen}")
    require(
        reaching_cap(answer, cap), "its search doesn't reach the ply cap, where the host's does"
    )
    return number_after("stack", engine.ask("stack", "stack")[-1])


def play_game(device: list[str], host: list[str]) -> str:
    """python-chess referees a game, in which the host must think exactly as the firmware does."""
    board, limit = chess.Board(), chess.engine.Limit(nodes=500)
    start = chess.engine.SimpleEngine.popen_uci
    with (
        start(device, timeout=PATIENCE_SECONDS) as firmware,
        start(host, timeout=PATIENCE_SECONDS) as twin,
    ):
        while not board.is_game_over(claim_draw=True):
            replies = [
                engine.play(board, limit, info=chess.engine.INFO_ALL) for engine in (firmware, twin)
            ]
            ours, theirs = (
                (reply.move, reply.info["score"], reply.info["nodes"]) for reply in replies
            )
            require(ours == theirs, f"it finds {ours} and the host {theirs} in {board.fen()}")
            require(replies[0].move, f"it has no move in {board.fen()}")
            board.push(replies[0].move or chess.Move.null())
    return f"{board.result(claim_draw=True)} in {board.ply()} plies"


def check_firmware(firmware: Firmware, built: Path, tools: Path) -> str:
    image, cap = built / "cross" / firmware.image, ply_cap(firmware.profile)
    device = [*firmware.qemu.split(), *SERIAL.split(), str(image)]
    host = [str(built / "firmware-images" / f"host-{firmware.profile.lower()}")]
    code, data, zeroed = map(int, output(tools / "llvm-size", image).splitlines()[1].split()[:3])
    bound = check_image(image, tools, cap)

    # With -icount the firmware's clock takes a nanosecond for each instruction.
    found, milliseconds = counts([*device, "-icount", "shift=0"])
    require_same_counts(found, counts(host)[0])
    with Dialogue(device) as engine:
        check_commands(engine)
        painted = painted_stack(engine, host, cap)
    require(painted <= bound, f"it used {painted} bytes of stack, past the bound of {bound}")
    return (
        f"flash {code + data}, RAM {data + zeroed}, stack bound {bound} (painted {painted}), "
        f"bench {found[-1]} nodes of {milliseconds * 1_000_000 // found[-1]} instructions, "
        f"game {play_game(device, host)}"
    )


def check_hosted(target: str, built: Path) -> str:
    found, _ = counts(
        ["qemu-aarch64", str(built / f"cross/firmware-images/{target}-unknown-linux-gnu-full")]
    )
    require_same_counts(found, counts([str(built / "firmware-images/host-full")])[0])
    return f"bench {found[-1]} nodes"


def main() -> None:
    built, tools = Path(sys.argv[1]), Path(sys.argv[2])
    for target in sys.argv[3:]:
        try:
            if target in FIRMWARE:
                print(f"{target}: {check_firmware(FIRMWARE[target], built, tools)}", flush=True)
            else:
                print(f"{target}: {check_hosted(target, built)}", flush=True)
        except (CheckError, stack.UnboundedError) as error:
            sys.exit(f"{target}: {error}")


if __name__ == "__main__":
    main()
