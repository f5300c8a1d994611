"use strict";

// Text from the file reaches the page only through `append` and `textContent`, never as markup.
const games = JSON.parse(document.getElementById("data").textContent);
const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const VERDICTS = { inaccuracy: "is an inaccuracy", mistake: "is a mistake", blunder: "is a blunder" };
const SVG = "http://www.w3.org/2000/svg";

// `aside` is the place in the better line that is on the board, or -1 for the game itself.
const view = { index: 0, ply: 0, aside: -1, flipped: false };
const game = () => games[view.index];
const lastPly = () => game().steps.length - 1;
const $ = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

const numbered = (move) => `${move.number}${move.side === "white" ? "." : "…"} ${move.san}`;
const isKnown = (value) => value && !/^[?.\-\s]*$/.test(value);
const resultOf = ({ result }) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));
const percent = (accuracy) => (accuracy === null ? "–" : `${accuracy.toFixed(1)}%`);

// The board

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

function arrow(move) {
  const [from, to] = ends(move).map(corner);
  const dx = to.x - from.x, dy = to.y - from.y, tip = Math.hypot(dx, dy) - 6, neck = tip - 34;
  return svg("path", {
    d: `M22-8H${neck}V-23L${tip} 0L${neck} 23V8H22z`,
    transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    class: "arrow",
  });
}

function badge(square, judgement) {
  const { x, y } = corner(square);
  const transform = `translate(${Math.min(x + 90, 779)} ${Math.max(y + 10, 21)})`;
  return svg("g", { class: `badge ${judgement}`, transform }, svg("circle", { r: 19 }), svg("text", { y: 7 }, GLYPHS[judgement]));
}

function drawBoard(step) {
  const inGame = view.aside < 0, position = inGame ? step : step.best.line[view.aside];
  drawSquares(position, inGame ? step.judgement ?? "" : "best");
  drawMen(position);
  const badges = ends(step).slice(1).map((square) => step.judgement && badge(square, step.judgement));
  $("marks").replaceChildren(...(inGame && step.judgement ? [arrow(step.best.line[0]), ...badges] : []));
  $("board").setAttribute("aria-label", position.fen);
  $("share").style.height = `${(inGame ? step : step.best).chances}%`;
  $("bar").classList.toggle("flipped", view.flipped);
  drawPlayer($("near"), view.flipped ? "black" : "white");
  drawPlayer($("far"), view.flipped ? "white" : "black");
}

function drawPlayer(place, side) {
  const { name, accuracy } = game()[side], elo = game().headers[side === "white" ? "WhiteElo" : "BlackElo"];
  place.replaceChildren(
    html("span", { class: `disc ${side}` }),
    html("b", {}, name),
    html("span", { class: "faint" }, isKnown(elo) ? elo : ""),
    html("span", { class: "faint" }, accuracy === null ? "" : `${percent(accuracy)} accuracy`),
  );
}

// The panel

function moveButton(style, go, ...children) {
  const button = html("button", { class: `move ${style}` }, ...children);
  button.addEventListener("click", go);
  return button;
}

function headline(step) {
  if (!step.san) return "The start";
  if (view.aside >= 0) return `Instead of ${numbered(step)}`;
  if (step.ending) return `${numbered(step)}: ${step.ending}`;
  return `${numbered(step)} ${VERDICTS[step.judgement] ?? (step.best ? "is playable" : "is best")}`;
}

function betterLine(step) {
  const buttons = step.best.line.map((move, aside) => {
    const text = aside === 0 || move.side === "white" ? numbered(move) : move.san;
    const button = moveButton("", () => show(view.ply, aside), text);
    return aside === view.aside ? fill(button, { "aria-current": "true" }, []) : button;
  });
  const cost = step.judgement ? `${step.san} costs ${step.loss.toFixed(0)} points of winning chances. ` : "";
  const best = html("b", {}, step.best.line[0].san);
  return [html("p", {}, cost, "Best was ", best, ` (${step.best.score}):`), html("p", { id: "better" }, ...buttons)];
}

function drawVerdict(step) {
  const isBest = view.aside >= 0 || (step.san && !step.best);
  const score = (view.aside < 0 ? step : step.best).score;
  $("verdict").className = `card ${isBest ? "best" : step.judgement ?? ""}`;
  $("verdict").replaceChildren(
    html("h2", {}, html("span", {}, headline(step)), html("span", {}, score)),
    html("p", { id: "comment" }, step.comment),
    ...(step.best ? betterLine(step) : []),
  );
}

function drawSheet() {
  $("moves").replaceChildren();
  game().steps.forEach((step, ply) => {
    if (ply === 0) return;
    if (step.side === "white" || ply === 1) $("moves").append(html("span", { class: "faint" }, step.number));
    const text = step.san + (GLYPHS[step.judgement] ?? ""), style = `${step.side} ${step.judgement ?? ""}`;
    $("moves").append(fill(moveButton(style, () => show(ply), text, html("small", {}, step.score)), { id: `ply-${ply}` }, []));
  });
  $("moves").append(html("div", { id: "result" }, resultOf(game())));
}

const graphX = (ply) => (1000 * ply) / Math.max(1, lastPly());

function drawGraph() {
  const { steps } = game(), height = (step) => 200 - 2 * step.chances;
  const points = steps.map((step, ply) => `${graphX(ply)},${height(step)}`);
  const faults = steps.flatMap((step, ply) =>
    step.judgement ? [svg("circle", { cx: graphX(ply), cy: height(step), r: 8, class: step.judgement })] : []);
  $("graph").replaceChildren(
    svg("polygon", { points: `0,200 ${points.join(" ")} 1000,${height(steps.at(-1))} 1000,200`, class: "area" }),
    svg("line", { x2: 1000, y1: 100, y2: 100, class: "level" }),
    svg("line", { id: "cursor", y2: 200 }),
    ...faults,
  );
}

function drawSummary() {
  const counts = Object.entries(GLYPHS).map(([name, glyph]) => html("th", { class: name, title: name }, glyph));
  const losses = html("th", { title: "The centipawns lost by an average move" }, "Mean loss");
  const row = (player) => {
    const loss = player.average_cp_loss?.toFixed(0) ?? "–";
    const cells = [player.name, percent(player.accuracy), player.inaccuracies, player.mistakes, player.blunders, loss];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  };
  const head = html("tr", {}, html("th"), html("th", {}, "Accuracy"), ...counts, losses);
  $("summary").replaceChildren(head, row(game().white), row(game().black));
}

// Finding one's way

function markMove() {
  $("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = $(`ply-${view.ply}`), sheet = $("sheet");
  button?.setAttribute("aria-current", "true");
  // `scrollIntoView` would move the whole page too.
  const top = (button?.offsetTop ?? 0) - sheet.scrollTop;
  if (top < 30 || top > sheet.clientHeight - 60) sheet.scrollTop += top - sheet.clientHeight / 2;
}

function nextFault() {
  const plies = [...game().steps.keys()].filter((ply) => game().steps[ply].judgement);
  return plies.find((ply) => ply > view.ply) ?? plies[0];
}

function show(ply, aside = -1) {
  Object.assign(view, { ply: Math.max(0, Math.min(lastPly(), ply)), aside });
  const step = game().steps[view.ply];
  drawBoard(step);
  drawVerdict(step);
  markMove();
  fill($("cursor"), { x1: graphX(view.ply), x2: graphX(view.ply) }, []);
  $("first").disabled = $("back").disabled = view.ply === 0;
  $("last").disabled = $("forward").disabled = view.ply === lastPly() && aside < 0;
  $("fault").disabled = nextFault() === undefined;
}

function stepBy(plies) {
  if (view.aside < 0) return show(view.ply + plies);
  show(view.ply, Math.min(view.aside + plies, game().steps[view.ply].best.line.length - 1));
}

const titleOf = (one) => `${one.white.name} – ${one.black.name}  ${resultOf(one)}`;

function openGame(index) {
  view.index = index;
  const { headers, limits } = game(), date = headers.Date?.replaceAll(".??", "");
  const round = isKnown(headers.Round) && `round ${headers.Round}`;
  document.title = $("title").textContent = titleOf(game());
  $("details").textContent = [headers.Event, headers.Site, date, round, headers.ECO, headers.Opening].filter(isKnown).join(" · ");
  const units = { depth: "plies", nodes: "nodes", time: "seconds" };
  const words = Object.entries(limits).map(([name, value]) => `${value.toLocaleString("en")} ${units[name]}`);
  $("limits").textContent = `, at ${words.join(" or ")} a position`;
  drawSheet();
  drawGraph();
  drawSummary();
  show(0);
}

const ACTIONS = {
  first: () => show(0),
  back: () => stepBy(-1),
  forward: () => stepBy(1),
  last: () => show(lastPly()),
  fault: () => show(nextFault() ?? view.ply),
  leave: () => show(view.ply),
  flip() {
    view.flipped = !view.flipped;
    show(view.ply, view.aside);
  },
};
const KEYS = { home: "first", arrowleft: "back", arrowright: "forward", end: "last", m: "fault", f: "flip", escape: "leave" };

function listen() {
  for (const [id, action] of Object.entries(ACTIONS)) $(id)?.addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    const action = ACTIONS[KEYS[event.key.toLowerCase()]];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  const scrub = (event) => {
    const { left, width } = $("graph").getBoundingClientRect();
    if (event.buttons === 1) show(Math.round(((event.clientX - left) / width) * lastPly()));
  };
  $("graph").addEventListener("pointerdown", scrub);
  $("graph").addEventListener("pointermove", scrub);
  $("games").addEventListener("change", () => openGame($("games").selectedIndex));
}

games.forEach((one, index) => $("games").append(html("option", {}, `${index + 1}. ${titleOf(one)}`)));
$("games").hidden = games.length < 2;
if (games.length) {
  listen();
  openGame(0);
}
