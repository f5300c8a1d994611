// The board. cm-chessboard moves the pieces, and the package says which moves are legal.

import { Chessboard, type MoveInputEvent } from "cm-chessboard/src/Chessboard.js";
import type { Game, Side } from "inlay-chess";
import { $, button, html, picture } from "./dom";
import { Marks, squareIndex, SQUARES } from "./marks";
import pieces from "./pieces.svg?raw";
import { capital, type Mark, PIECE_NAMES } from "./words";

export interface Scene {
  /** The game up to the position that is shown. */
  game: Game;
  bottom: Side;
  /** Without it the pieces can't be moved. */
  onMove?: (move: string) => void;
  mark?: Mark;
}

export interface Advice {
  /** Moves, the best first. */
  arrows?: string[];
  square?: string;
}

const ANIMATION_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 180;

export class Board {
  #board: Chessboard;
  #scene: Scene | undefined;
  #advice: Advice = {};
  #selected: string | undefined;
  #isPressed = false;
  /** A move has been made, and the scene after it has yet to come. */
  #isMoving = false;
  #turning = Promise.resolve();

  constructor() {
    // Finding a sprite of this name, cm-chessboard fetches none of its own, whose licences aren't permissive.
    document.body.append(Object.assign(html("div", { id: "cm-chessboard-sprite", class: "sprite" }), { innerHTML: pieces }));
    $("under").append(...new Marks("white").darkSquares());
    const element = $("board");
    this.#board = new Chessboard(element, { style: { showCoordinates: false, pieces: { tileSize: 100 }, animationDuration: ANIMATION_MS } });
    this.#board.enableMoveInput((event) => this.#hear(event));
    element.addEventListener("pointerdown", () => (this.#isPressed = true));
    addEventListener("pointerup", () => (this.#isPressed = false));
    // Or a tap would be repeated as a click, on whatever it had brought up.
    element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }

  show(scene: Scene): void {
    const [before, fen] = [this.#scene, scene.game.fen];
    this.#scene = scene;
    this.#advice = {};
    if (before?.game.fen !== fen || !scene.onMove || before.bottom !== scene.bottom) {
      $("promotion").hidden = true;
      if (this.#selected) this.#board.cancelMoveInput();
    }
    void this.#board.setPosition(fen, before !== undefined);
    const color = scene.bottom === "white" ? "w" : "b";
    // It takes one turn at a time.
    this.#turning = this.#turning.then(() => (this.#board.getOrientation() === color ? undefined : this.#board.setOrientation(color)));
    $("board").classList.toggle("movable", scene.onMove !== undefined);
    this.#draw();
  }

  advise(advice: Advice): void {
    this.#advice = advice;
    this.#draw();
  }

  /** Plays a move that was typed, and says whether it could. */
  type(move: string): boolean {
    const { game, onMove } = this.#scene ?? {};
    if (!onMove || !game?.isLegal(move)) return false;
    onMove(move);
    return true;
  }

  #canMove(from: string, to: string): boolean {
    const game = this.#scene?.game;
    return Boolean(game?.isLegal({ from, to }) || game?.isLegal({ from, to, promotion: "q" }));
  }

  /** Whether the side to move has a piece there. */
  #isOwn(square: string): boolean {
    const { squares = "", turn } = this.#scene?.game.position() ?? {};
    return (turn === "white" ? /[A-Z]/ : /[a-z]/).test(squares.charAt(squareIndex(square)));
  }

  #hear({ type, squareFrom: from, squareTo: to }: MoveInputEvent): boolean {
    if (type === "movingOverSquare" || type === "moveInputFinished") return false;
    const scene = this.#scene;
    const mayMove = scene?.onMove !== undefined && !this.#isMoving && this.#isOwn(from);
    this.#selected = type === "moveInputStarted" && mayMove ? from : undefined;
    this.#draw();
    if (type !== "validateMoveInput") return this.#selected !== undefined;
    if (!mayMove || !this.#canMove(from, to)) return false;
    if (!scene.game.isLegal({ from, to })) {
      this.#offerPromotion(scene, from, to);
      return false;
    }
    this.#isMoving = true;
    queueMicrotask(() => {
      this.#isMoving = false;
      scene.onMove?.(from + to);
    });
    // A piece that was dropped stays where it is. Any other move slides there with the next scene.
    return !this.#isPressed && !this.#isOwn(to);
  }

  #offerPromotion({ game, bottom, onMove }: Scene, from: string, to: string): void {
    const { x, y } = new Marks(bottom).corner(to);
    const choices = [..."qnrb"].map((kind, index) => {
      const place = `grid-area: ${y === 0 ? 1 + index : 8 - index} / ${x + 1}`;
      const piece = picture(game.turn === "white" ? kind.toUpperCase() : kind);
      return button({ "aria-label": capital(PIECE_NAMES[kind]), style: place }, () => onMove?.(from + to + kind), piece);
    });
    const veil = $("promotion");
    veil.replaceChildren(...choices);
    veil.hidden = false;
    veil.onclick = () => (veil.hidden = true);
    veil.onkeydown = ({ key }) => void (veil.hidden = key === "Escape");
  }

  #draw(): void {
    if (!this.#scene) return;
    const [{ game, bottom, mark }, { arrows = [], square }, selected] = [this.#scene, this.#advice, this.#selected];
    const [marks, { squares, turn, inCheck }] = [new Marks(bottom), game.position()];
    const last = game.moves.at(-1)?.match(/[a-h][1-8]/g) ?? [];
    const targets = selected ? SQUARES.filter((to) => this.#canMove(selected, to)) : [];
    $("under").replaceChildren(
      ...marks.darkSquares(),
      ...last.map((square) => marks.tint(square, "last")),
      ...(selected ? [marks.tint(selected, "selected")] : []),
      ...marks.coordinates(),
      ...(inCheck ? [marks.disc(SQUARES[squares.indexOf(turn === "white" ? "K" : "k")], 0.42, "check")] : []),
      ...targets.map((to) => (squares[squareIndex(to)] === "." ? marks.disc(to, 0.15, "target") : marks.disc(to, 0.45, "capture"))),
    );
    $("over").replaceChildren(
      ...arrows.map((move, rank) => marks.arrow(move, rank === 0 ? "best" : "second")).reverse(),
      ...(square ? [marks.disc(square, 0.45, "hinted")] : []),
      ...(mark && last[1] ? [marks.badge(last[1], mark)] : []),
    );
  }
}
