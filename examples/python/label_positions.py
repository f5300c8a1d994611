"""Labels a file of FENs with best moves and scores, as CSV: label_positions.py FILE"""

import csv
import os
import sys
from pathlib import Path

import inlay

lines = Path(sys.argv[1]).read_text(encoding="utf-8-sig").splitlines()
fens = [line.strip() for line in lines if line.strip()]
engine = inlay.Engine(threads=os.cpu_count())
results = engine.analyse_many(fens, nodes=10_000, progress=True, return_errors=True)

table = csv.writer(sys.stdout, lineterminator="\n")
table.writerow(["fen", "best_move", "white_cp", "white_mate"])
for fen, result in zip(fens, results, strict=True):
    if isinstance(result, inlay.InputError):
        print(result, file=sys.stderr)
    else:
        score = result.score.white()
        table.writerow([fen, result.best_move, score.cp, score.mate])
