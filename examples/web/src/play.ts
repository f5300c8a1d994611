// A game against Inlay. It shows no score and no move unless a hint is asked for.

import type { Game, GameInput, Inlay, Side, Turn } from "inlay-chess";
import type { Board } from "./board";
import { $, ask, askToRetry, toast } from "./dom";
import { type Level, levelNamed, LEVELS } from "./levels";
import { squareIndex } from "./marks";
import { showMoves, showPlayers, showSteps } from "./sheet";
import { keep, recall, type SavedGame, shelve } from "./storage";
import { clamp, upTo, type View } from "./view";
import { capital, ending, other, PIECE_NAMES, resultSign } from "./words";

const FULL_STRENGTH_MS = 1500;
const HINT_MS = 700;
/** A level has its move at once, which would feel like being hurried. */
const thought = () => new Promise((resume) => setTimeout(resume, 600 + 700 * Math.random()));

export class Play implements View {
  game!: Game;
  side: Side = "white";
  level: Level = LEVELS[0];
  onChange = () => {};
  #inlay: Inlay;
  #board: Board;
  #bottom: Side = "white";
  #ply = 0;
  #work = new AbortController();
  #isOpen = false;
  #hint: { move: string; san: string; isWhole: boolean } | undefined;
  /** What the engine made of its last turn. */
  #turn: Turn | undefined;
  #isDrawOffered = false;
  #lastSaved = "";

  constructor(inlay: Inlay, board: Board) {
    [this.#inlay, this.#board] = [inlay, board];
    $("take-back").onclick = () => this.#takeBack();
    $("hint").onclick = () => this.#giveHint();
    $("offer-draw").onclick = () => this.#offerDraw();
    $("claim").onclick = () => this.#change(() => (this.game.claimableDraw() ? this.game.claimDraw() : this.game.agreeDraw()));
    $("resign").onclick = async () => (await ask("resign-dialog")) && !this.game.outcome && this.#change(() => this.game.resign(this.side));
    $("close-result").onclick = () => ($("result").hidden = true);
  }

  get shown(): Game {
    return upTo(this.game, this.#ply);
  }

  get isInProgress(): boolean {
    return !this.game.outcome && this.#hasMoved;
  }

  begin(start: GameInput, side: Side, level: Level): void {
    const game = this.#inlay.game(start);
    const [now, opponent] = [new Date(), capital(other(side))];
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
    game.tags = { Event: "Casual game", Date: date, [capital(side)]: "You", [opponent]: `Inlay, ${level.name}` };
    if (level.rating) game.tags[`${opponent}Elo`] = String(level.rating);
    this.#replace(game, side, level);
  }

  resume({ pgn, against }: SavedGame): void {
    this.#replace(this.#inlay.readPgn(pgn), against?.side === "black" ? "black" : "white", levelNamed(against?.level ?? ""));
  }

  enter(): void {
    this.#isOpen = true;
    this.#proceed();
  }

  leave(): void {
    this.#isOpen = false;
    this.#work.abort();
    $("result").hidden = true;
  }

  step(plies: number): void {
    this.#ply = clamp(this.#ply + plies, this.game.plies);
    $("result").hidden = true;
    this.#draw();
  }

  flip(): void {
    this.#bottom = other(this.#bottom);
    this.#draw();
  }

  get #saved(): SavedGame {
    return { pgn: this.game.pgn(), against: { side: this.side, level: this.level.name } };
  }

  get #hasMoved(): boolean {
    return this.game.plies >= (this.game.turn === this.side ? 2 : 1);
  }

  #replace(game: Game, side: Side, level: Level): void {
    if (this.game && this.#hasMoved) shelve(this.#saved);
    [this.#turn, this.#isDrawOffered] = [undefined, false];
    this.#change(() => ([this.game, this.side, this.#bottom, this.level] = [game, side, side, level]));
  }

  #change(change: () => unknown): void {
    change();
    [this.#ply, this.#hint] = [this.game.plies, undefined];
    if (this.game.turn === this.side) this.#isDrawOffered = false;
    // Another window may have played on since this one last saved.
    const stored = recall("game");
    if (stored && this.#lastSaved && stored.pgn !== this.#lastSaved) shelve(stored);
    keep("game", this.#saved);
    this.#lastSaved = this.#saved.pgn;
    this.onChange();
    if (this.#isOpen) this.#proceed();
  }

  #proceed(): void {
    this.#work.abort();
    this.#work = new AbortController();
    this.#draw();
    const { outcome, turn } = this.game;
    $("result").hidden = !outcome;
    if (outcome) {
      $("result-title").textContent = outcome.winner ? (outcome.winner === this.side ? "You won" : "You lost") : "Draw";
      $("result-reason").textContent = `${resultSign(outcome)} · ${ending(outcome)}`;
    } else if (turn !== this.side) void this.#withEngine((signal) => this.#reply(signal));
  }

  async #withEngine(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    try {
      await work(this.#work.signal);
    } catch (error) {
      await askToRetry("The engine has stopped", error);
      if (this.#isOpen) this.#proceed();
    }
  }

  async #reply(signal: AbortSignal): Promise<void> {
    const { game, level } = this;
    const strength = level.rating ? { level: level.rating } : { moveTimeMs: FULL_STRENGTH_MS, book: true };
    const [turn] = await Promise.all([this.#inlay.play(game, { ...strength, signal }), thought()]);
    if (signal.aborted) return;
    this.#turn = turn;
    // Those who are learning would rather give mate than be resigned to.
    const resigns = turn.resigns && (level.rating ?? Infinity) >= 1500;
    this.#change(() => {
      if (turn.claimsDraw) game.claimDraw(turn.move);
      else if (this.#isDrawOffered && turn.acceptsDraw) game.agreeDraw();
      else if (resigns) game.resign(game.turn);
      else {
        if (this.#isDrawOffered) toast("Inlay declines the draw.");
        game.play(turn.move);
      }
    });
  }

  #offerDraw(): void {
    if (this.game.turn === this.side && this.#turn?.acceptsDraw) return this.#change(() => this.game.agreeDraw());
    if (this.game.turn === this.side) return toast("Inlay declines the draw.");
    this.#isDrawOffered = true;
  }

  #takeBack(): void {
    this.#turn = undefined;
    const wasDeclared = ["resignation", "agreement"].includes(this.game.outcome?.reason ?? "") && this.game.turn === this.side;
    this.#change(() => this.game.undo(wasDeclared ? 0 : this.game.turn === this.side ? 2 : 1));
  }

  /** First the piece, and then its move. */
  #giveHint(): void {
    if (this.#hint) {
      this.#hint.isWhole = true;
      return this.#draw();
    }
    $("hint").disabled = true;
    void this.#withEngine(async (signal) => {
      const { moves, san } = await this.#inlay.search(this.game, { moveTimeMs: HINT_MS, signal });
      if (signal.aborted) return;
      this.#hint = { move: moves[0], san: san[0], isWhole: false };
      this.#draw();
    });
  }

  get #status(): string {
    const [{ outcome, turn }, hint] = [this.game, this.#hint];
    const { squares, inCheck } = this.game.position();
    if (outcome) return `${ending(outcome)}.`;
    if (this.#ply < this.game.plies) return "Go to the last move to play on.";
    if (turn !== this.side) return "Inlay is thinking…";
    if (hint?.isWhole) return `Try ${hint.san}.`;
    if (hint) return `Look at your ${PIECE_NAMES[squares[squareIndex(hint.move)].toLowerCase()]}. Hint again shows the move.`;
    return `${inCheck ? "Check. " : ""}Your move.${this.#turn?.offersDraw ? " Inlay offers a draw." : ""}`;
  }

  #draw(): void {
    const { game, shown } = this;
    const isOver = game.outcome !== null;
    const canMove = !isOver && game.turn === this.side && this.#ply === game.plies;
    const hint = canMove ? this.#hint : undefined;
    this.#board.show({ game: shown, bottom: this.#bottom, onMove: canMove ? (move) => this.#change(() => game.play(move)) : undefined });
    if (hint) this.#board.advise(hint.isWhole ? { arrows: [hint.move] } : { square: hint.move.slice(0, 2) });
    showPlayers(game, shown, this.#bottom);
    showMoves(game, this.#ply, (ply) => this.step(ply - this.#ply));
    showSteps(this.#ply, game.plies);
    $("status").textContent = this.#status;
    const draw = game.claimableDraw() ? "Claim a draw" : this.#turn?.offersDraw ? "Accept the draw" : "";
    Object.assign($("claim"), { textContent: draw, hidden: !canMove || !draw });
    $("take-back").disabled = !this.#hasMoved;
    $("hint").disabled = !canMove;
    $("hint").hidden = $("offer-draw").hidden = $("resign").hidden = isOver;
    $("review-game").hidden = !isOver;
  }
}
