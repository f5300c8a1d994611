"""Measure Inlay's speed beside its peers, and print the ratios.

Machines are noisy, so rivals take turns within one run and each keeps its best round.
"""

import argparse
import random
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
MIDDLEGAME = "position startpos moves d2d4 g8f6 c2c4 e7e6 b1c3 f8b4 e2e3 e8g8"
ROUNDS = 5


class Engine:
    """A UCI process."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, last: str) -> str:
        """Send a line, and give all output up to the line that begins with `last`."""
        self.send(line)
        answer = ""
        for reply in self.process.stdout or ():
            answer += reply
            if reply.startswith(last):
                return answer
        raise RuntimeError(f"the engine ended before '{last}'")


@contextmanager
def started(program: str) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
        engine = Engine(process)
        engine.ask("uci", "uciok")
        engine.ask("isready", "readyok")
        yield engine


def output(*command: str) -> str:
    done = subprocess.run(command, check=True, capture_output=True, text=True)
    return done.stderr + done.stdout


def last_number(pattern: str, text: str) -> float:
    return float(re.findall(pattern, text)[-1])


def compare(what: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    first, second = (max(rates) / 1e6 for rates in zip(*rounds, strict=True))
    print(f"| {what} | {first:.2f} | {second:.2f} | {first / second:.2f} |", flush=True)


def perft_rate(leaves: int, *command: str) -> float:
    begun = time.perf_counter()
    printed = output(*command)
    seconds = time.perf_counter() - begun
    if str(leaves) not in printed.replace(",", ""):
        raise RuntimeError(f"{command[0]} didn't count {leaves} leaves")
    return leaves / seconds


def bench_rate(inlay: str) -> float:
    return last_number(r"(\d+) nps", output(inlay, "bench"))


def stockfish_rate(stockfish: str) -> float:
    return last_number(r"Nodes/second\s*: (\d+)", output(stockfish, "bench", "16", "1", "11"))


def search_rate(inlay: str, *commands: str) -> float:
    with started(inlay) as engine:
        for command in (MIDDLEGAME, *commands):
            engine.send(command)
        engine.ask("isready", "readyok")
        return last_number(r"nps (\d+)", engine.ask("go movetime 2000", "bestmove"))


def after_shuffling(plies: int) -> str:
    """The start position, after knights have gone out and back, and then a real opening."""
    return MIDDLEGAME.replace("moves", "moves" + " g1f3 g8f6 f3g1 f6g8" * (plies // 4))


def responsiveness(inlay: str) -> None:
    starts, stops = [], []
    for _ in range(20):
        begun = time.perf_counter()
        with started(inlay) as engine:
            starts.append(time.perf_counter() - begun)
            engine.send("go infinite")
            time.sleep(random.uniform(0.02, 0.1))
            begun = time.perf_counter()
            engine.ask("stop", "bestmove")
            stops.append(time.perf_counter() - begun)
    for what, times in (("process start to readyok", starts), ("stop to bestmove", stops)):
        print(f"{what}: {1000 * statistics.median(times):.1f} ms, at worst {1000 * max(times):.1f}")
    with started(inlay) as engine:
        engine.ask("go nodes 5000000", "bestmove")
        status = Path(f"/proc/{engine.process.pid}/status").read_text()
    peak = last_number(r"VmHWM:\s*(\d+)", status) / 1024
    print(f"peak resident memory with Hash 16: {peak:.1f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inlay", help="the default build")
    parser.add_argument("native", help="a build with target-cpu=native")
    parser.add_argument("cozy", help="the program in tools/benchmarks/peers")
    parser.add_argument("stockfish")
    programs = parser.parse_args()
    inlay = programs.inlay

    print("| millions a second | Inlay | other | ratio |\n|---|---|---|---|")
    for name, depth, fen, leaves in (
        ("start position", "6", START, 119_060_324),
        ("Kiwipete", "5", KIWIPETE, 193_690_690),
    ):
        ours = partial(perft_rate, leaves, inlay, "perft", depth, fen)
        theirs = partial(perft_rate, leaves, programs.cozy, depth, fen)
        compare(f"perft of the {name}, beside cozy-chess", ours, theirs)

    bench, search = partial(bench_rate, inlay), partial(search_rate, inlay)
    compare("bench, beside Stockfish's", bench, partial(stockfish_rate, programs.stockfish))
    compare("bench, beside a native build", bench, partial(bench_rate, programs.native))
    compare("two threads, beside one", partial(search, "setoption name Threads value 2"), search)
    compare("Hash 160, beside 16", partial(search, "setoption name Hash value 160"), search)
    compare(
        "after 2,000 plies, beside 200",
        partial(search, after_shuffling(2000)),
        partial(search, after_shuffling(200)),
    )
    print()
    responsiveness(inlay)


if __name__ == "__main__":
    main()
