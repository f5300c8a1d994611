"""The command `inlay-review`."""

from __future__ import annotations

import argparse
import os
import sys
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .._abi import REVIEW_NODES
from .._engine import Engine
from .._errors import InlayError, InputError, OptionError, PgnError
from .._game import Game
from .._library import VERSION
from .._pgn import Reader
from .._sources import read_chunks
from .data import make_json
from .formats import FORMATS, choose_format
from .journal import Journal
from .judge import review
from .output import Output
from .players import listed
from .practice import Practice, Share
from .summary import summary_lines
from .terminal import printable, say, signals_as_interrupts, status_of
from .verdicts import PlayerReview

_SOME_FAILED, _REFUSED = 1, 2
_FLAGS = {
    "variant": "--chess960 or --no-chess960",
    "letters": "--letters",
    "encoding": "--encoding",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="inlay-review",
        description="Finds the inaccuracies, mistakes and blunders in games of chess.",
        epilog="Example: inlay-review games.pgn -o review.html. Until that is whole, finished games"
        " are kept in review.html.unfinished, and the same command goes on from them.",
    )
    add = parser.add_argument
    add("file", help="the games, as PGN, also .gz, .bz2, .xz or .zst; - for the standard input")
    add("-o", "--output", type=Path, help="a .pgn, .json or .html file (default: print PGN)")
    add("--format", choices=FORMATS, help="what to write, whatever the output's name")
    add("--game", type=int, action="append", metavar="N", help="only this game, from 1; repeatable")
    add("--player", metavar="NAME", help="only this player's games, and a summary of them")
    add("--puzzles", type=Path, metavar="FILE", help="add mistakes as puzzles: .pgn or .csv")
    add("--rating", type=int, metavar="N", help="the players', in place of WhiteElo and BlackElo")
    add("--chess960", action=argparse.BooleanOptionalAction, help="for games with no Variant tag")
    add("--letters", help="another language's for king, queen, rook, bishop, knight: KDTLS, say")
    add("--encoding", help="the file's code page, such as cp1251; PGN is written in it too")
    add("--nodes", type=int, metavar="N", help=f"nodes a position (default: {REVIEW_NODES})")
    add("--depth", type=int, metavar="N", help="plies a position")
    add("--time", type=float, metavar="SECONDS", help="seconds a position")
    add("--threads", type=int, metavar="N", help="positions at once (default: one for each core)")
    add("--option", action="append", default=[], metavar="NAME=VALUE", help="an engine option")
    add("-q", "--quiet", action="store_true", help="no progress, and no word on each game")
    add("--version", action="version", version=f"Inlay {VERSION}")
    return parser


class _Finished(NamedTuple):
    """A game's review as the output has it, and what is said of it once that is safe."""

    item: str
    summary: list[str]
    practice: Share


class _Run:
    """The reviews of a file's games. A bad game or a signal costs none of the others."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.status, self.is_whole = options, 0, True
        self.practice = Practice(options.player, options.puzzles, options.file, options.encoding)
        form = choose_format(options.output, options.format)
        if form.name == "json":
            form = replace(form, file=partial(make_json, summary=self.practice.summary))
        self.output = Output(options.output, form, options.file, options.encoding)
        paths = [path.resolve() for path in (options.output, options.puzzles) if path]
        if len(set(paths)) < len(paths):
            raise InputError("the review and the puzzles need a file each")
        self.limits = {"depth": options.depth, "nodes": options.nodes, "time": options.time}
        self.rating = options.rating
        self.settings = dict(setting.partition("=")[::2] for setting in options.option)
        threads = os.cpu_count() if options.threads is None else options.threads
        self.engine = Engine(threads=threads)
        self.engine.configure(self.settings)

    def games(self) -> Iterator[tuple[int, Game]]:
        player = self.practice.player
        if player is None:
            return self.read_games()
        games = player.games(self.read_games())
        if len(player.spellings) > 1:
            self.tell(f"Taken for one player: {listed(player.spellings)}")
        if player.left_out:
            say(f"inlay-review: left out, as maybe not {player.name}: {listed(player.left_out)}")
        return games

    def read_games(self) -> Iterator[tuple[int, Game]]:
        options = self.options
        name, wanted = options.file, set(options.game or ())
        chunks = read_chunks(sys.stdin.buffer if name == "-" else name, options.encoding)
        games = Reader(options.chess960, options.letters, _FLAGS).games(chunks)
        for number, game in enumerate(games, 1):
            if isinstance(game, PgnError) and game.index is None:
                self.is_whole = False
            elif options.game and number not in wanted:
                continue
            if isinstance(game, PgnError):
                self.complain(f"{name}: {game}")
            else:
                for notice in game.notices:
                    say(f"inlay-review: {name}: {notice}")
                yield number, game
            wanted.discard(number)
            if options.game and not wanted:
                return
        if wanted:
            self.complain(f"{name} has no game {min(wanted)}")

    def finish(self, number: int, game: Game) -> _Finished | None:
        bar = not self.options.quiet and sys.stderr.isatty()
        try:
            verdict = review(
                game, engine=self.engine, progress=bar, rating=self.rating, **self.limits
            )
            item = self.output.format.item(verdict)
            share = self.practice.share_of(verdict, self.engine)
        except OptionError:
            raise
        except InlayError as error:
            self.complain(f"{self.options.file}: game {number} can't be reviewed: {error}")
            return None
        players = verdict.white, verdict.black
        return _Finished(item, [f"Game {number}, {game.result}", *map(_summary, players)], share)

    def tell(self, *lines: str) -> None:
        for line in () if self.options.quiet else lines:
            say(line)

    @contextmanager
    def until_interrupted(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt as interrupt:
            say("inlay-review: interrupted; the games that were finished are kept")
            self.status, self.is_whole = status_of(interrupt), False

    def items(self) -> Iterator[str]:
        with self.until_interrupted():
            for number, game in self.games():
                if finished := self.finish(number, game):
                    self.practice.add(finished.practice)
                    yield finished.item
                    self.tell(*finished.summary)

    def stream(self) -> bool:
        """Writes each game as it is finished, and says whether there was one."""
        items = self.items()
        first = next(items, None)
        if first is None:
            return False
        if self.options.output or self.options.format or not self.practice.is_wanted:
            self.output.stream(chain([first], items))
        deque(items, maxlen=0)
        self.conclude()
        return True

    def conclude(self) -> None:
        """Writes the puzzles and the player's summary."""
        if output := self.practice.output:
            items, left_out = self.practice.new_puzzles()
            output.extend(items)
            self.tell(f"New puzzles in {output.path}: {len(items)}")
            if left_out:
                say(
                    "inlay-review: puzzles with no move before them, or with Chess960's castling,"
                    f" need PGN: {left_out} left out"
                )
        if summary := self.practice.summary():
            is_taken = self.options.format and not self.options.output
            for line in summary_lines(summary):
                print(printable(line), file=sys.stderr if is_taken else sys.stdout, flush=True)

    def keyed_games(self) -> Iterator[tuple[int, Game, str]]:
        """Each with a hash of all that its review depends on."""
        seen: Counter[str] = Counter()
        for number, game in self.games():
            facts = (
                VERSION,
                self.output.format.name,
                self.limits,
                self.rating,
                self.settings,
                self.practice.settings(),
                vars(game) | {"notices": ()},
            )
            key = sha256(ascii(facts).encode()).hexdigest()[:32]
            seen[key] += 1
            yield number, game, f"{key}-{seen[key]}"

    def save(self, journal: Journal) -> bool:
        """Writes the file once all games are finished, and says whether there was one."""
        keys = []
        with self.until_interrupted():
            for number, game, key in self.keyed_games():
                if key in journal:
                    keys.append(key)
                    if self.practice.is_wanted:
                        self.practice.add(Share.read(journal.get(f"{key}-practice")))
                    self.tell(f"Game {number} is taken from {journal.path}")
                elif finished := self.finish(number, game):
                    if self.practice.is_wanted:
                        journal.add(f"{key}-practice", finished.practice.line())
                    journal.add(key, finished.item)
                    keys.append(key)
                    self.practice.add(finished.practice)
                    self.tell(*finished.summary)
        if keys and self.is_whole and self.would_lose_games(len(keys)):
            self.is_whole = False
            self.complain(
                f"{self.options.output} has more games than this review, and stays: remove it,"
                " or choose another name"
            )
        if keys and (self.is_whole or not self.output.exists()):
            self.output.replace(map(journal.get, keys))
        if keys:
            self.conclude()
        if keys and self.is_whole:
            journal.remove()
        return bool(keys)

    def would_lose_games(self, count: int) -> bool:
        """To a failure, or to choosing among those of a pipe that may come from the output."""
        is_choosing = self.options.game or self.practice.player
        is_partial = self.status or (is_choosing and self.output.may_be_source)
        return bool(is_partial) and self.output.earlier_games() > count

    def write(self) -> bool:
        if self.output.journal is None:
            return self.stream()
        with closing(Journal(self.output.journal)) as journal:
            try:
                return self.save(journal)
            finally:
                if journal.path.exists():
                    say(f"inlay-review: the same command goes on from the games in {journal.path}")

    def complain(self, message: str) -> None:
        say(f"inlay-review: {message}")
        self.status = _SOME_FAILED


def _summary(player: PlayerReview) -> str:
    if player.accuracy is None:
        return f"  {player.name}: no moves"
    return (
        f"  {player.name}: accuracy {player.accuracy:.1f}%, inaccuracies {player.inaccuracies},"
        f" mistakes {player.mistakes}, blunders {player.blunders}"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with signals_as_interrupts():
            run = _Run(options)
            has_games = run.write()
        if not has_games and not run.status:
            run.complain(f"{options.file} has no games")
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SOME_FAILED
    except (InputError, OSError, UnicodeError) as error:
        say(f"inlay-review: {error}")
        return _REFUSED
    except KeyboardInterrupt as interrupt:
        return status_of(interrupt)
    return run.status
