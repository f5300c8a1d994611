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
import product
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
    qemu: str
    # The chess computer, and the same engine behind UCI.
    image: str
    uci_image: str

    def twin(self, built: Path, suffix: str = "") -> Path:
        return built / "firmware-images" / f"host-{self.profile.lower()}{suffix}"


IMAGES, RISCV = "firmware-images", "riscv32imc-unknown-none-elf/release/inlay-riscv"
FIRMWARE = {
    "cortex-m0": Firmware(
        "Tiny", "qemu-system-arm -M microbit", f"{IMAGES}/tiny.elf", f"{IMAGES}/tiny-uci.elf"
    ),
    "cortex-m4": Firmware(
        "Small", "qemu-system-arm -M mps2-an386", f"{IMAGES}/small.elf", f"{IMAGES}/small-uci.elf"
    ),
    "rv32imc": Firmware(
        "Small", "qemu-system-riscv32 -M virt -cpu rv32,a=off,f=off,d=off -bios none", RISCV, RISCV
    ),
}
# By archive, the KiB of stack that docs/embedding.md promises for the usual calls, and for any.
CALL_STACKS = {"tiny": (8, 17), "small": (13, 21), "tiny-mcts": (12, 24), "small-mcts": (17, 24)}


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def counts(command: list[str]) -> list[int]:
    """The perft counts and the bench's nodes."""
    with Dialogue(command) as engine:
        return [*(engine.perft(fen, PERFT_DEPTH) for fen in PERFT_FENS), engine.bench()]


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

    shuffles = " g1f3 g8f6 f3g1 f6g8" * 110
    answer = engine.ask(f"position startpos moves{shuffles}\ngo depth 1", "bestmove")
    require(answer[-1] != "bestmove 0000", f"a long game gives {answer}")

    for position in (
        "fen 8/8/8/8/8/8/8/7K w",
        "startpos moves e2e5",
        "fen " + "8/" * 200,
        "",
        "\xff",
    ):
        answer = engine.ask(f"position {position}\ngo depth 1", "bestmove")
        require(
            "error" in answer[0] and answer[-1] == "bestmove 0000",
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


def check_uci(firmware: Firmware, built: Path, tools: Path) -> str:
    image, cap = built / "cross" / firmware.uci_image, ply_cap(firmware.profile)
    device = [*firmware.qemu.split(), *SERIAL.split(), str(image)]
    host = [str(firmware.twin(built, "-uci"))]
    bound = check_image(image, tools, cap)

    found = counts(device)
    require_same_counts(found, counts(host))
    with Dialogue(device) as engine:
        check_commands(engine)
        painted = painted_stack(engine, host, cap)
    require(painted <= bound, f"it used {painted} bytes of stack, past the bound of {bound}")
    game = play_game(device, host)
    return f"stack bound {bound} (painted {painted}), bench {found[-1]} nodes, game {game}"


def check_product(firmware: Firmware, built: Path, tools: Path) -> str:
    image = built / "cross" / firmware.image
    code, data, zeroed = map(int, output(tools / "llvm-size", image).splitlines()[1].split()[:3])
    bound = check_image(image, tools, ply_cap(firmware.profile))
    with (
        Dialogue([*firmware.qemu.split(), *SERIAL.split(), str(image)]) as device,
        Dialogue([str(firmware.twin(built))]) as twin,
    ):
        game = product.play_game(device, twin)
        painted = number_after("stack", device.ask("stack", "stack")[-1])
    require(painted <= bound, f"it used {painted} bytes of stack, past the bound of {bound}")
    memory = f"flash {code + data}, RAM {data + zeroed}"
    return f"{memory}, stack bound {bound} (painted {painted}), game {game}"


def check_archives(built: Path, tools: Path) -> str:
    """Each defines only Inlay's symbols, and no call in it takes more stack than is promised."""
    bounds = {}
    for name, promised in CALL_STACKS.items():
        archive = built / "cross" / IMAGES / f"libinlay-{name}.a"
        symbols = output(
            tools / "llvm-nm", "--extern-only", "--defined-only", "-j", archive
        ).split()
        foreign = [symbol for symbol in symbols if not symbol.startswith(("inlay_", "inlay-"))]
        require(not foreign, f"{archive.name} defines {foreign}")

        image, profile = archive.with_suffix(".elf"), name.removesuffix("-mcts").title()
        flags = (
            "-mthumb -nostartfiles --specs=nano.specs -Wl,-e,inlay_version,-Ttext=0,-z,noexecstack"
        )
        cpu = "-mcpu=cortex-m0" if profile == "Tiny" else "-mcpu=cortex-m4"
        whole = ("-Wl,--whole-archive", archive, "-Wl,--no-whole-archive")
        output("arm-none-eabi-gcc", cpu, *flags.split(), *whole, "-lm", "-o", image)
        paths = stack.worst_calls(str(tools / "llvm-objdump"), image, ply_cap(profile))
        bounds[name] = [stack.weight(path) for path in paths]
        for path, kib in zip(paths, promised, strict=True):
            require(stack.weight(path) <= kib << 10, f"{name} needs more:\n{stack.describe(path)}")
    return f"the most stack of any call is {bounds}"


def check_sketch(built: Path) -> str:
    """Runs the Arduino sketch, with the library's archive for a Cortex-M0+ and a stand-in core."""
    library, board, core = (
        built / "arduino/Inlay",
        ROOT / "examples/cortex-m",
        ROOT / "tools/targets/sketch",
    )
    sketch, image = (
        library / "examples/PlayOverSerial/PlayOverSerial.ino",
        built / "arduino/sketch.elf",
    )
    flags = "-mcpu=cortex-m0plus -mthumb -Os -Wall -Wextra -Werror -fno-exceptions"
    gcc = ["arm-none-eabi-gcc", *flags.split(), f"-I{board}", f"-I{library}/src"]
    output(
        *gcc,
        "-std=gnu++11",
        "-include",
        core / "Arduino.h",
        "-c",
        "-xc++",
        sketch,
        "-o",
        f"{image}.o",
    )
    sources = [board / name for name in ("console.c", "cortex_m.c", "mps2.c")]
    linking = [
        "-nostartfiles",
        "--specs=nano.specs",
        "-Wl,--gc-sections,-z,noexecstack",
        f"-T{core}/link.ld",
    ]
    output(
        *gcc,
        *linking,
        f"-L{board}",
        f"{image}.o",
        *sources,
        f"-L{library}/src/cortex-m0plus",
        "-linlay",
        "-o",
        image,
    )
    with Dialogue([*FIRMWARE["cortex-m4"].qemu.split(), *SERIAL.split(), str(image)]) as sketched:
        answer = sketched.ask("a3\r\nKe3\nback", "isn't legal")
        require(answer[:2] == ["Your move", "a3"] and len(answer) == 4, f"it answers {answer}")
        game = chess.Board()
        for san in answer[1:3]:
            game.push_san(san)
        require(sketched.ask("e2e4", "e4") == ["Your move", "e4"], "it takes no move back")
        answer_anew = sketched.ask("new\n0000\na3", "a3")[-3:]
        require(answer_anew == ["Your move", "a player can't pass", "a3"], f"it says {answer_anew}")
    return f"it answers a3 with {answer[2]}"


def check_hosted(target: str, built: Path) -> str:
    found = counts(
        ["qemu-aarch64", str(built / f"cross/firmware-images/{target}-unknown-linux-gnu-full-uci")]
    )
    require_same_counts(found, counts([str(built / "firmware-images/host-full-uci")]))
    return f"bench {found[-1]} nodes"


def main() -> None:
    built, tools = Path(sys.argv[1]), Path(sys.argv[2])
    for target in sys.argv[3:]:
        try:
            if target in FIRMWARE:
                print(f"{target}: {check_product(FIRMWARE[target], built, tools)}", flush=True)
                found = f"with UCI, {check_uci(FIRMWARE[target], built, tools)}"
            elif target == "archives":
                found = check_archives(built, tools)
            elif target == "sketch":
                found = check_sketch(built)
            else:
                found = check_hosted(target, built)
            print(f"{target}: {found}", flush=True)
        except (CheckError, stack.UnboundedError) as error:
            sys.exit(f"{target}: {error}")


if __name__ == "__main__":
    main()
