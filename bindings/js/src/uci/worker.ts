// UCI in a browser's worker, a line to each message. The build makes the one classic script inlay-uci.js of this.

import { download } from "../download.js";
import { Engine } from "../engine.js";
import { causeOf } from "../errors.js";
import { Listener } from "./listener.js";
import { Session } from "./session.js";

const say = (line: string) => postMessage(line);

// The module lies beside the script, unless the script's address ends in # and another.
const address = new URL(decodeURIComponent(location.hash.slice(1)) || "inlay.wasm", location.href);

const loading = download(address)
  .then((file) => WebAssembly.compile(file))
  .then((module) => new Listener(new Session(new Engine(module, {}), { say }), () => close()))
  .catch((error) => {
    const message = `${address} can't be loaded: ${causeOf(error)}`;
    say(`info string error: ${message}`);
    reportError(new Error(message));
  });

onmessage = async ({ data }) => {
  const listener = await loading;
  for (const line of String(data).split("\n")) listener?.take(line);
};
