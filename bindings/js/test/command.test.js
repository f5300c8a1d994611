import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import * as c from "../lib/declarations.js";
import { Engine } from "../lib/engine.js";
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

/** The header of a network of version 2, as docs/training.md lays it out, with one bucket of each kind. */
function headerOf(width, motifWidth) {
  const header = Buffer.alloc(192);
  header.write("INLAYNET");
  const [version, buckets, scale, drawModel] = [[8, 2], [18, 1], [20, 240], [56, 58, 60, 62, 64, 66].map((offset) => [offset, 100])];
  for (const [offset, value] of [version, [16, width], buckets, scale, ...drawModel, [68, motifWidth]]) header.writeUint16LE(value, offset);
  return header;
}

/** The bytes that must follow a header. The engine checks the length before the checksum, and so gives it away. */
function lengthAfter(header) {
  const { abi, address } = new Engine(new WebAssembly.Module(readFileSync(`${PACKAGE}/lib/inlay.wasm`)), { hashMb: 1 });
  const most = 2 ** 23;
  const [file, error] = [abi.copy(header, most), abi.room(c.Error.bytes)];
  for (let length = 0; length < most; length += 32) {
    abi.plain("engine_set_network", address, file, header.length + length, error);
    const { message } = abi.read(c.Error, error);
    if (/checksum/.test(message)) return length;
    assert.match(message, /cut short/);
  }
  assert.fail("no length fits the header");
}

/** It has arbitrary weights, and as many inputs and motifs as the engine expects. */
function networkWithHead(width, motifWidth) {
  let state = width;
  const random = (most) => ((state = (state * 48_271) % (2 ** 31 - 1)) % (2 * most + 1)) - most;
  const numbers = (Kind, length, most) => new Uint8Array(Kind.from({ length }, () => random(most)).buffer);
  const head = Buffer.concat([
    numbers(Int8Array, width, 127),
    numbers(Int32Array, 16 * 16 + 16 * 32 + 32 + 16 * 32, 1000),
    numbers(Int8Array, 16 * width, 127),
  ]);
  const header = headerOf(width, motifWidth);
  const [plain, whole] = [headerOf(width, 0), header].map(lengthAfter);
  const file = Buffer.concat([header, numbers(Int8Array, plain - head.length, 20), head, numbers(Int8Array, whole - plain, 10)]);
  file.writeUint32LE(crc32(file.subarray(16)), 12);
  return file;
}

test("networks with a head score as they do natively", () => {
  for (const [width, motifWidth] of [[64, 0], [576, 128], [1024, 128]]) {
    writeFileSync(`${TARGET}/head.nnue`, networkWithHead(width, motifWidth));
    const dialogue = [`setoption name EvalFile value ${TARGET}/head.nnue`, "go nodes 20000"];
    const output = untimed(speak(COMMAND, ...dialogue));
    assert.doesNotMatch(output, /error/);
    assert.equal(output, untimed(speak(`${TARGET}/release/inlay`, ...dialogue)));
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
