import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { PACKAGE, ROOT, TARGET } from "./places.js";

const COMMAND = `${PACKAGE}/lib/uci/command.js`;
const speak = (program, ...lines) => execFileSync(program, { input: lines.join("\r\n"), encoding: "utf8" });
const untimed = (output) => output.replace(/ (nps|time) \d+/g, "");

test("its searches print what the native program's do, also with another table and network", () => {
  const dialogue = [
    "setoption name MultiPV value 2",
    "setoption name UCI_ShowWDL value true",
    "position startpos moves e2e4 c7c5",
    "setoption name Hash value 2",
    "go nodes 100000",
    `setoption name EvalFile value ${ROOT}/core/nets/small.nnue`,
    "go depth 7 searchmoves g1f3 b1c3 a2a3",
    "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    "go mate 1",
  ];
  assert.equal(untimed(speak(COMMAND, ...dialogue)), untimed(speak(`${TARGET}/release/inlay`, ...dialogue)));
});

// The built-in network's header, with another width and eight king buckets, over weights that are noise.
function noisyNetwork(width) {
  const header = readFileSync(`${ROOT}/core/nets/full.nnue`).subarray(0, 192);
  header.writeUInt16LE(width, 16);
  for (let square = 0; square < 32; square++) header[24 + square] = square % 8;
  const [inputs, contexts, motifs] = [8 * 768 + 1, 236, 8582];
  const outputs = 2 * (header.readUInt16LE(18) + contexts);
  let state = width;
  const noise = () => ((state = (state * 48271) % 2147483647) % 25) - 12;
  const weights = Int8Array.from({ length: (inputs + outputs) * width + motifs * 64 }, noise);
  const file = Buffer.concat([header, Buffer.from(weights.buffer)]);
  file.writeUInt32LE(crc32(file.subarray(16)), 12);
  return file;
}

test("a wide network searches as it does natively", () => {
  for (const width of [576, 1024]) {
    const path = `${TARGET}/noisy-${width}.nnue`;
    writeFileSync(path, noisyNetwork(width));
    const search = ["position startpos moves e2e4 e7e5 e1e2 e8e7", "go nodes 20000"];
    const dialogue = [`setoption name EvalFile value ${path}`, ...search];
    const lastLine = (program, lines) => untimed(speak(program, ...lines)).match(/^info depth.*/gm).at(-1);
    assert.equal(lastLine(COMMAND, dialogue), lastLine(`${TARGET}/release/inlay`, dialogue));
    assert.notEqual(lastLine(COMMAND, dialogue), lastLine(COMMAND, search));
  }
});

test("bad input gets its cause, and the engine lives on", () => {
  const output = speak(COMMAND, "what", "setoption name Hash value 0", "position startpos moves e2e5", "go depth 2", "position startpos", "go depth x");
  assert.match(output, /unknown command[^]*Hash must be[^]*legal[^]*no position.*\nbestmove 0000\n.*needs a number[^]*bestmove [a-h]/);
});

test("Stockfish's Skill Level is a level", () => {
  const depth = (skill) => speak(COMMAND, `setoption name Skill Level value ${skill}`, "go depth 10").includes("info depth 10 ");
  assert.deepEqual([depth(0), depth(20)], [false, true]);
});

test("it hears isready, stop and ponderhit in a search", async () => {
  const engine = spawn(COMMAND);
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  const answer = async (command, start) => {
    engine.stdin.write(`${command}\n`);
    for (let line; !(line = (await lines.next()).value).startsWith(start); ) assert.doesNotMatch(line, /^bestmove/);
  };
  for (const [go, release] of [["go infinite", "stop"], ["go ponder depth 2", "ponderhit"], ["go ponder movetime 1", "ponderhit"]]) {
    await answer(go, "info depth 2");
    await answer("isready", "readyok");
    await answer(release, "bestmove");
  }
  engine.stdin.write("go infinite\nquit\n");
  assert.deepEqual(await once(engine, "exit"), [0, null]);
});
