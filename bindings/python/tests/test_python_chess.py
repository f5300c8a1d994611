"""The stand-ins for python-chess's engines. `make python-test` runs this under 1.x and 2.x."""

import asyncio
import gc
import operator
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.engine
import chess.variant
import psutil
import pytest
from chess.engine import EngineError, EngineTerminatedError, Limit, Mate, PovScore

import inlay

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1"
QUICK, ENDLESS = Limit(depth=4), Limit(depth=99)
move = chess.Move.from_uci


@pytest.fixture
def engine():
    with inlay.simple_engine() as engine:
        yield engine


SCRIPTS = {
    "game": r'\[Result "(1-0|0-1|1/2-1/2)"\]',
    "multipv": r"Best move: \w{4}\n1\) [+-]\d+ \d+% 1\. .*\n2\) .*\n3\) ",
    "annotate": r"Nf6 \$4 \{ \[%eval #1,\d+\] \}",
}


@pytest.mark.parametrize("with_stockfish", [False, True])
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_differs_from_stockfish_s_in_one_line(
    request, root, tmp_path, name, with_stockfish
):
    script = (root / f"examples/python/python_chess_{name}.py").read_text()
    assert script.count("inlay.") == 1
    if with_stockfish:
        theirs = f"chess.engine.SimpleEngine.popen_uci({request.getfixturevalue('stockfish')!r})"
        script = script.replace("inlay.simple_engine()", theirs)
    (tmp_path / "game.pgn").write_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
    command = [sys.executable, "-c", script, *["game.pgn"] * (name == "annotate")]
    output = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=300)
    assert re.search(SCRIPTS[name], output), output


def test_python_chess_stays_optional():
    script = (
        "import sys; sys.modules['chess'] = None; from inlay import *; Pool(1); simple_engine()"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.stderr.endswith("need python-chess: pip install chess\n")


def test_it_gives_python_chess_s_types(engine):
    board = chess.Board(MATE_IN_ONE).mirror()
    assert isinstance(engine, chess.engine.SimpleEngine)
    assert engine.id["name"].startswith("Inlay")
    assert engine.options["hash"] == chess.engine.Option("Hash", "spin", 16, 1, 65536, [])
    played = engine.play(board, QUICK)
    assert isinstance(played, chess.engine.PlayResult)
    assert (played.move, played.ponder, played.info) == (move("d8d1"), None, {})

    info = engine.analyse(board, QUICK, options={"UCI_ShowWDL": True})
    assert (info["score"], info["pv"]) == (PovScore(Mate(1), chess.BLACK), [move("d8d1")])
    assert (info["score"].white().mate(), info["wdl"].white().losses) == (-1, 1000)
    numbers = {"depth", "seldepth", "multipv", "nodes", "nps", "hashfull", "tbhits", "time"}
    assert set(engine.analyse(board, QUICK, info=chess.engine.INFO_BASIC)) == numbers
    assert set(engine.play(board, QUICK, info=chess.engine.INFO_PV).info) == {*numbers, "pv"}


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.01),
        Limit(time=0),
        Limit(depth=0),
        Limit(nodes=1e3),
        Limit(mate=1),
        Limit(white_clock=0.2, black_clock=9e3, white_inc=0.01, black_inc=9e3, remaining_moves=9),
        Limit(white_clock=-1, remaining_moves=0),
        Limit(black_clock=0.1),
        Limit(depth=2, white_inc=1, clock_id="a"),
    ],
    ids=repr,
)
def test_every_limit_ends_a_search(engine, limit):
    board = chess.Board()
    assert engine.play(board, limit).move in board.legal_moves
    assert engine.analyse(board, limit)["pv"][0] in board.legal_moves
    assert engine.analysis(board, limit).wait().move in board.legal_moves


def test_multipv_and_root_moves(engine):
    board = chess.Board()
    assert [info["multipv"] for info in engine.analyse(board, QUICK, multipv=1)] == [1]
    assert len({info["pv"][0] for info in engine.analyse(board, QUICK, multipv=500)}) == 20
    assert engine.play(board, QUICK, root_moves=map(move, ["e2e5", "a2a3"])).move == move("a2a3")
    assert engine.play(board, QUICK, root_moves=[]).move is None
    assert engine.analyse(board, QUICK, root_moves=[]) == {"depth": 0}


@pytest.mark.parametrize(("queen", "score"), [("6Q1", Mate(0)), ("5Q2", chess.engine.Cp(0))])
def test_a_finished_game_has_a_score_and_no_move(engine, queen, score):
    board = chess.Board(f"7k/{queen}/6K1/8/8/8/8/8 b - - 0 1")
    assert engine.play(board, QUICK, ponder=True).move is None
    [info] = engine.analyse(board, QUICK, multipv=3, root_moves=board.legal_moves)
    assert (info["score"].relative, info["depth"], "pv" in info) == (score, 0, False)
    assert [info["score"].relative for info in engine.analysis(board)] == [score]


@pytest.mark.parametrize("fen", ["7k/8/8/8/8/8/8/K7 w", "7k/8/8/8/8/8/8/KR6 w - - 150 200"])
def test_a_drawn_game_still_gets_a_move(engine, fen):
    board = chess.Board(fen)
    assert engine.play(board, QUICK).move in board.legal_moves
    assert abs(engine.analyse(board, QUICK)["score"].relative.score()) < 20


def test_the_move_stack_counts_for_repetitions(engine):
    board = chess.Board("6k1/8/8/8/8/8/Q7/4K3 b - - 0 1")
    for san in ["Kh8", "Qa1+", "Kg8", "Qa2+"] * 2:
        board.push_san(san)
    assert engine.analyse(board, QUICK)["score"].relative.score() == 0
    assert engine.analyse(board.copy(stack=False), QUICK, game=1)["score"].relative.score() < -300


def test_it_accepts_a_draw_and_resigns(engine):
    board, limit = chess.Board("7k/R7/8/8/8/8/8/KR6 b - - 0 1"), Limit(depth=10)
    assert not engine.play(chess.Board(), limit, draw_offered=True).draw_offered
    assert not engine.play(board, limit).draw_offered
    first = engine.play(board, limit, draw_offered=True, game=1)
    board.push(first.move)
    board.push_san("Rc1")
    second = engine.play(board, limit, game=1)
    assert (first.draw_offered, first.resigned, second.resigned) == (True, False, True)
    assert second.move in board.legal_moves


def test_castling_is_written_as_the_board_writes_it(engine):
    for chess960, castling in [(False, "e1g1"), (True, "e1h1"), (False, "e1g1")]:
        board = chess.Board("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", chess960=chess960)
        assert engine.play(board, QUICK, root_moves=[move("e1h1")]).move == move(castling)


def test_the_table_lasts_for_a_game(engine):
    def nodes(game):
        return engine.analyse(chess.Board(), Limit(depth=7), game=game)["nodes"]

    first = nodes("one")
    assert nodes("one") != first == nodes("two")
    engine.configure({"Clear Hash": None})
    assert nodes("two") == first


def test_stockfish_s_options(engine, caplog):
    def native():
        engine.ping()
        core = engine.protocol._session._open()
        return core.get("UCI_LimitStrength") == "true" and int(core.get("UCI_Elo"))

    [elo] = [option for option in inlay.list_options() if option.name == "UCI_Elo"]
    engine.configure(
        {"Threads": "2", "hash": 4.0, "SyzygyPath": "<empty>", "UCI_AnalyseMode": True}
    )
    engine.configure({"UCI_Elo": 1400, "UCI_LimitStrength": "false", "Move Overhead": 30})
    assert (native(), caplog.text) == (False, "")
    engine.configure({"Skill Level": 0, "Contempt": 24})
    assert (native(), "Contempt" in caplog.text) == (elo.min, True)
    engine.configure({"Skill Level": 10})
    assert native() == (elo.min + elo.max) // 2
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": 3190})
    assert native() == elo.max
    engine.configure({"UCI_LimitStrength": False, "Skill Level": 20})
    assert native() is False


def test_the_options_of_a_call_last_for_that_call(engine):
    def scores(**options):
        return [engine.analyse(chess.Board(), QUICK, game=object(), options=options)["score"]]

    assert scores() != scores(**{"Use NNUE": False}) == scores(Evaluation="Classic") != scores()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda engine: engine.configure({"Nope": 1}), "no option Nope"),
        (lambda engine: engine.configure({"MultiPV": 2}), "automatically managed"),
        (lambda engine: engine.configure({"Skill Level": 21}), "at most 20"),
        (lambda engine: engine.configure({"Hash": None}), "takes a number"),
        (lambda engine: engine.configure({"EvalFile": "absent.nnue"}), "EvalFile"),
        (lambda engine: engine.play(chess.Board(), Limit()), "needs a limit"),
        (lambda engine: engine.play(chess.Board(), 0.1), "chess.engine.Limit"),
        (lambda engine: engine.play(chess.Board(None), QUICK), "king"),
        (lambda engine: engine.analysis(chess.Board(None)), "king"),
        (lambda engine: engine.analysis(chess.Board(), options={"EvalFile": "?"}).get(), "Eval"),
        (lambda engine: engine.analyse(chess.variant.AtomicBoard(), QUICK), "atomic"),
    ],
)
def test_a_fault_is_an_engine_error_and_leaves_it_usable(engine, call, cause):
    with pytest.raises(EngineError, match=cause):
        call(engine)
    assert engine.play(chess.Board(MATE_IN_ONE), QUICK).move == move("d1d8")


def test_an_analysis(engine):
    with engine.analysis(chess.Board(), multipv=2) as analysis:
        assert [analysis.get()["multipv"], next(analysis)["multipv"]] == [1, 2]
    best = analysis.wait()
    assert (best.move, len(analysis.multipv)) == (analysis.info["pv"][0], 2)
    assert all("score" in info for info in analysis)
    assert (analysis.next(), analysis.empty(), analysis.would_block()) == (None, True, False)
    with pytest.raises(chess.engine.AnalysisComplete):
        analysis.get()


def test_a_command_ends_what_runs_in_the_background(engine):
    board, analysis = chess.Board(), engine.analysis(chess.Board())
    for _ in range(4):
        board.push(engine.play(board, Limit(time=0.02), ponder=True, draw_offered=True).move)
    assert analysis.wait().move is not None
    engine.send_opponent_information(opponent=chess.engine.Opponent("A", None, 1500, False))
    engine.send_game_result(board, winner=chess.WHITE)


def test_pondering_goes_on_after_the_move_and_ends_with_the_engine():
    def is_searching():
        return session._lock.locked()

    engine = inlay.simple_engine()
    session, used = engine.protocol._session, psutil.Process().cpu_times().user
    assert engine.play(chess.Board(), Limit(time=0.1), ponder=True).ponder
    while psutil.Process().cpu_times().user < used + 0.2:
        assert session._requests._open
    assert is_searching()
    del engine
    while is_searching():
        time.sleep(0.01)


def test_threads_take_turns(engine):
    with ThreadPoolExecutor(4) as threads:
        infos = threads.map(lambda _: engine.analyse(chess.Board(), Limit(depth=6)), range(12))
    assert {info["depth"] for info in infos} == {6}


def test_after_quit(engine):
    analysis = engine.analysis(chess.Board())
    engine.quit()
    assert engine.returncode.result() == 0
    for call in (analysis.wait, engine.ping, lambda: engine.play(chess.Board(), QUICK)):
        with pytest.raises(EngineTerminatedError):
            call()


def test_a_script_that_forgets_to_quit_ends():
    script = "import chess, inlay; e = inlay.simple_engine(); e.analysis(chess.Board()).get()"
    ended = subprocess.run([sys.executable, "-c", script], timeout=60, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_with_asyncio(caplog):
    async def main():
        transport, engine = await inlay.async_engine()
        await engine.configure({"Hash": 2})
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(engine.play(chess.Board(), ENDLESS), 0.02)
        board = chess.Board(MATE_IN_ONE)
        played, info = await asyncio.gather(engine.play(board, QUICK), engine.analyse(board, QUICK))
        assert played.move == info["pv"][0] == move("d1d8")

        with await engine.analysis(chess.Board(), multipv=2) as analysis:
            async for info in analysis:
                if info["depth"] > 3:
                    break
        assert (await analysis.wait()).move == analysis.multipv[0]["pv"][0]
        with await engine.analysis(chess.Board()) as analysis, pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(analysis.wait(), 0.02)

        analysis = await engine.analysis(chess.Board())
        await engine.quit()
        assert (await engine.returncode, transport.get_returncode()) == (0, 0)
        for call in (analysis.wait, engine.ping):
            with pytest.raises(EngineTerminatedError):
                await call()

    asyncio.run(main())
    gc.collect()
    assert not caplog.text


def test_a_book_move_has_no_score(data):
    with inlay.simple_engine(own_book=True, book_file=data / "books/performance.bin") as engine:
        engine.configure({"UCI_ShowWDL": True})
        played = engine.play(chess.Board(), chess.engine.Limit(depth=2), info=chess.engine.INFO_ALL)
    assert played.move and not {"score", "wdl"} & played.info.keys()


def test_an_analysis_ends_once_it_and_its_engine_are_dropped():
    analysis = inlay.simple_engine().analysis(chess.Board())
    gc.collect()
    next(analysis)
    request = analysis._request
    assert not request.control.is_stopped
    del analysis
    gc.collect()
    assert request.control.is_stopped


def test_a_found_move_is_never_silently_unequal_to_theirs():
    engine = inlay.Engine()
    result, decision = engine.analyse(depth=4), engine.play(depth=8)
    for ours in (result.best_move, result.pv[-1], decision, decision.ponder):
        theirs = chess.Move.from_uci(ours)
        assert ours in {theirs.uci()} and ours == theirs.uci() and ours != 7
        for compare in (operator.eq, operator.ne):
            for pair in ((ours, theirs), (theirs, ours)):
                with pytest.raises(TypeError, match="uci"):
                    compare(*pair)
