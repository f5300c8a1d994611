"""A UCI engine that plays by rote, and misbehaves as its arguments say.

From the usual start it moves a knight out and back. From a FEN, which must be the tests' DUEL, it
mates after `delay` waiting moves, or after none once UCI_Elo is 2000 or more.
"""

import sys
import time

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]
WAITS = ["a2a3", "a7a6", "a3a4", "a6a5"]
MATES = ["h6f7", "h3f2"]
GREETING = """option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1200 min 1200 max 2800
uciok"""

settings = dict(argument.split(":") for argument in sys.argv[1:])
fault, delay = settings.get("fault"), int(settings.get("delay", 0))
ply, is_duel, pending = 0, False, ""

for line in sys.stdin:
    print(line, end="", file=sys.stderr, flush=True)
    command, *words = line.split()
    reply = ""
    if command == "uci":
        reply = GREETING
    elif command == "isready":
        reply = "readyok"
    elif command == "setoption" and fault == "refuse":
        reply = "info string error: no such file"
    elif command == "setoption" and words[1] == "UCI_Elo":
        delay = 0 if int(words[3]) >= 2000 else int(settings.get("delay", 0))
    elif command == "position":
        ply = len(line.partition("moves")[2].split())
        is_duel = words[0] == "fen"
    elif command == "go":
        if not is_duel:
            pending = f"bestmove {SHUFFLE[ply % 4]} ponder {SHUFFLE[(ply + 1) % 4]}"
            if fault == "guess":
                pending = f"bestmove {SHUFFLE[ply % 4]} ponder {WAITS[(ply + 1) % 2]}"
        elif ply // 2 < delay:
            pending = f"info depth 1 score cp 0\nbestmove {WAITS[ply]}"
        else:
            pending = f"info depth 1 score mate 1\nbestmove {MATES[ply % 2]}"
        if fault == "crash":
            sys.exit(1)
        elif fault == "hang":
            time.sleep(600)
        elif fault == "illegal":
            reply = "bestmove e1e8"
        elif fault != "slow" and "ponder" not in words:
            reply, pending = pending, ""
    elif command in {"stop", "ponderhit"}:
        reply, pending = pending, ""
    elif command == "quit":
        break
    if reply:
        print(reply, flush=True)
