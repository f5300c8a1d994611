// Inlay in Node: `node count.js DEPTH FEN...` prints the perft of each FEN, and then the bench.

import { readFile } from "node:fs/promises";
import { Inlay } from "./inlay.js";

const [depth, ...fens] = process.argv.slice(2);
const inlay = await Inlay.load(await readFile(new URL("inlay.wasm", import.meta.url)));
for (const fen of fens) console.log(inlay.perft({ fen }, Number(depth)));
console.log(inlay.bench());
