// The game that is being analysed or reviewed: the place in it, and a side line that leaves it whole.

import type { Game, Inlay, MoveReview, Review, Side } from "inlay-chess";
import type { Board } from "./board";
import { $, update } from "./dom";
import { lineOfMoves, showMoves, showPlayers, showSteps } from "./sheet";
import { keep, type SavedStudy, shelve } from "./storage";
import { clamp, upTo } from "./view";
import { type Mark, other, pliesBefore } from "./words";

export const markOf = (move: MoveReview | undefined): Mark | undefined => move?.judgement ?? (move?.praise ? "praised" : undefined);

export class Study {
  game: Game;
  /** The plies up to the board, along the side line while that is entered. */
  ply = 0;
  bottom: Side = "white";
  isOwn = false;
  isStale = false;
  isInLine = false;
  review: Review | null = null;
  /** Set by the tab that is open. */
  onChange = () => {};
  #line: SavedStudy["line"] = null;
  #inlay: Inlay;
  #board: Board;

  constructor(inlay: Inlay, board: Board) {
    [this.#inlay, this.#board, this.game] = [inlay, board, inlay.game()];
    $("leave-line").onclick = () => {
      const from = this.#line?.from ?? 0;
      this.#line = null;
      this.go(Math.min(from + 1, this.game.plies));
    };
  }

  /** Throws if the game or its side line can't be read. A review that doesn't fit the game is made anew. */
  restore({ pgn, ply, bottom, isOwn, isStale, line, isInLine, review }: SavedStudy): void {
    this.game = this.#inlay.readPgn(pgn);
    if (line) this.#through(line);
    [this.bottom, this.isOwn, this.isStale, this.#line, this.isInLine] = [bottom === "black" ? bottom : "white", isOwn, isStale, line, isInLine];
    if (review?.white && review.black && review.moves?.map(({ move }) => move).join() === this.game.moves.join()) this.review = review;
    this.ply = clamp(Math.trunc(ply) || 0, this.#path.plies);
  }

  open(game: Game, ply: number, bottom: Side, isOwn: boolean): void {
    const pgn = this.game.pgn();
    if (game.pgn() !== pgn) {
      if (this.isOwn && this.game.fen !== this.#inlay.game().fen) shelve({ pgn });
      [this.game, this.#line, this.review] = [game.clone(), null, null];
    }
    [this.bottom, this.isOwn, this.isStale] = [bottom, isOwn, false];
    this.go(ply);
  }

  get shown(): Game {
    return upTo(this.#path, this.ply);
  }

  /** Goes to a place in the game itself. */
  go(ply: number): void {
    [this.ply, this.isInLine] = [ply, false];
    this.changed();
  }

  step(plies: number): void {
    this.ply = clamp(this.ply + plies, this.#path.plies);
    this.isInLine &&= this.ply > (this.#line?.from ?? 0);
    this.changed();
  }

  flip(): void {
    this.bottom = other(this.bottom);
    this.changed();
  }

  /** Plays moves from the board, or from a place in the game. They lengthen a game that is open at its end. */
  play(moves: string[], from?: number): void {
    const played = from === undefined ? this.shown.undo(0) : upTo(this.game, from).undo(0);
    for (const move of moves) played.play(move);
    const [all, main] = [played.moves, this.game.moves];
    const parting = all.findIndex((move, ply) => move !== main[ply]);
    if (parting === main.length && !this.game.outcome && !this.review) [this.game, this.isOwn] = [played, true];
    if (parting < 0 || this.game === played) return this.go(all.length);
    const isOnLine = this.#line?.from === parting && this.#line.moves.join().startsWith(all.slice(parting).join());
    if (!isOnLine) this.#line = { from: parting, moves: all.slice(parting) };
    [this.ply, this.isInLine] = [all.length, true];
    this.changed();
  }

  changed(): void {
    const { ply, bottom, isOwn, isStale, isInLine, review } = this;
    keep("study", { pgn: this.game.pgn(), ply, bottom, isOwn, isStale, line: this.#line, isInLine, review });
    this.onChange();
  }

  /** Shows the board and the moves, with the marks of `verdicts`. */
  draw(verdicts: MoveReview[] = this.review?.moves ?? []): void {
    const [{ game, shown, ply, bottom, isInLine }, line] = [this, this.#line];
    const mark = isInLine ? undefined : markOf(verdicts[ply - 1]);
    // A side line may go on from where a game was resigned.
    this.#board.show({ game: shown.clone().undo(0), bottom, mark, onMove: (move) => this.play([move]) });
    showPlayers(game, shown, bottom);
    showMoves(game, isInLine ? null : ply, (ply) => this.go(ply), verdicts.map(markOf));
    showSteps(ply, this.#path.plies);
    $("side-line").hidden = !line;
    if (!line) return;
    const enter = (count: number) => this.play(line.moves.slice(0, count), line.from);
    const san = this.#through(line).san.slice(line.from);
    update($("side-moves"), lineOfMoves(san, pliesBefore(game) + line.from, enter, isInLine ? ply - line.from : 0));
  }

  get #path(): Game {
    return this.isInLine && this.#line ? this.#through(this.#line) : this.game;
  }

  #through({ from, moves }: { from: number; moves: string[] }): Game {
    return this.#inlay.game({ ...this.game.toJSON(), moves: [...this.game.moves.slice(0, from), ...moves] });
  }
}

/** What the two tabs of a study share. */
export abstract class StudyView {
  protected readonly inlay: Inlay;
  protected readonly board: Board;
  protected readonly study: Study;

  constructor(inlay: Inlay, board: Board, study: Study) {
    [this.inlay, this.board, this.study] = [inlay, board, study];
  }

  get game(): Game {
    return this.study.game;
  }

  get shown(): Game {
    return this.study.shown;
  }

  enter(): void {
    this.study.onChange = () => this.draw();
    this.draw();
  }

  leave(): void {
    this.study.onChange = () => {};
  }

  step(plies: number): void {
    this.study.step(plies);
  }

  flip(): void {
    this.study.flip();
  }

  protected abstract draw(): void;
}
