"""The three best lines of a position, written for python-chess: python_chess_multipv.py [FEN]"""

import sys

import chess
import chess.engine

import inlay

board = chess.Board(sys.argv[1] if len(sys.argv) > 1 else chess.STARTING_FEN)
with inlay.simple_engine() as engine:  # was: chess.engine.SimpleEngine.popen_uci("stockfish")
    engine.configure({"UCI_ShowWDL": True})
    with engine.analysis(board, multipv=3) as analysis:
        for info in analysis:
            if info.get("depth", 0) >= 8:
                break
    print("Best move:", analysis.wait().move)

    for info in engine.analyse(board, chess.engine.Limit(depth=9), multipv=3):
        score, points = info["score"].white(), info["wdl"].white().expectation()
        print(f"{info['multipv']}) {score} {points:.0%} {board.variation_san(info.get('pv', []))}")
