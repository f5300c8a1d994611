"""Adds scores and better moves to games, written for python-chess: python_chess_annotate.py PGN"""

import sys

import chess
import chess.engine
import chess.pgn

import inlay

LIMIT = chess.engine.Limit(depth=8)

engine = inlay.simple_engine()  # was: chess.engine.SimpleEngine.popen_uci("stockfish")
with open(sys.argv[1], encoding="utf-8-sig") as file:
    while game := chess.pgn.read_game(file):
        before = engine.analyse(game.board(), LIMIT, game=game)
        for node in list(game.mainline()):
            after = engine.analyse(node.board(), LIMIT, game=game)
            node.set_eval(after["score"], after["depth"])
            best = before["score"].relative.wdl().expectation()
            if best - after["score"].pov(not node.turn()).wdl().expectation() > 0.3:
                node.nags.add(chess.pgn.NAG_BLUNDER)
                node.parent.add_line(before["pv"][:4])
            before = after
        print(game, end="\n\n")
engine.quit()
