// What stays the same through a game: its heading, its list of moves and its summary.

const SIDES = ["white", "black"];
const LIMIT_UNITS = { depth: "plies", nodes: "nodes", time: "seconds" };

// `isolate` keeps a name that runs from right to left from turning the result round.
const titleOf = (game, isolate = String) => [isolate(game.white.name), " – ", isolate(game.black.name), ` ${resultOf(game)}`];

function drawMenu() {
  games.forEach((game, index) => {
    $("games").append(html("option", {}, `${index + 1}. `, ...titleOf(game, (name) => `\u2068${name}\u2069`)));
  });
  $("games").hidden = games.length < 2;
}

function drawHeading() {
  const game = gameOf(view), { headers, limits } = game, isolate = (text) => html("bdi", {}, text);
  const date = headers.Date?.replaceAll(".??", ""), round = isKnown(headers.Round) && `round ${headers.Round}`;
  const details = [headers.Event, headers.Site, date, round, headers.ECO, headers.Opening].filter(isKnown);
  $("title").replaceChildren(...titleOf(game, isolate));
  $("details").replaceChildren(...details.flatMap((detail) => [" · ", isolate(detail)]).slice(1));
  document.title = $("title").title = $("title").textContent;
  $("details").title = $("details").textContent;
  const words = Object.entries(limits).map(([name, value]) => `${value.toLocaleString("en")} ${LIMIT_UNITS[name]}`);
  $("limits").textContent = `, at ${words.join(" or ")} a position`;
}

function drawSheet() {
  const game = gameOf(view);
  $("moves").replaceChildren();
  game.steps.forEach((step, ply) => {
    if (ply === 0) return;
    if (step.side === "white" || ply === 1) $("moves").append(html("span", { class: "faint" }, numberOf(step)));
    const attributes = { id: `ply-${ply}`, class: `move ${step.side} ${step.mark ?? ""}`, tabindex: -1 };
    const text = step.san + (MARKS[step.mark]?.glyph ?? "");
    $("moves").append(button(attributes, () => jump(atPly(ply)), text, html("small", {}, step.score)));
  });
  $("moves").append(html("div", { id: "result" }, resultOf(game) || (lastPly() ? "" : "No moves")));
}

function markSheet() {
  markCurrent($("moves"), $(`ply-${view.ply}`));
  centreSheet();
}

// `scrollIntoView` would move the whole page too. On a phone the list runs sideways.
function centreSheet() {
  const sheet = $("sheet"), move = $(`ply-${view.ply}`);
  if (!move) return sheet.scrollTo(0, 0);
  const offCentre = (start, size, room) => (start < size / 2 || start + 1.5 * size > room ? start + (size - room) / 2 : 0);
  sheet.scrollBy(
    offCentre(move.offsetLeft - sheet.scrollLeft, move.offsetWidth, sheet.clientWidth),
    offCentre(move.offsetTop - sheet.scrollTop, move.offsetHeight, sheet.clientHeight),
  );
}

function countOf(mark, side) {
  const isSuch = (step) => step.mark === mark && step.side === side;
  const count = gameOf(view).steps.filter(isSuch).length;
  const title = `${capital(side)}'s ${MARKS[mark].plural.toLowerCase()}: go to the next`;
  return count ? button({ class: "move", title }, () => seek(isSuch), count) : html("span", { class: "faint" }, 0);
}

function drawSummary() {
  const game = gameOf(view);
  $("totals").hidden = !lastPly();
  const row = (style, label, cell) =>
    html("tr", { class: style }, html("th", { scope: "row" }, label), ...SIDES.map((side) => html("td", {}, cell(side))));
  const player = (side) =>
    html("th", { scope: "col", title: game[side].name }, html("span", { class: `disc ${side}` }), " ", html("bdi", {}, game[side].name));
  $("summary").replaceChildren(
    html("tr", {}, html("td"), ...SIDES.map(player)),
    row("", "Accuracy", (side) => html("b", {}, percent(game[side].accuracy))),
    ...Object.entries(MARKS).map(([mark, { glyph, plural }]) => row(mark, `${plural} (${glyph})`, (side) => countOf(mark, side))),
    row("", "Mean loss, cp", (side) => game[side].average_cp_loss?.toFixed(0) ?? "–"),
  );
}
