// The graph of White's chances. It is drawn in percentages, so that its dots keep their size.

// In pixels: how far from a dot a tap or a click still means it, and where a drag begins.
const FINGER_REACH = 22, MOUSE_REACH = 9, LEAST_DRAG = 8;

const graphX = (ply) => (100 * ply) / Math.max(1, lastPly());
const graphY = (step) => 100 - step.chances;

function drawGraph() {
  const { steps } = gameOf(view);
  $("chart").hidden = !lastPly();
  const points = steps.map((step, ply) => `${graphX(ply)},${graphY(step)}`);
  const area = svg("polygon", { points: `0,100 ${points.join(" ")} 100,${graphY(steps.at(-1))} 100,100`, class: "area" });
  const dot = (step, ply) => svg(
    "circle",
    { cx: `${graphX(ply)}%`, cy: `${graphY(step)}%`, r: 8, class: step.mark, "data-ply": ply },
    svg("title", {}, verdictOf(step)),
  );
  $("graph").replaceChildren(
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area),
    svg("line", { x2: "100%", y1: "50%", y2: "50%", class: "level" }),
    svg("line", { id: "cursor", y2: "100%" }),
    ...steps.flatMap((step, ply) => (step.mark ? [dot(step, ply)] : [])),
  );
}

const markGraph = () => fill($("cursor"), { x1: `${graphX(view.ply)}%`, x2: `${graphX(view.ply)}%` });

function plyUnder({ clientX }) {
  const { left, width } = $("graph").getBoundingClientRect();
  return Math.round(((clientX - left) / width) * lastPly());
}

function dotNear({ clientX, clientY, pointerType }) {
  let nearest, least = pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
  for (const dot of $("graph").querySelectorAll("circle")) {
    const { x, y, width, height } = dot.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance <= least) [nearest, least] = [Number(dot.dataset.ply), distance];
  }
  return nearest;
}

// Nothing happens on the press itself, which may be the start of scrolling the page.
function listenToGraph() {
  const chart = $("chart");
  let press = null;
  chart.addEventListener("pointerdown", (event) => {
    press = event.button === 0 ? { x: event.clientX, isDrag: false } : null;
    if (press) chart.setPointerCapture(event.pointerId);
  });
  chart.addEventListener("pointermove", (event) => {
    if (!press || (!press.isDrag && Math.abs(event.clientX - press.x) < LEAST_DRAG)) return;
    (press.isDrag ? glide : jump)(atPly(plyUnder(event)));
    press.isDrag = true;
  });
  chart.addEventListener("pointerup", (event) => {
    if (press?.isDrag) writeAddress();
    else if (press) jump(atPly(dotNear(event) ?? plyUnder(event)));
  });
  chart.addEventListener("lostpointercapture", () => (press = null));
}
