import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Inlay } from "inlay-chess";

const inlay = await Inlay.load();
const refused = (message) => ({ name: "InlayError", message });
const BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const WASM = new URL("../lib/inlay.wasm", import.meta.url);

test("it loads from a path, a URL, bytes or a response, and says why it can't", async () => {
  const bytes = await readFile(WASM);
  for (const source of [fileURLToPath(WASM), WASM, WASM.href, bytes, Promise.resolve(new Response(bytes))]) {
    const other = await Inlay.load(source, { hashMb: 1 });
    assert.equal(other.version, JSON.parse(await readFile(new URL("../package.json", import.meta.url))).version);
    other.close();
  }
  await assert.rejects(Inlay.load("missing.wasm"), refused(/missing.wasm can't be loaded/));
  await assert.rejects(Inlay.load(new Response("", { status: 404 })), refused(/404/));
  await assert.rejects(Inlay.load(Buffer.from("<html>")), refused(/can't be loaded/));
  await assert.rejects(Inlay.load({ hashMb: 4096 }), refused(/hashMb/));
  await assert.rejects(Inlay.load({ network: Buffer.from("no") }), refused(/network/));
});

test("it suits a framework that makes proxies of plain objects", async () => {
  const other = await Inlay.load(new Proxy({ hashMb: 1 }, {}));
  assert.deepEqual([other, other.game()].map(String), ["[object Inlay]", "[object Game]"]);
  other.close();
});

test("a search takes a FEN, and keeps to its limits", async () => {
  const mate = await inlay.search(BACK_RANK, { depth: 4 });
  assert.deepEqual([mate.moves, mate.san, mate.score, mate.chances.win, mate.depth], [["a1a8"], ["Ra8#"], { mate: 1 }, 1000, 4]);
  assert.equal((await inlay.search({}, { nodes: 70_000 })).nodes, 70_000);
  assert.equal((await inlay.search(BACK_RANK, { depth: 4, among: ["Ra2"] })).san[0], "Ra2");
  assert.equal((await inlay.search({}, { mate: 2 })).mateOutcome, "refuted");
  assert.deepEqual((await inlay.search("7k/5Q2/6K1/8/8/8/8/8 b", { moveTimeMs: 5 })).moves, []);
  assert.ok((await inlay.search({}, { moveTimeMs: 1 })).nodes < 20_000);
});

test("several lines come from the search's options or from MultiPV", async () => {
  const firsts = async (options) => new Set((await inlay.search({}, { depth: 5, ...options })).lines.map((line) => line.san[0])).size;
  assert.deepEqual([await firsts({ lines: 4 }), await firsts()], [4, 1]);
  await inlay.setOption("MultiPV", 3);
  await inlay.setOption("Hash", 2);
  assert.equal(await firsts(), 3);
  await inlay.setOption("MultiPV", 1);
});

test("a signal, or leaving the loop, ends an analysis", async () => {
  const control = new AbortController();
  const depths = [];
  for await (const { depth, lines } of inlay.analysis({}, { lines: 2, signal: control.signal })) {
    assert.equal(lines.length, 2);
    depths.push(depth);
    if (depth >= 6) control.abort();
  }
  assert.deepEqual(depths, depths.toSorted((one, other) => one - other));
  assert.ok(depths.at(-1) >= 6);
  for await (const { depth } of inlay.analysis({})) if (depth >= 3) break;
  assert.equal((await inlay.search({}, { signal: AbortSignal.abort() })).moves.length > 0, true);
  const failing = () => assert.fail("the caller's own fault");
  await assert.rejects(inlay.search({}, { depth: 99 }, failing), /caller's own/);
});

test("calls are done in order, each on the game as it was", async () => {
  const game = inlay.game(BACK_RANK);
  const answers = [inlay.search(game, { depth: 3 }), inlay.evaluate(game)];
  game.play("Ra2");
  const [mate, before, after] = await Promise.all([...answers, inlay.evaluate(game)]);
  assert.deepEqual([mate.score, before.centipawns > 0, after.centipawns < 0], [{ mate: 1 }, true, true]);
  assert.ok(inlay.winningChances(before) > 50);
});

test("levels vary and leave analysis alone; the book and the clock give moves", async () => {
  const games = new Set();
  for (let round = 0; round < 4; round++) {
    const game = inlay.game();
    while (game.plies < 8 && !game.outcome) game.play((await inlay.play(game, { level: 600 })).move);
    games.add(game.fen);
  }
  assert.ok(games.size > 1);
  assert.equal((await inlay.search({}, { depth: 9 })).depth, 9);
  const [book, turn] = [await inlay.bookMoves({}), await inlay.play({}, { book: true, depth: 3 })];
  assert.deepEqual([turn.fromBook, turn.score, book.some(({ san }) => san === turn.san)], [true, null, true]);
  assert.equal((await inlay.play({}, { depth: 3 })).fromBook, false);
  assert.equal((await inlay.play(BACK_RANK, { clock: { remainingMs: 0 } })).san, "Ra8#");
  assert.match((await inlay.humanMoves({}, 1200))[0].san, /^[de]4$/);
  const repeated = { fen: "7k/8/8/8/8/8/q7/7K b", moves: "Kg8 Kg1 Kh8 Kh1 Kg8 Kg1 Kh8".split(" ") };
  assert.equal((await inlay.play(repeated, { depth: 8 })).claimsDraw, true);
});

test("a review tells its progress, and a signal gives it up", async () => {
  const [game, control, seen] = [inlay.readPgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"), new AbortController(), []];
  const { moves, black } = await inlay.review(game, { nodes: 5000, onProgress: ({ done, total }) => seen.push(`${done}/${total}`) });
  assert.deepEqual([seen.length, seen[0], moves[5].reason.kind, moves[5].refutation.san, black.blunders > 0], [7, "1/7", "allowsMate", ["Qxf7#"], true]);
  await assert.rejects(inlay.review(game, { signal: control.signal, onProgress: () => control.abort() }), { name: "AbortError" });
  assert.equal((await inlay.review({})).white.accuracy, null);
});

test("wrong arguments are refused with their cause, and the engine lives on", async () => {
  await assert.rejects(inlay.search({}, { movetime: 5 }), refused(/no "movetime".*moveTimeMs/));
  await assert.rejects(inlay.search({}, {}), refused(/no limit/));
  await assert.rejects(inlay.search({}), refused(/options/));
  await assert.rejects(inlay.search(undefined, { depth: 1 }), refused(/a game/));
  await assert.rejects(inlay.search({ moves: ["e2e5"] }, { depth: 1 }), refused(/e2e5/));
  for (const depth of [0, -1, 1.5, NaN, "3", null]) await assert.rejects(inlay.search({}, { depth }), refused(/whole number/));
  await assert.rejects(inlay.search({}, { depth: 1, lines: 300 }), refused(/lines/));
  assert.throws(() => inlay.analysis({}, { multipv: 3 }), refused(/no "multipv"/));
  await assert.rejects(inlay.play({}, { level: 100 }), refused(/level.*600/));
  await assert.rejects(inlay.play({}, { clock: {} }), refused(/remainingMs/));
  await assert.rejects(inlay.play("7k/5Q2/6K1/8/8/8/8/8 b", { level: 800 }), refused(/no legal move/));
  await assert.rejects(inlay.setOption("Colour", 1), refused(/no such option/));
  await assert.rejects(inlay.setOption("Threads", 4), refused(/one thread/));
  assert.equal((await inlay.search({}, { depth: 3 })).depth, 3);
});

test("closing rejects what was left to do", async () => {
  const other = await Inlay.load({ hashMb: 1 });
  const search = other.search({}, { depth: 99 });
  other.close();
  await assert.rejects(search, refused(/closed/));
  await assert.rejects(other.evaluate({}), refused(/closed/));
});
