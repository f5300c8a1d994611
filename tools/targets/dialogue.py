"""Talking to the UCI program of examples/cortex-m or examples/riscv, in QEMU or on the host."""

import subprocess
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

# Only a hang takes this long.
PATIENCE_SECONDS = 600


class CheckError(Exception):
    """A target doesn't do what it promises."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise CheckError(complaint)


def number_after(word: str, line: str) -> int:
    words = line.split()
    return int(words[words.index(word) + 1])


class Dialogue:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.lines: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=self.listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def listen(self) -> None:
        for line in self.process.stdout or ():
            self.lines.put(line.strip())
        self.lines.put(None)

    def ask(self, commands: str, ending: str) -> list[str]:
        """The lines of the answer, up to the first that holds `ending`."""
        print(commands, file=self.process.stdin, flush=True)
        answer: list[str] = []
        while not (answer and ending in answer[-1]):
            try:
                line = self.lines.get(timeout=PATIENCE_SECONDS)
            except Empty:
                line = None
            if line is None:
                raise CheckError(f"no `{ending}` came for `{commands}`, but only {answer}")
            answer.append(line)
        return answer

    def perft(self, fen: str, depth: int) -> int:
        return number_after(
            "searched:", self.ask(f"position fen {fen}\ngo perft {depth}", "searched:")[-1]
        )

    def bench(self) -> int:
        return int(self.ask("bench", " ms")[-1].split()[0])

    def search(self, fen: str, limits: str) -> list[str]:
        return self.ask(f"ucinewgame\nposition fen {fen}\ngo {limits}", "bestmove")
