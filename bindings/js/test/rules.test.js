import assert from "node:assert/strict";
import { test } from "node:test";
import { Inlay } from "inlay-chess";

const inlay = await Inlay.load();
const refused = (message) => ({ name: "InlayError", message });
const shuffle = (times) => Array(times).fill(["Nf3", "Nf6", "Ng1", "Ng8"]).flat();

test("a game takes SAN, UCI and squares, ends in mate, and takes moves back", () => {
  const game = inlay.game();
  for (const move of ["f3", "e7e5", { from: "g2", to: "g4" }]) game.play(move);
  assert.deepEqual(game.play("Qh4"), { uci: "d8h4", san: "Qh4#", side: "black", number: 2, piece: "q", captured: null });
  assert.deepEqual(game.outcome, { result: "0-1", winner: "black", reason: "checkmate" });
  assert.deepEqual(inlay.position(game), {
    fen: "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
    squares: "RNBQKBNRPPPPP..P.....P........Pq....p...........pppp.ppprnb.kbnr",
    turn: "white",
    moveNumber: 3,
    inCheck: true,
    legalMoves: [],
    outcome: "checkmate",
  });
  assert.equal(game.position(0).legalMoves.length, 20);
  const copy = game.clone();
  game.undo(2);
  assert.deepEqual([game.san, game.moves, game.outcome, copy.plies], [["f3", "e5"], ["f2f3", "e7e5"], null, 4]);
  assert.deepEqual(inlay.game(JSON.parse(JSON.stringify(copy))).history, copy.history);
});

test("castling may be the king taking its rook, and a promotion needs its piece", () => {
  const game = inlay.game("7k/1P6/8/8/8/8/8/4K2R b K");
  game.play("Kg7");
  assert.equal(game.isLegal({ from: "b7", to: "b8" }), false);
  assert.equal(game.clone().play({ from: "b7", to: "b8", promotion: "n" }).san, "b8=N");
  assert.equal(game.play({ from: "e1", to: "h1" }).uci, "e1g1");
});

test("a promotion that is named with every move counts only where it is one", () => {
  const moves = [{ from: "e1", to: "e2", promotion: "q" }, { from: "h8", to: "h7", promotion: "q" }, { from: "b7", to: "b8", promotion: "r" }];
  const game = inlay.game("7k/1P6/8/8/8/8/8/4K3 w");
  assert.deepEqual(inlay.game({ fen: game.fen, moves }).san, ["Ke2", "Kh7", "b8=R"]);
  assert.deepEqual(moves.map((move) => game.isLegal(move) && game.play(move).san), ["Ke2", "Kh7", "b8=R"]);
});

test("a player may not pass, or move after resigning, though a record may hold a null move", () => {
  const game = inlay.game();
  for (const pass of ["--", "0000", { from: "00", to: "00" }]) {
    assert.equal(game.isLegal(pass), false);
    assert.throws(() => game.play(pass), refused(/may not pass/));
  }
  game.resign("black");
  assert.equal(game.isLegal("e4"), false);
  assert.deepEqual(inlay.game(inlay.readPgn("1. e4 -- 2. d4 *").toJSON()).san, ["e4", "--", "d4"]);
});

test("PGN may have another language's letters, and what was read can be written", () => {
  assert.deepEqual(inlay.readPgn("1. Sf3 d5 2. Tg1 Dd6 *", { letters: "KDTLS" }).san, ["Nf3", "d5", "Rg1", "Qd6"]);
  const game = inlay.readPgn('[Eröffnung "x"]\n[result "*"]\n[Black "Bo"]\n\n1. e4 *');
  assert.deepEqual(game.tags, { Eröffnung: "x", Black: "Bo" });
  assert.match(game.pgn(), /\[Eru00f6ffnung "x"\]\n\n1\. e4 \*/);
});

test("draws are claimed, and games are resigned, agreed and lost on time", () => {
  const game = inlay.game({ moves: shuffle(2).slice(0, 7) });
  assert.deepEqual([game.claimableDraw(), game.claimableDraw("Ng8")], [null, "threefold repetition"]);
  assert.throws(() => game.claimDraw("e5"), { name: "InlayError" });
  game.claimDraw("Ng8");
  assert.deepEqual([game.plies, game.outcome.result], [8, "1/2-1/2"]);
  game.undo(0).resign("white");
  assert.deepEqual(inlay.readPgn(game.pgn()).outcome, { result: "0-1", winner: "black", reason: "resignation" });
  assert.throws(() => game.play("e4"), { name: "InlayError" });
  game.undo(0).agreeDraw();
  assert.equal(game.outcome.reason, "agreement");
  const bare = inlay.game("6k1/8/8/8/8/8/8/QK6 w");
  bare.flag("white");
  assert.deepEqual(bare.outcome, { result: "1/2-1/2", winner: null, reason: "timeout" });
  assert.equal(inlay.game({ moves: shuffle(2000) }).san.length, 8000);
});

test("PGN keeps its tags, in any encoding and at any place in a large file", () => {
  const pgn = '[White "Müller, \\"Bo\\""]\n[Result "1-0"]\n\n1. e4 {best} e5 (1... c5) 2. Nf3 1-0\n\n';
  for (const file of [pgn, Buffer.from(pgn, "latin1"), Buffer.from(`\ufeff${pgn}`, "utf16le")]) {
    const game = inlay.readPgn(file);
    assert.deepEqual([game.tags, game.san, game.outcome.winner], [{ White: 'Müller, "Bo"' }, ["e4", "e5", "Nf3"], "white"]);
    assert.match(game.pgn(), /\[White "Müller, \\"Bo\\""\][^]*1\. e4 e5 2\. Nf3 1-0/);
  }
  assert.deepEqual(inlay.readPgn(`${pgn}1. d4 *\n\n${pgn.repeat(50_000)}`, { index: 1 }).san, ["d4"]);
  assert.throws(() => inlay.readPgn(pgn, { index: 1 }), refused(/no game at index 1/));
  assert.throws(() => inlay.readPgn(""), refused(/no game/));
  assert.throws(() => inlay.readPgn("1. e4 e5\n2. Ke3 *"), refused(/line 2.*Ke3/));
  assert.equal(inlay.readPgn("1. e4").notices.length, 1);
});

test("rights that only fit Chess960 need saying so, and a repair is told", async () => {
  const fen = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1";
  assert.throws(() => inlay.game(fen), refused(/chess960: true/));
  assert.match(inlay.position({ fen, chess960: false }).repairs, /castling/);
  assert.match((await inlay.search({ fen, chess960: false }, { depth: 2 })).repairs, /castling/);
  const { score, moves, san } = await inlay.search({ fen, chess960: true }, { depth: 2 });
  assert.deepEqual([score, moves, san], [{ mate: 1 }, ["f1g1"], ["O-O#"]]);
});

test("themes are named, and a score has its chances", () => {
  assert.ok(inlay.themes("r3k3/8/8/3N4/8/8/P7/4K3 w", ["Nc7+", "Kd7", "Nxa8"]).includes("fork"));
  assert.deepEqual([{ centipawns: 0 }, { mate: 2 }, { mate: -2 }].map((score) => inlay.winningChances(score)), [50, 100, 0]);
});

test("wrong arguments throw, and change nothing", () => {
  const game = inlay.game();
  assert.throws(() => game.play("e5"), refused(/"e5"/));
  assert.throws(() => game.play(7), refused(/a move must be/));
  assert.throws(() => game.play("e2e4\0"), refused(/NUL/));
  assert.throws(() => game.undo(), refused(/from 0 to 0/));
  assert.throws(() => game.resign("w"), refused(/"white" or "black"/));
  assert.throws(() => inlay.game("8/8/8/8/8/8/8/7K w"), refused(/no king/));
  assert.throws(() => inlay.game({ FEN: "" }), refused(/no "FEN"/));
  for (const start of [null, 5, ["e4"], "", { moves: "e4" }, new Map()]) assert.throws(() => inlay.game(start), { name: "InlayError" });
  assert.equal(game.plies, 0);
});
