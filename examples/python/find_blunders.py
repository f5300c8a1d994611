"""Turns the blunders of a file of games into puzzles: find_blunders.py GAMES.pgn"""

import sys

import inlay

engine = inlay.Engine()
for game in inlay.read_pgn(sys.argv[1]):
    for move in inlay.review(game, engine=engine, nodes=20_000).moves:
        if move.judgement == "blunder":
            print(f"{move.fen}: {move.san} lost {move.cp_loss} centipawns. Find {move.best_san}.")
