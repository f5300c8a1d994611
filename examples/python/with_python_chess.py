"""Uses Inlay where a python-chess program would start an engine."""

import chess

import inlay

board = chess.Board()
for san in ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"]:
    board.push_san(san)

engine = inlay.Engine()
print(engine.analyse(board, depth=8).score.pov(board.turn))
board.push_uci(engine.play(board, time=0.1))
print(board.result())
