"""Ranks White's first moves on a Dask cluster. Give `Client` an address to use other machines."""

from distributed import Client

import inlay


def after(move: str) -> inlay.Board:
    board = inlay.Board()
    board.push(move)
    return board


if __name__ == "__main__":
    moves = inlay.Board().legal_moves
    with Client(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        results = inlay.Engine().analyse_many(
            map(after, moves), depth=8, executor=client.get_executor()
        )
    scores = [result.score.white() for result in results]
    for score, move in sorted(zip(scores, moves, strict=True), reverse=True):
        print(inlay.Board().san(move), score)
