"""The command `inlay-review`."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from .._engine import Engine
from .._errors import InputError, PgnError
from .._game import Game
from .._library import VERSION
from .._pgn import read_pgn
from .data import make_json
from .judge import DEFAULT_NODES, review
from .model import PlayerReview, Review
from .page import make_page

_FORMATS = ("pgn", "json", "html")
_SOME_FAILED, _REFUSED, _INTERRUPTED = 1, 2, 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="inlay-review",
        description="Finds the inaccuracies, mistakes and blunders in games of chess.",
        epilog="Example: inlay-review games.pgn -o review.html",
    )
    add = parser.add_argument
    add("file", help="the games, as PGN; - for the standard input")
    add("-o", "--output", type=Path, help="a .pgn, .json or .html file (default: print PGN)")
    add("--format", choices=_FORMATS, help="what to write, whatever the output's name")
    add("--game", type=int, action="append", metavar="N", help="only this game, from 1; repeatable")
    add("--nodes", type=int, metavar="N", help=f"nodes a position (default: {DEFAULT_NODES})")
    add("--depth", type=int, metavar="N", help="plies a position")
    add("--time", type=float, metavar="SECONDS", help="seconds a position")
    add("--threads", type=int, metavar="N", help="positions at once (default: one for each core)")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="an engine option")
    add("-q", "--quiet", action="store_true", help="no progress and no summary")
    add("--version", action="version", version=f"Inlay {VERSION}")
    return parser


class _Run:
    """The reviews of a file's games. A bad game or Ctrl-C costs none of the others."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.status = options, 0
        settings = dict(setting.partition("=")[::2] for setting in options.option)
        threads = os.cpu_count() if options.threads is None else options.threads
        self.engine = Engine(threads=threads)
        self.engine.configure(settings)

    def games(self) -> Iterator[tuple[int, Game]]:
        name, wanted = self.options.file, set(self.options.game or ())
        games = read_pgn(sys.stdin.buffer if name == "-" else name, return_errors=True)
        for number, game in enumerate(games, 1):
            if self.options.game and number not in wanted:
                continue
            if isinstance(game, PgnError):
                self.complain(f"{name}: {game}")
            else:
                yield number, game
            wanted.discard(number)
            if self.options.game and not wanted:
                return
        if wanted:
            self.complain(f"{name} has no game {min(wanted)}")

    def reviews(self) -> Iterator[Review]:
        options = self.options
        limits = {"depth": options.depth, "nodes": options.nodes, "time": options.time}
        bar = not options.quiet and sys.stderr.isatty()
        try:
            for number, game in self.games():
                verdict = review(game, engine=self.engine, progress=bar, **limits)
                if not options.quiet:
                    _say(f"Game {number}, {game.result}")
                    _say(_summary(verdict.white))
                    _say(_summary(verdict.black))
                yield verdict
        except KeyboardInterrupt:
            _say("inlay-review: interrupted; the games that were finished are kept")
            self.status = _INTERRUPTED

    def make_pgn(self, reviews: Iterable[Review]) -> Iterator[str]:
        for verdict in reviews:
            try:
                yield verdict.pgn()
            except PgnError as error:
                self.complain(f"{verdict.game} can't be written: {error}")

    def complain(self, message: str) -> None:
        _say(f"inlay-review: {message}")
        self.status = _SOME_FAILED


def _say(text: str) -> None:
    # A name from the file must not steer the terminal.
    print("".join(c if c.isprintable() else " " for c in text), file=sys.stderr)


def _summary(player: PlayerReview) -> str:
    if player.accuracy is None:
        return f"  {player.name}: no moves"
    return (
        f"  {player.name}: accuracy {player.accuracy:.1f}%, inaccuracies {player.inaccuracies},"
        f" mistakes {player.mistakes}, blunders {player.blunders}"
    )


def _choose_format(options: argparse.Namespace) -> str:
    output: Path | None = options.output
    if output is None:
        return options.format or "pgn"
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output} is a folder, or is in one that doesn't exist")
    if output.exists() and options.file != "-" and output.samefile(options.file):
        raise InputError("the output would replace the games: choose another name")
    name: str = options.format or output.suffix.lower().removeprefix(".")
    name = "html" if name == "htm" else name
    if name not in _FORMATS:
        raise InputError(f"end {output} with .pgn, .json or .html, or give --format")
    return name


def _write(pieces: Iterable[str], output: Path | None) -> None:
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    elif output.exists() and not output.is_file():
        with output.open("w", encoding="utf-8") as device:
            device.writelines(pieces)
    else:
        _replace(output.resolve(), pieces)


def _replace(output: Path, pieces: Iterable[str]) -> None:
    """An earlier review stays whole until the new one is."""
    draft = output.with_name(f"{output.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        run = _Run(options)
        make = {"pgn": run.make_pgn, "json": make_json, "html": make_page}[_choose_format(options)]
        reviews = run.reviews()
        first = next(reviews, None)
        if first is not None:
            _write(make(chain([first], reviews)), options.output)
        elif not run.status:
            run.complain(f"{options.file} has no games")
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SOME_FAILED
    except (InputError, OSError) as error:
        _say(f"inlay-review: {error}")
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return run.status
