// The command's second thread, which owns the engine. Null is the end of the input, and of the output.

import { readFileSync } from "node:fs";
import { Engine } from "../engine.js";
import { connect } from "../node-port.js";
import { Listener } from "./listener.js";
import { Session } from "./session.js";

const module = new WebAssembly.Module(readFileSync(new URL("../inlay.wasm", import.meta.url)));

connect<string | null>((say, pump) => {
  const session = new Session(new Engine(module, {}, pump), { say, readFile: (path) => readFileSync(path) });
  const listener = new Listener(session, () => say(null));
  return (line) => (line === null ? listener.end() : listener.take(line));
});
