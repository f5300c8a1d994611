import type { Game } from "inlay-chess";

/** What the page asks of whichever tab is open. */
export interface View {
  /** The whole game, and the part of it that leads to the board. */
  readonly game: Game;
  readonly shown: Game;
  enter(): void;
  /** Ends its searches, and draws no more. */
  leave(): void;
  /** Goes so many plies forward or back, or as far as there are. */
  step(plies: number): void;
  flip(): void;
}

export const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);

export const upTo = (game: Game, ply: number): Game => (ply < game.plies ? game.clone().undo(game.plies - ply) : game.clone());
