// The engine's side of the dialogue.

import { words } from "../abi.js";
import type { Board } from "../board.js";
import * as c from "../declarations.js";
import type { Option, Result } from "../engine.js";
import { BOUNDS, MATE_OUTCOMES } from "../results.js";

export const HELP = [
  "Inlay speaks the Universal Chess Interface, for a chess GUI. To try it by hand:",
  "  position startpos moves e2e4    or: position fen FEN",
  "  go movetime 1000                or: go depth 12, go infinite and then stop",
  "  d, eval, go perft 5, bench, quit",
];

export function declaration({ name, kind, default_value: value, min, max, choices }: Omit<Option, "size" | "scope" | "description">): string {
  const types: Record<number, string> = {
    [c.OPTION_CHECK]: `check default ${value}`,
    [c.OPTION_SPIN]: `spin default ${value} min ${min} max ${max}`,
    [c.OPTION_COMBO]: [`combo default ${value}`, ...words(choices)].join(" var "),
    [c.OPTION_BUTTON]: "button",
  };
  return `option name ${name} type ${types[kind] ?? `string default ${value || "<empty>"}`}`;
}

export const speed = (nodes: number, timeMs: number): number => Math.floor((nodes * 1000) / Math.max(timeMs, 1));

export function info(line: Result, showsWdl: boolean): string {
  return [
    `info depth ${line.depth} seldepth ${line.selective_depth} multipv ${line.line + 1}`,
    `score ${line.score_kind === c.SCORE_MATE ? "mate" : "cp"} ${line.score}`,
    line.bound !== c.BOUND_EXACT && `${BOUNDS[line.bound]}bound`,
    showsWdl && `wdl ${line.wdl.join(" ")}`,
    `nodes ${line.nodes} nps ${speed(line.nodes, line.time_ms)} hashfull ${line.table_permille} tbhits 0 time ${line.time_ms}`,
    line.pv && `pv ${line.pv}`,
  ].filter(Boolean).join(" ");
}

/** The null move where there is no result, or no legal move. */
export function bestMove(best: Result | undefined): string[] {
  const mate = best && MATE_OUTCOMES[best.mate_outcome];
  const ponder = best?.ponder_move ? ` ponder ${best.ponder_move}` : "";
  return [...(mate ? [`info string mate ${mate}`] : []), `bestmove ${best?.best_move || "0000"}${ponder}`];
}

export function diagram(board: Board): string[] {
  const { squares } = board.info;
  const ranks = [8, 7, 6, 5, 4, 3, 2, 1].map((rank) => `${rank}  ${[...squares.slice(8 * rank - 8, 8 * rank)].join(" ")}`);
  return [...ranks, "   a b c d e f g h", `Fen: ${board.fen}`];
}
