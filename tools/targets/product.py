"""A game against the examples' chess computer, with all that it offers."""

import re

import chess
from dialogue import Dialogue, number_after, require

LEVEL, HINT_NODES, PLENTY_NODES = 1000, 400, 100_000


class Player:
    """python-chess referees, and the same program on the host must give every answer too."""

    def __init__(self, firmware: Dialogue, twin: Dialogue) -> None:
        self.firmware, self.twin, self.board = firmware, twin, chess.Board()

    def ask(self, commands: str, ending: str) -> list[str]:
        ours, theirs = (
            [re.sub(r" time \d+", "", line) for line in side.ask(commands, ending)]
            for side in (self.firmware, self.twin)
        )
        require(ours == theirs, f"`{commands}` gives {ours}, and on the host {theirs}")
        return ours

    def read_move(self, line: str) -> chess.Move:
        """The move of a line like `played Nf3 *`, whose SAN and result must be right."""
        _, san, result, *claim = line.split()
        move = self.board.parse_san(san)
        require(san == self.board.san(move), f"{san} isn't the SAN in {self.board.fen()}")
        after = self.board.copy()
        after.push(move)
        may_claim = not after.is_game_over() and (after.is_repetition() or after.is_fifty_moves())
        require((result, bool(claim)) == (after.result(), may_claim), f"{line} in {after.fen()}")
        return move

    def play(self, move: chess.Move) -> None:
        played = self.read_move(self.ask(f"move {move.uci()}", "played")[-1])
        require(played == move, f"it takes {move} for {played}")
        self.board.push(move)

    def reply(self) -> str:
        """Lets it move, and gives the line that says how it chose."""
        *_, how, played = self.ask(f"reply {PLENTY_NODES}", "played")
        self.board.push(self.read_move(played))
        return how

    def hint(self) -> chess.Move:
        *_, how, hint = self.ask(f"hint {HINT_NODES}", "hint")
        require(how.startswith("search"), "a hint comes from the book")
        return self.read_move(hint)

    def take_back(self, plies: int) -> None:
        for _ in range(plies):
            self.board.pop()
        legal = self.ask("back\n" * plies + "legal", "legal")[-1].split()[1:]
        expected = sorted(move.uci() for move in self.board.legal_moves)
        require(sorted(legal) == expected, f"it lists {legal} in {self.board.fen()}")

    def refuses(self, command: str) -> None:
        for side in self.firmware, self.twin:
            answer = side.ask(f"{command}\nsheet", "sheet")
            require("error" in answer[0], f"`{command}` gives {answer}")
            sheet = chess.Board().variation_san(self.board.move_stack)
            moves = [word for word in sheet.split() if not word.endswith(".")]
            require(answer[-1].split()[1:] == moves, f"its sheet is {answer[-1]}, not {moves}")


def play_game(firmware: Dialogue, twin: Dialogue) -> str:
    """White follows the hints, but for a blunder now and then, which it takes back."""
    player = Player(firmware, twin)
    board = player.board
    player.ask(f"new 7\nlevel {LEVEL}\nlegal", "legal")
    for command in "back", "move e2e5", "move", "move 0000", "level 100", "level x", "castle":
        player.refuses(command)
    player.refuses("move e2e4 e7e5")
    player.play(chess.Move.from_uci("e2e4"))
    player.refuses("back 2")
    require(player.reply().startswith("book"), "it has no book move after 1. e4")
    while not board.is_game_over():
        player.take_back(0)
        if board.fullmove_number % 8 == 0:
            plies = board.ply()
            player.play(next(iter(board.legal_moves)))
            if not board.is_game_over():
                player.reply()
            player.take_back(board.ply() - plies)
        player.play(player.hint())
        if not board.is_game_over():
            nodes = number_after("nodes", player.reply())
            require(nodes < PLENTY_NODES, "its level doesn't limit its search")
    player.refuses("move a1a2")
    return f"{board.result()} in {board.ply()} plies"
