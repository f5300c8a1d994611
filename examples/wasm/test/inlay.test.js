import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Inlay } from "../inlay.js";

const file = await readFile(new URL("../inlay.wasm", import.meta.url));
const inlay = await Inlay.load(file);

test("the module imports nothing", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(file)), []);
});

test("the rules know mate, notation and repetition", () => {
  const moves = ["f2f3", "e7e5", "g2g4", "d8h4"];
  assert.deepEqual(inlay.san({ moves }), ["f3", "e5", "g4", "Qh4#"]);
  assert.deepEqual(inlay.position({ moves }), {
    fen: "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
    squares: "RNBQKBNRPPPPP..P.....P........Pq....p...........pppp.ppprnb.kbnr",
    turn: "white",
    moveNumber: 3,
    inCheck: true,
    legalMoves: [],
    outcome: "checkmate",
  });
  const shuffle = (times) => ({ moves: Array(times).fill(["g1f3", "g8f6", "f3g1", "f6g8"]).flat() });
  assert.equal(inlay.position(shuffle(1)).outcome, null);
  assert.equal(inlay.position(shuffle(2)).outcome, "threefold repetition");
  assert.equal(inlay.san(shuffle(5000)).length, 20_000);
});

test("a search finds a mate, and keeps to its limits over many slices", async () => {
  const mate = await inlay.search({ fen: "6k1/5ppp/8/8/8/8/8/R3K3 w" }, { depth: 4 });
  assert.deepEqual([mate.moves, mate.score, mate.chances.win, mate.depth], [["a1a8"], { mate: 1 }, 1000, 4]);
  const { moves } = await inlay.search({}, { depth: 8 });
  assert.ok(moves.length > 2 && inlay.san({ moves }).length === moves.length);
  let slices = 0;
  assert.equal((await inlay.search({}, { nodes: 70_000 }, () => slices++)).nodes, 70_000);
  assert.equal(slices, 4);
  assert.deepEqual((await inlay.search({ fen: "7k/5Q2/6K1/8/8/8/8/8 b" }, { moveTimeMs: 5 })).moves, []);
});

test("the rules follow UCI_Chess960", () => {
  const castles = () => inlay.position({ fen: "4k3/8/8/8/8/8/8/4K2R w K" }).legalMoves.filter((move) => /^e1[gh]/.test(move));
  inlay.setOption("UCI_Chess960", true);
  assert.deepEqual(castles(), ["e1h1"]);
  inlay.setOption("UCI_Chess960", false);
  assert.deepEqual(castles(), ["e1g1"]);
});

test("a signal ends a search, and meanwhile only the rules can be used", async () => {
  const control = new AbortController();
  const search = inlay.search({}, { signal: control.signal });
  assert.throws(() => inlay.clear(), /busy/);
  await assert.rejects(inlay.search({}, { depth: 1 }), /busy/);
  const { legalMoves } = inlay.position();
  setTimeout(() => control.abort());
  assert.ok(legalMoves.includes((await search).moves[0]));
});

test("bad input is refused with its cause, and the engine lives on", async () => {
  assert.throws(() => inlay.position({ fen: "8/8/8/8/8/8/8/7K w" }), { name: "InlayError", message: /no king/ });
  assert.throws(() => inlay.position({ moves: ["e2e4\0x"] }), /NUL/);
  assert.throws(() => inlay.setOption("Colour", 1), /no such option/);
  await assert.rejects(inlay.search({ moves: ["e2e5"] }, { depth: 1 }), /isn't legal/);
  await assert.rejects(inlay.search({}, {}), /no limit/);
  for (const depth of [0, -1, 1.5, NaN, "3"]) await assert.rejects(inlay.search({}, { depth }), /whole number/);
  await assert.rejects(Inlay.load(file, { tableBytes: 2 ** 40 }), { name: "InlayError" });
  assert.equal((await inlay.search({}, { depth: 3 })).depth, 3);
});

test("a level plays another game after each load, and leaves analysis alone", async () => {
  const load = async () => {
    const weak = await Inlay.load(file, { tableBytes: 1 << 20 });
    weak.setOption("UCI_LimitStrength", true);
    weak.setOption("UCI_Elo", 600);
    return weak;
  };
  const play = async (weak, moves = []) => {
    while (moves.length < 6) moves.push((await weak.search({ moves }, { depth: 3 })).moves[0] ?? "0000");
    return moves.join();
  };
  const games = new Set();
  for (let round = 0; round < 4; round++) games.add(await play(await load()));
  assert.ok(games.size > 1);
  assert.equal((await (await load()).search({}, { depth: 7, fullStrength: true })).depth, 7);
});

test("rights that only fit Chess960 need the option, and a repair is told", async () => {
  const [fresh, game] = [await Inlay.load(file), { fen: "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1" }];
  fresh.setOption("MultiPV", 1);
  assert.throws(() => fresh.position(game), /Chess960/);
  await assert.rejects(fresh.search(game, { depth: 2 }), /UCI_Chess960/);
  fresh.setOption("UCI_Chess960", false);
  assert.match(fresh.position(game).repairs, /castling/);
  assert.match((await fresh.search(game, { depth: 2 })).repairs, /castling/);
  fresh.setOption("UCI_Chess960", true);
  assert.deepEqual((await fresh.search(game, { depth: 2 })).score, { mate: 1 });
});
