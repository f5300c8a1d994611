// What is drawn on the board besides its pieces. A square is one unit wide.

import type { Side } from "inlay-chess";
import { svg } from "./dom";
import { type Mark, SIGNS } from "./words";

export const squareIndex = (square: string): number => square.charCodeAt(0) - 97 + 8 * (Number(square[1]) - 1);

export const SQUARES = Array.from({ length: 64 }, (_, index) => "abcdefgh"[index % 8] + ((index >> 3) + 1));

export class Marks {
  readonly #bottom: Side;

  constructor(bottom: Side) {
    this.#bottom = bottom;
  }

  corner(square: string): { x: number; y: number } {
    const index = this.#bottom === "white" ? squareIndex(square) : 63 - squareIndex(square);
    return { x: index % 8, y: 7 - (index >> 3) };
  }

  darkSquares(): SVGElement[] {
    return SQUARES.filter((_, index) => (index + (index >> 3)) % 2 === 0).map((square) => this.tint(square, "dark"));
  }

  /** The files along the bottom, and the ranks up the left. */
  coordinates(): SVGElement[] {
    const label = (text: string, x: number, y: number, isOnDark: boolean) =>
      svg("text", { transform: `translate(${x} ${y}) scale(.01)`, class: isOnDark ? "on-dark" : "" }, text);
    return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((place) => {
      const [file, rank] = SQUARES[9 * (this.#bottom === "white" ? place : 7 - place)];
      return [label(file, place + 0.84, 7.95, place % 2 === 0), label(rank, 0.04, 7.22 - place, place % 2 === 0)];
    });
  }

  tint(square: string, kind: string): SVGElement {
    return svg("rect", { ...this.corner(square), width: 1, height: 1, class: kind });
  }

  disc(square: string, radius: number, kind: string): SVGElement {
    const { x, y } = this.corner(square);
    return svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius, class: kind });
  }

  arrow(move: string, kind: string): SVGElement {
    const [from, to] = [this.corner(move.slice(0, 2)), this.corner(move.slice(2, 4))];
    const [across, down] = [to.x - from.x, to.y - from.y];
    const [tip, neck] = [Math.hypot(across, down), Math.hypot(across, down) - 0.42];
    return svg("path", {
      d: `M.25 -.09H${neck}V-.26L${tip} 0L${neck} .26V.09H.25z`,
      transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`,
      class: `arrow ${kind}`,
      "data-move": move,
    });
  }

  badge(square: string, mark: Mark): SVGElement {
    const { x, y } = this.corner(square);
    const place = `translate(${Math.min(x + 0.88, 7.78)} ${Math.max(y + 0.12, 0.22)}) scale(.01)`;
    return svg("g", { class: `badge ${mark}`, transform: place }, svg("circle", { r: 21 }), svg("text", { y: 9 }, SIGNS[mark]));
  }
}
