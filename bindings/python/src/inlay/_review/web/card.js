// The card of a move: its verdict, the reasons, the lines and the file's own comment.

const LINE_TITLES = { better: "Better was", refutation: "How it is punished", best: "Best play from here" };

function verdictOf(step) {
  if (!step.san) return lastPly() ? "The start" : `${capital(step.turn)} to move`;
  if (step.uci === "0000") return `${capital(step.side)} passes`;
  return `${numbered(step)} ${MARKS[step.mark]?.verdict ?? (step.isBest ? "is best" : "is playable")}`;
}

function costOf(step) {
  const own = ({ chances }) => Math.round(step.side === "white" ? chances : 100 - chances);
  const better = step.lines.find(({ name }) => name === "better");
  // A missed mate is marked even where the game stays won.
  if (!isFault(step) || !better || own(better) <= own(step)) return null;
  return `${capital(step.side)}'s chances fall from ${own(better)}% to ${own(step)}%`;
}

// `backRankMate` is "back rank mate".
const wordsOf = (theme) => theme.replace(/[A-Z]|\d+/g, " $&").toLowerCase();

function drawLine({ name, score, moves, themes }) {
  const title = isSequel(stepOf(view), name) ? "What follows instead" : LINE_TITLES[name];
  const buttons = moves.map((move, index) => {
    const text = index === 0 || move.side === "white" ? numbered(move) : move.san;
    return button({ class: "move", tabindex: -1 }, () => goToLine(name, index + 1), text);
  });
  return html(
    "div",
    { class: `line ${name}` },
    html("h3", {}, title, html("span", {}, [score, ...themes.map(wordsOf)].join(" · "))),
    html("div", { id: name, role: "group", "aria-label": title }, ...buttons),
  );
}

// The start has no verdict, so its card leads to the moves that matter most.
function drawMoments() {
  const buttons = gameOf(view).steps.flatMap((step) => {
    if (!step.mark || step.mark === "inaccuracy") return [];
    const go = () => seek((other) => other === step);
    return [button({ class: `move ${step.mark}` }, go, numbered(step) + MARKS[step.mark].glyph)];
  });
  if (!buttons.length) return [];
  return [html("div", { id: "moments", class: "line" }, html("h3", {}, "Key moments"), html("div", {}, ...buttons))];
}

function drawNotes() {
  const step = stepOf(view);
  const sentence = (id, text) => (text ? [html("p", { id }, `${capital(text)}.`)] : []);
  // The comment comes last, since it alone can be of any length.
  $("notes").replaceChildren(
    ...sentence("reason", step.reason),
    ...sentence("ending", step.ending),
    ...sentence("cost", costOf(step)),
    ...step.lines.map(drawLine),
    ...sentence("difficulty", step.difficulty),
    ...(view.ply ? [] : drawMoments()),
    ...(step.comment ? [html("blockquote", { id: "comment", dir: "auto" }, step.comment)] : []),
  );
  // A new card is read from its top, wherever the last one was left.
  $("notes").scrollTop = 0;
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  if ($("verdict").getBoundingClientRect().top < covered) $("verdict").scrollIntoView();
}

function markCard() {
  const step = stepOf(view), line = lineOf(view);
  const origin = step.san ? `${view.line === "better" ? "Instead of" : "After"} ${numbered(step)}` : "Best play";
  $("verdict").className = `card ${line?.name ?? step.mark ?? (step.isBest ? "best" : "")}`;
  $("headline").textContent = line ? origin : verdictOf(step);
  $("score").textContent = step.score;
  $("score").hidden = Boolean(line);
  $("leave").hidden = !line;
  for (const { name } of step.lines) markCurrent($(name), name === view.line ? $(name).children[view.depth - 1] : null);
  if (line) $(line.name).children[view.depth - 1].scrollIntoView({ block: "nearest" });
}
