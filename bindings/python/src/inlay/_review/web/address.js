// The view in the address, such as `#game=6&move=16b&better=2&side=black`.

const moveName = (step) => (step.san ? step.number + step.side[0] : null);

function addressOf(place) {
  const fields = new URLSearchParams({ game: place.index + 1 });
  if (place.ply) fields.set("move", moveName(stepOf(place)));
  if (place.line) fields.set(place.line, place.depth);
  if (place.flipped) fields.set("side", "black");
  return new URL(`#${fields}`, location.href).href;
}

// Each part counts only if this review has it, and has the parts before it.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const indexIn = (list, number) => list.findIndex((_, index) => `${index + 1}` === number);
  const start = { ...START, flipped: fields.get("side") === "black" };
  const index = indexIn(games, fields.get("game") ?? "1");
  if (index < 0) return start;
  const ply = games[index].steps.findIndex((step) => moveName(step) === fields.get("move"));
  if (ply < 0) return { ...start, index };
  for (const { name, moves } of games[index].steps[ply].lines) {
    const depth = indexIn(moves, fields.get(name)) + 1;
    if (depth) return { ...start, index, ply, line: name, depth };
  }
  return { ...start, index, ply };
}

// Browsers allow some ten changes of address a second, and then ignore them or throw. So a held
// key or a drag writes only where it comes to rest, and what is refused is tried again.
const REST_MS = 150, RETRY_MS = 1000;
let addressTimer;

function writeAddressSoon(delay = REST_MS) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, delay);
}

function writeAddress(how = "replaceState") {
  clearTimeout(addressTimer);
  const address = addressOf(view);
  if (address === location.href) return;
  try {
    history[how](null, "", address);
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
  }
  if (address !== location.href) writeAddressSoon(RETRY_MS);
}
