"""Labels a file of FENs of any size with best moves and scores, as CSV: label_positions.py FILE"""

import csv
import os
import sys

import inlay

table = csv.DictWriter(
    sys.stdout,
    ["fen", "best_move", "white_cp", "white_mate"],
    extrasaction="ignore",
    lineterminator="\n",
)
table.writeheader()
engine = inlay.Engine(threads=os.cpu_count())
with open(sys.argv[1], encoding="utf-8-sig") as lines:
    fens = filter(None, map(str.strip, lines))
    for result in engine.analyse_iter(fens, nodes=10_000, progress=True, return_errors=True):
        if isinstance(result, inlay.InputError):
            print(result, file=sys.stderr)
        else:
            table.writerow(result)
