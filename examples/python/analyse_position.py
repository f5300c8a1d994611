"""Watches the three best lines of a position deepen: analyse_position.py [FEN]"""

import sys

import inlay

board = inlay.Board(sys.argv[1] if len(sys.argv) > 1 else inlay.STARTING_FEN)
print(board)
for result in inlay.Engine().analysis(board, depth=10, multipv=3):
    print(f"\nDepth {result.depth}, {result.nodes:,} nodes")
    for line in result.lines:
        print(f"{line.score.white().text:>7}  {board.variation_san(line.pv)}")
