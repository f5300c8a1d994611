"""A game on the clock between a weakened engine and a full one, written for python-chess."""

import time

import chess
import chess.engine
import chess.pgn

import inlay


def open_engine() -> chess.engine.SimpleEngine:
    return inlay.simple_engine()  # was: chess.engine.SimpleEngine.popen_uci("stockfish")


board, clocks = chess.Board(), {chess.WHITE: 0.5, chess.BLACK: 0.5}
engines = {chess.WHITE: open_engine(), chess.BLACK: open_engine()}
engines[chess.WHITE].configure({"Skill Level": 0, "Hash": 8})
while not board.is_game_over(claim_draw=True):
    limit = chess.engine.Limit(white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK])
    began = time.monotonic()
    result = engines[board.turn].play(board, limit)
    clocks[board.turn] -= time.monotonic() - began
    assert result.move is not None
    board.push(result.move)

game = chess.pgn.Game.from_board(board)
game.headers["White"] = game.headers["Black"] = engines[chess.WHITE].id["name"]
game.headers["Result"] = board.result(claim_draw=True)
print(game)
for engine in engines.values():
    engine.quit()
