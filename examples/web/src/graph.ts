// White's winning chances through a game.

import { $, svg } from "./dom";
import type { Mark } from "./words";

export interface Point {
  /** Of 100. */
  chances: number;
  mark?: Mark;
}

/** `points` are those after each of the first moves of a game of so many `plies`. */
export function showGraph(points: Point[], plies: number, current: number, go: (ply: number) => void): void {
  const graph = $<SVGSVGElement>("graph");
  const across = (ply: number) => (100 * ply) / plies;
  const down = ({ chances }: Point) => 96 - 0.92 * chances;
  const outline = [points[0], ...points].map((point, ply) => `${across(ply)},${point ? down(point) : 50}`);
  const area = svg("polygon", { points: `0,100 ${outline.join(" ")} ${across(points.length)},100` });
  graph.replaceChildren(
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area),
    svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "cursor", x1: `${across(current)}%`, x2: `${across(current)}%`, y1: 0, y2: "100%" }),
    ...points.flatMap((point, index) => (point.mark ? svg("circle", { class: point.mark, cx: `${across(index + 1)}%`, cy: `${down(point)}%`, r: 4 }) : [])),
  );
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    go(Math.round(((clientX - left) / width) * plies));
  };
}
