"""The calls on one position, which an engine and a pool have alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict, TypeVar

from . import _batch
from ._analysis import prepare
from ._board import STARTING_FEN, MoveLike, PositionLike, listed, record_of
from ._core import Core, unwrapped
from ._decision import Decision
from ._errors import InputError, PositionError
from ._jobs import Control
from ._limits import add_clock, bounded, make_limits, whole
from ._options import find
from ._owner import Work
from ._requests import Request
from ._results import Result
from ._score import Score

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")


class _Search(TypedDict, total=False):
    depth: int | None
    nodes: int | None
    time: float | None
    root_moves: Iterable[MoveLike] | None
    chess960: bool | None


class _Analyse(_Search, total=False):
    mate: int | None
    multipv: int | None
    clear: bool


class _Play(_Search, total=False):
    clock: float | None
    increment: float
    moves_to_go: int | None


class Searcher(ABC):
    @abstractmethod
    def _do(self, work: Work[T], is_long: bool = True) -> T: ...

    @abstractmethod
    def _submit(self, work: Work[T]) -> Request[T]: ...

    def analyse(
        self,
        position: PositionLike = STARTING_FEN,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        root_moves: Iterable[MoveLike] | None = None,
        clear: bool = True,
        chess960: bool | None = None,
    ) -> Result:
        """Finds the best `multipv` lines, among `root_moves` if those are given, at full strength.

        The engine is cleared first, so that with one thread and no limit of time the result is
        always the same. `clear=False` keeps what earlier searches have learned.
        """
        return self._do(
            _analyse(position, depth, nodes, time, mate, multipv, root_moves, clear, chess960)
        )

    async def analyse_async(
        self, position: PositionLike = STARTING_FEN, **how: Unpack[_Analyse]
    ) -> Result:
        """As `analyse`. It waits its turn among those awaited, and stops when it is cancelled."""
        return await self._submit(_analyse(position, **how)).result_async()

    def play(
        self,
        position: PositionLike = STARTING_FEN,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        clock: float | None = None,
        increment: float = 0,
        moves_to_go: int | None = None,
        root_moves: Iterable[MoveLike] | None = None,
        chess960: bool | None = None,
    ) -> Decision:
        """Chooses a move, in UCI, and keeps what it learns for the next.

        The text of the move also has its score, and says whether to resign or to draw.

        Only this uses the book, and plays at the level of `elo`. With `clock`, the seconds left
        to the side to move, the engine decides how long to think.
        """
        return self._do(
            _play(position, depth, nodes, time, clock, increment, moves_to_go, root_moves, chess960)
        )

    async def play_async(
        self, position: PositionLike = STARTING_FEN, **how: Unpack[_Play]
    ) -> Decision:
        """As `play`. It waits its turn among those awaited, and stops when it is cancelled."""
        return await self._submit(_play(position, **how)).result_async()

    def evaluate(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> Score:
        """The static evaluation, which looks at no move and so knows nothing of tactics."""
        return self._do(_evaluate(position, chess960), is_long=False)

    async def evaluate_async(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> Score:
        """As `evaluate`. It waits its turn among those awaited."""
        return await self._submit(_evaluate(position, chess960)).result_async()

    def human_moves(
        self, position: PositionLike, rating: int, *, chess960: bool | None = None
    ) -> dict[str, float]:
        """How likely a person of that lichess blitz rating is to play each legal move.

        The likeliest comes first. A board's last two moves count, and the engine is cleared.
        """
        return self._do(_human_moves(position, rating, chess960), is_long=False)

    async def human_moves_async(
        self, position: PositionLike, rating: int, *, chess960: bool | None = None
    ) -> dict[str, float]:
        """As `human_moves`. It waits its turn among those awaited."""
        return await self._submit(_human_moves(position, rating, chess960)).result_async()


# Each of these takes its own copy of the input, which the caller may change while the work waits.


def _analyse(
    position: PositionLike,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    mate: int | None = None,
    multipv: int | None = None,
    root_moves: Iterable[MoveLike] | None = None,
    clear: bool = True,
    chess960: bool | None = None,
) -> Work[Result]:
    limits = bounded(make_limits(depth, nodes, time, mate, full_strength=True))
    given, moves = record_of(unwrapped(position)), _copied(root_moves)

    def work(core: Core, control: Control) -> Result:
        return prepare(core, core.record_of(given, chess960), multipv, moves, clear)(
            limits, control
        )

    return work


def _play(
    position: PositionLike,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    clock: float | None = None,
    increment: float = 0,
    moves_to_go: int | None = None,
    root_moves: Iterable[MoveLike] | None = None,
    chess960: bool | None = None,
) -> Work[Decision]:
    limits = make_limits(depth, nodes, time)
    add_clock(limits, clock, increment, moves_to_go)
    given, moves = record_of(unwrapped(position)), _copied(root_moves)

    def work(core: Core, control: Control) -> Decision:
        search = prepare(core, core.record_of(given, chess960), 1, moves, clear=False)
        result = search(bounded(limits), control)
        if result.best_move is None:
            raise PositionError(f"there is no legal move in {result.fen}")
        return core.decide(result.score.side)

    return work


def _evaluate(position: PositionLike, chess960: bool | None) -> Work[Score]:
    given = record_of(unwrapped(position))

    def work(core: Core, control: Control) -> Score:
        [score] = _batch.run_chunk(core, _batch.Evaluation(chess960), [given], control)
        if isinstance(score, InputError):
            raise score
        return score

    return work


def _human_moves(
    position: PositionLike, rating: int, chess960: bool | None
) -> Work[dict[str, float]]:
    elo, given = find("UCI_Elo"), record_of(unwrapped(position))
    rating = whole("rating", rating, elo.max or 0, elo.min or 0)

    def work(core: Core, _control: Control) -> dict[str, float]:
        core.set_position(core.record_of(given, chess960))
        return core.human_moves(rating)

    return work


def _copied(moves: Iterable[MoveLike] | None) -> list[MoveLike] | None:
    return None if moves is None else list(listed(moves))
