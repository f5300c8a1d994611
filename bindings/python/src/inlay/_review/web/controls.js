// Finding one's way, by buttons, keys and the browser's history.

let drawn = {};

function show(place) {
  view = place;
  if (view.index !== drawn.index) [drawHeading, drawSheet, drawGraph, drawSummary].forEach((draw) => draw());
  // Within a line the card's buttons stay, and so keep the focus.
  if (view.index !== drawn.index || view.ply !== drawn.ply) drawNotes();
  drawn = view;
  [drawBoard, markCard, markSheet, markGraph, markControls].forEach((draw) => draw());
}

// A disabled button would lose the focus, so these only say that they are.
function markControls() {
  const line = lineOf(view), isAtEnd = line ? view.depth === line.moves.length : view.ply === lastPly();
  const idle = {
    first: line ? view.depth === 1 : !view.ply,
    back: !line && !view.ply,
    forward: isAtEnd,
    last: isAtEnd,
    fault: !gameOf(view).steps.some(isFault),
  };
  for (const [id, isIdle] of Object.entries(idle)) $(id).setAttribute("aria-disabled", isIdle);
  $("games").selectedIndex = view.index;
}

// Back undoes a jump, but not each step of a walk: else it would take a game's length to leave.
function jump(change) {
  writeAddress();
  show({ ...view, ...change });
  writeAddress("pushState");
}

function walk(change) {
  show({ ...view, ...change });
  writeAddress();
}

function glide(change) {
  show({ ...view, ...change });
  writeAddressSoon();
}

const atPly = (ply) => ({ ply: Math.max(0, Math.min(lastPly(), ply)), line: null, depth: 0 });
const atDepth = (depth) => (depth < 1 ? atPly(view.ply) : { depth: Math.min(depth, lineOf(view).moves.length) });
const goToLine = (line, depth) => (line === view.line ? walk : jump)({ line, depth });

function stepBy(plies, go) {
  const before = positionOf(view);
  go(view.line ? atDepth(view.depth + plies) : atPly(view.ply + plies));
  if (plies > 0 && positionOf(view) !== before) slide(positionOf(view));
}

// Goes to the next step of a kind, round the game's end if need be.
function seek(isSuch, direction = 1) {
  const plies = gameOf(view).steps.flatMap((step, ply) => (isSuch(step) ? [ply] : []));
  if (direction < 0) plies.reverse();
  if (!plies.length) return;
  jump(atPly(plies.find((ply) => (ply - view.ply) * direction > 0) ?? plies[0]));
  $("verdict").scrollIntoView({ block: "nearest" });
}

function nextLine() {
  const names = stepOf(view).lines.map(({ name }) => name);
  goToLine(names[(names.indexOf(view.line) + 1) % names.length], 1);
}

// Those that have a button are named by its id.
const ACTIONS = {
  first: () => (view.line ? walk(atDepth(1)) : jump(atPly(0))),
  back: ({ repeat }) => stepBy(-1, repeat ? glide : walk),
  forward: ({ repeat }) => stepBy(1, repeat ? glide : walk),
  last: () => (view.line ? walk(atDepth(Infinity)) : jump(atPly(Infinity))),
  fault: ({ shiftKey }) => seek(isFault, shiftKey ? -1 : 1),
  flip: () => walk({ flipped: !view.flipped }),
  leave: () => jump(atPly(view.ply)),
};

function actionOf({ key, target }) {
  const { first, back, forward, last, fault, flip, leave } = ACTIONS;
  const always = { Home: first, ArrowLeft: back, ArrowRight: forward, End: last, m: fault, M: fault, f: flip, F: flip };
  // Where no line wants them, up and down go on scrolling, or choosing in the menu.
  if (target === $("games")) return always[key];
  if (key === "ArrowDown") return stepOf(view).lines.length ? nextLine : undefined;
  if (key === "ArrowUp" || key === "Escape") return view.line ? leave : undefined;
  return always[key];
}

function onKey(event) {
  const action = actionOf(event);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // Or the next ↓, meant for a line, would choose another game.
  $("games").blur();
  if (!event.repeat || action === ACTIONS.back || action === ACTIONS.forward) action(event);
}

function followAddress() {
  show(readAddress());
  writeAddress();
}

if (games.length) {
  drawMenu();
  for (const [id, action] of Object.entries(ACTIONS)) $(id).addEventListener("click", action);
  $("games").addEventListener("change", () => jump({ ...START, index: $("games").selectedIndex, flipped: view.flipped }));
  document.addEventListener("keydown", onKey);
  listenToGraph();
  history.scrollRestoration = "manual";
  addEventListener("popstate", followAddress);
  // A page that comes back from the browser's cache may have been given its menu's old choice.
  addEventListener("pageshow", markControls);
  new ResizeObserver(centreSheet).observe($("sheet"));
  followAddress();
}
