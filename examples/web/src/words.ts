// Chess in words and signs.

import type { Ending, Game, Outcome, Score, Side } from "inlay-chess";

export const other = (side: Side): Side => (side === "white" ? "black" : "white");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const PIECE_NAMES: Record<string, string> = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", praised: "!" };
export type Mark = keyof typeof SIGNS;

const REASONS: Record<Ending, string> = {
  checkmate: "by checkmate",
  stalemate: "by stalemate",
  "insufficient material": "by insufficient material",
  "seventy-five moves": "by the seventy-five-move rule",
  "fivefold repetition": "by fivefold repetition",
  "fifty moves": "by the fifty-move rule",
  "threefold repetition": "by threefold repetition",
  resignation: "by resignation",
  agreement: "by agreement",
  timeout: "on time",
  adjudication: "",
};

export const resultSign = ({ result }: Outcome): string => result.replaceAll("1/2", "½").replace("-", "–");

export const ending = ({ winner, reason }: Outcome): string => `${winner ? `${capital(winner)} won` : "Drawn"} ${REASONS[reason]}`.trim();

/** The score of `side`, from White's point of view. */
export function scoreSign({ centipawns = 0, mate }: Score, side: Side): string {
  const number = (side === "white" ? 1 : -1) * (mate ?? centipawns);
  const sign = number < 0 ? "−" : number > 0 ? "+" : "";
  return sign + (mate === undefined ? (Math.abs(number) / 100).toFixed(2) : `M${Math.abs(number)}`);
}

/** The plies before a game's first move, had it begun with White's move 1. */
export function pliesBefore(game: Game): number {
  const { moveNumber, turn } = game.position();
  return 2 * (moveNumber - 1) + Number(turn === "black") - game.plies;
}

/** The number before the move at `ply`, which counts from White's move 1. Black's has one only at the head of a line. */
export function moveNumber(ply: number, isFirst = true): string {
  return ply % 2 === 0 ? `${ply / 2 + 1}.\u00a0` : isFirst ? `${(ply + 1) / 2}…\u00a0` : "";
}

export function playerName(game: Game, side: Side): string {
  const name = game.tags[capital(side)];
  return name && name !== "?" ? name : capital(side);
}
