"""Replays a review's sentence on python-chess's board. It reads the words, and none of the data."""

from __future__ import annotations

import re
from collections import Counter

import chess

import inlay

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}
NUMBERS = {"a": 1, "the": 1, "two": 2, "three": 3}
# For each term of the evaluation, words that only its sentence has.
TERMS = {
    "Placement": "pieces worse placed",
    "Mobility": "pieces less active",
    "Connectivity": "protected",
    "Threats": "initiative",
    "Pawn structure": "pawn structure",
    "Space": "space",
    "Passed pawns": "passed pawns",
    "Minor pieces": "knights and bishops",
    "Rooks": "rooks less active",
    "Development": "development",
    "King shelter": "shelter",
    "King activity": "king less active",
    "King attack": "chances of attack",
}


class Line:
    def __init__(self, start: chess.Board, moves: list[str]) -> None:
        self.boards, self.sans = [start], list[str]()
        for move in moves:
            board = self.boards[-1].copy()
            self.sans.append(board.san(board.parse_uci(move)))
            board.push_uci(move)
            self.boards.append(board)
        self.end = self.boards[-1]
        self.moves = self.end.move_stack[len(start.move_stack) :]

    def gain(self, side: chess.Color, since: int = 0) -> int:
        return lead(self.end, side) - lead(self.boards[since], side)

    def captures(self, side: chess.Color) -> Counter[str]:
        return men(self.boards[0], not side) - men(self.end, not side)


def men(board: chess.Board, side: chess.Color) -> Counter[str]:
    pieces = board.piece_map().values()
    return Counter(chess.piece_name(piece.piece_type) for piece in pieces if piece.color == side)


def value(pieces: Counter[str]) -> int:
    return sum(WORTH[name] * count for name, count in pieces.items())


def lead(board: chess.Board, side: chess.Color) -> int:
    return value(men(board, side)) - value(men(board, not side))


def worth_on(board: chess.Board, square: chess.Square) -> int:
    kind = board.piece_type_at(square)
    return WORTH[chess.piece_name(kind)] if kind else 0


def is_trade(words: str, line: Line, winner: chess.Color) -> bool:
    if words == "material":
        return line.gain(winner) > 0
    if found := re.fullmatch(r"(?:the|a) (\w+) (?:for less|and more)", words):
        return found[1] in line.captures(winner) and line.gain(winner) > 0
    got, given = (
        Counter({name: NUMBERS[n] for n, name in re.findall(r"(\w+) (\w+?)s?(?:,| and |$)", half)})
        for half in words.partition(" for ")[::2]
    )
    is_played = got <= line.captures(winner) and given <= line.captures(not winner)
    return is_played and value(got) - value(given) == line.gain(winner) > 0


def behind(board: chess.Board, slider: chess.Square, front: chess.Square) -> chess.SquareSet:
    """The pieces that `slider` would attack as well, if `front` were empty."""
    lifted = board.copy()
    lifted.remove_piece_at(front)
    theirs = board.occupied_co[not board.color_at(slider)]
    return (lifted.attacks(slider) - board.attacks(slider)) & theirs


def is_motif(motif: str, line: Line, ply: int) -> bool:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, theirs = before.turn, after.occupied_co[after.turn]
    if motif == "a promotion":
        return move.promotion is not None
    reply, take = line.moves[ply + 1 : ply + 3]
    if not line.boards[ply + 2].is_capture(take):
        return False
    victim = reply.from_square if reply.to_square == take.to_square else take.to_square
    targets, ours = after.attacks(move.to_square) & theirs, chess.SquareSet(after.occupied_co[side])
    if motif == "a fork":
        return len(targets) > 1 and victim in targets
    if motif == "a skewer":
        front = reply.from_square
        is_greater = worth_on(after, front) > worth_on(after, victim)
        return front in targets and victim in behind(after, move.to_square, front) and is_greater
    if motif == "a pin":
        shielded = (square for slider in ours for square in behind(after, slider, victim))
        return any(worth_on(after, square) > worth_on(after, victim) for square in shielded)
    if motif == "a discovered attack":
        others = ours - chess.SquareSet([move.to_square])
        return any((after.attacks(other) - before.attacks(other)) & theirs for other in others)
    flights = (flight for flight in after.legal_moves if flight.from_square == victim)
    return (
        motif == f"traps the {chess.piece_name(after.piece_type_at(victim) or 0)}"
        and after.is_attacked_by(side, victim)
        and all(Line(after, [f.uci()]).end.is_attacked_by(side, f.to_square) for f in flights)
    )


def fallen_term(line: Line) -> str:
    sign, engine = 1 if line.boards[0].turn else -1, inlay.Engine()
    before, after = (engine.explain(board.fen()) for board in (line.boards[0], line.end))
    del before["Tempo"]
    return max((sign * (term.net - after[name].net), name) for name, term in before.items())[1]


def is_true(
    sentence: str, board: chess.Board, played_line: list[str], best_line: list[str]
) -> bool:
    played, best, side = Line(board, played_line), Line(board, best_line), board.turn
    # What is missed is in the best line, and what is allowed begins with the reply.
    line, first = (best, 0) if sentence.startswith("Misses") else (played, 1)
    winner, is_costly = side != bool(first), best.gain(side) > played.gain(side)
    if found := re.fullmatch(r"\w+ mate in (\d+)(?:,(?: starting with)? (\S+))?", sentence):
        is_mate = line.end.is_checkmate() and len(line.sans) - first == 2 * int(found[1]) - 1
        return is_mate and found[2] in (None, line.sans[first])
    if found := re.fullmatch(r"Hangs (?:the|a) (\w+) to (\S+)", sentence):
        is_taken = Line(line.boards[1], played_line[1:2]).captures(winner) == {found[1]: 1}
        is_lost = line.gain(winner) >= max(1, min(WORTH[found[1]] - 1, 4))
        return line.sans[1] == found[2] and is_taken and is_lost and is_costly
    if found := re.fullmatch(r"Loses (.+) after (\S+)", sentence):
        return line.sans[1] == found[2] and is_trade(found[1], line, winner) and is_costly
    if found := re.fullmatch(r"Misses (\S+), which wins (?:back )?(.+)", sentence):
        return line.sans[0] == found[1] and is_trade(found[2], line, winner) and is_costly
    if found := re.fullmatch(r"\w+ (\S+), which gets a new (\w+)", sentence):
        made = {chess.piece_name(move.promotion) for move in line.moves[first::2] if move.promotion}
        return line.sans[first] == found[1] and found[2] in made and is_costly
    if found := re.fullmatch(r"Misses (\S+), which comes out (a|\d+) pawn.* better", sentence):
        pawns = NUMBERS.get(found[2]) or int(found[2])
        return line.sans[0] == found[1] and best.gain(side) - played.gain(side) == pawns
    sentence = re.sub(r"(\S+), which (traps the \w+)", r"\2, \1", sentence)
    if found := re.fullmatch(r"(?:Allows|Misses) (?:(\S+) and then )?(.+), (\S+)", sentence):
        plies = range(first + 2, len(line.sans), 2) if found[1] else [first]
        holds = any(line.sans[ply] == found[3] and is_motif(found[2], line, ply) for ply in plies)
        is_won = line.gain(winner, first) > 0 and is_costly
        return holds and is_won and found[1] in (None, line.sans[first])
    if named := [term for term, words in TERMS.items() if words in sentence]:
        return named == [fallen_term(line)]
    endings = {
        "stalemate": line.end.is_stalemate(),
        "repetition": line.end.is_repetition(),
        "too little material": line.end.is_insufficient_material(),
        "fifty-move": line.end.is_fifty_moves(),
    }
    if sentence == "Allows a draw":
        return any(endings.values())
    return any(words in sentence and holds for words, holds in endings.items())
