// Compares the package with the native program and library, which `make js-test` builds first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Inlay } from "inlay-chess";
import { ROOT, TARGET } from "./places.js";

const inlay = await Inlay.load();
const run = (program, ...words) => execFileSync(program, words.map(String), { encoding: "utf8" }).trim();
const native = (...words) => run(`${TARGET}/release/inlay`, ...words);

test("perft is the native one", () => {
  for (const fen of [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "1r4kr/pp4pp/8/8/8/8/PP4PP/1R4KR w HBhb - 0 15",
  ]) {
    assert.equal(`Nodes searched: ${inlay.perft(fen, 4)}`, native("perft", 4, fen).split("\n").at(-1));
  }
});

test("the bench counts the native nodes", async () => {
  assert.equal(await inlay.bench(), parseInt(native("bench").split("\n").at(-1)));
});

test("a review is the native one", async () => {
  const [program, library] = [`${TARGET}/print_review`, `${TARGET}/release`];
  run("cc", `${ROOT}/ffi/callers/c/print_review.c`, `-I${ROOT}/include`, `-L${library}`, "-linlay", `-Wl,-rpath,${library}`, "-o", program);
  const game = inlay.readPgn("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0");
  const { moves, white, black } = await inlay.review(game, { nodes: 20_000, rating: 1200, puzzles: true });
  const number = (score) => score.mate ?? score.centipawns;
  const verdicts = moves.map((move) => [
    move.move,
    number(move.score),
    number(move.bestScore),
    [null, "inaccuracy", "mistake", "blunder"].indexOf(move.judgement),
    move.bestLine.moves.join(" "),
    move.refutation.moves.join(" "),
    move.reason?.text,
    move.praise?.text,
    move.difficulty?.text,
  ]);
  const puzzles = moves.flatMap(({ puzzle }) => (puzzle ? [[puzzle.fen, puzzle.solution.join(" "), puzzle.themes.join(" ")]] : []));
  assert.ok(puzzles.length > 0);
  const rows = [...verdicts, [white.accuracy.toFixed(2)], [black.accuracy.toFixed(2)], ...puzzles];
  assert.deepEqual(rows.map((row) => row.join("|")), run(program, 20_000, game.moves.join(" ")).split("\n"));
});
