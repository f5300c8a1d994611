"""Has two engines play a game of Chess960, and prints it as PGN."""

import random

import inlay

players = {inlay.WHITE: inlay.Engine(), inlay.BLACK: inlay.Engine(profile="Tiny")}
board = inlay.Board.from_chess960(random.randrange(960))
while not (outcome := board.outcome(claim_draw=True)):
    board.push(players[board.turn].play(board, nodes=2000))
print(inlay.Game(board, {"White": "Full", "Black": "Tiny", "Result": outcome.result}).pgn())
