"""Explains the blunders of a file of games, and sets them as puzzles: find_blunders.py GAMES.pgn"""

import sys

import inlay

engine = inlay.Engine()
for game in inlay.read_pgn(sys.argv[1]):
    review = inlay.review(game, engine=engine, nodes=20_000)
    for move in review.moves:
        if move.judgement == "blunder":
            print(f"{move.san} lost {move.cp_loss} centipawns. {move.reason or 'No tactic'}.")
    for puzzle in inlay.puzzles(review, engine=engine):
        print(f"Puzzle: {puzzle.fen}, solved by {' '.join(puzzle.solution)}", *puzzle.themes)
