// The board, with the players and the bar of chances beside it.

function corner(square) {
  const file = square.charCodeAt(0) - 97, rank = square[1] - 1;
  return view.flipped ? { x: 700 - 100 * file, y: 100 * rank } : { x: 100 * file, y: 700 - 100 * rank };
}
const squareAt = (index) => "abcdefgh"[index % 8] + (8 - (index >> 3));
const ends = (move) => (move.uci && move.uci !== "0000" ? [move.uci.slice(0, 2), move.uci.slice(2, 4)] : []);
const tile = (square, style) => svg("rect", { ...corner(square), width: 100, height: 100, class: style });

function drawSquares(position, tone) {
  const tiles = [], labels = [];
  for (let index = 0; index < 64; index++) {
    const square = squareAt(index), { x, y } = corner(square);
    const [shade, ink] = (index + (index >> 3)) % 2 ? ["dark", "light"] : ["light", "dark"];
    tiles.push(tile(square, shade));
    if (y === 700) labels.push(svg("text", { x: x + 86, y: 795, class: ink }, square[0]));
    if (x === 0) labels.push(svg("text", { x: 4, y: y + 18, class: ink }, square[1]));
  }
  $("squares").replaceChildren(...tiles, ...ends(position).map((end) => tile(end, `trail ${tone}`)), ...labels);
}

function drawMen({ fen, check }) {
  const [ranks, turn] = fen.split(" ");
  const letters = [...ranks.replaceAll("/", "").replace(/\d/g, (gap) => ".".repeat(gap))];
  $("men").replaceChildren(...letters.flatMap((letter, index) => {
    if (letter === ".") return [];
    const square = squareAt(index), { x, y } = corner(square);
    const man = svg("use", { href: `#piece-${letter}`, x, y, "data-square": square });
    const isChecked = check && letter === (turn === "w" ? "K" : "k");
    return isChecked ? [svg("circle", { cx: x + 50, cy: y + 50, r: 42, class: "check" }), man] : [man];
  }));
}

function arrow(move, style) {
  const [from, to] = ends(move).map(corner);
  const dx = to.x - from.x, dy = to.y - from.y, tip = Math.hypot(dx, dy) - 6, neck = tip - 34;
  return svg("path", {
    d: `M22-8H${neck}V-23L${tip} 0L${neck} 23V8H22z`,
    transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    class: `arrow ${style}`,
  });
}

function badge(square, mark) {
  const { x, y } = corner(square);
  const transform = `translate(${Math.min(x + 90, 775)} ${Math.max(y + 10, 25)})`;
  return svg("g", { class: `badge ${mark}`, transform }, svg("circle", { r: 23 }), svg("text", { y: 9 }, MARKS[mark].glyph));
}

function marksOf(step) {
  const lines = isFault(step) || !step.san ? step.lines.filter(({ name }) => !isSequel(step, name)) : [];
  const arrows = lines.map(({ name, moves }) => arrow(moves[0], name));
  return [...arrows, ...(step.mark ? ends(step).slice(1).map((square) => badge(square, step.mark)) : [])];
}

function slide(move) {
  const squares = ends(move), man = $("men").querySelector(`[data-square="${squares[1]}"]`);
  if (!man || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = squares.map(corner);
  man.animate({ transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] }, { duration: 140, easing: "ease-out" });
}

function drawPlayer(place, side) {
  const game = gameOf(view), { name, accuracy } = game[side], elo = game.headers[`${capital(side)}Elo`];
  place.replaceChildren(
    html("span", { class: `disc ${side}` }),
    html("b", { dir: "auto" }, name),
    html("bdi", { class: "faint" }, isKnown(elo) ? elo : ""),
    html("span", { class: "faint" }, accuracy === null ? "" : `${percent(accuracy)} accuracy`),
  );
}

function drawBoard() {
  const step = stepOf(view), line = lineOf(view), position = positionOf(view);
  drawSquares(position, line ? "" : step.mark ?? "");
  drawMen(position);
  $("marks").replaceChildren(...(line ? [] : marksOf(step)));
  fill($("board"), { "aria-label": position.fen, class: line ? `aside ${line.name}` : "" });
  $("share").style.height = `${(line ?? step).chances}%`;
  $("bar").classList.toggle("flipped", view.flipped);
  drawPlayer($("near"), view.flipped ? "black" : "white");
  drawPlayer($("far"), view.flipped ? "white" : "black");
}
