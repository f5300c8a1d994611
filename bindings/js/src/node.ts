// The package's entry in Node, which reads files and has its own kind of worker.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { download } from "./download.js";
import { platform } from "./platform.js";

platform.read = (source) => {
  if (/^(https?|data|blob):/.test(String(source))) return download(source);
  return readFile(String(source).startsWith("file:") ? new URL(source) : source);
};

platform.spawn = (hear, fail) => {
  // The program's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", hear).on("error", (error) => fail(error.message));
  return {
    send: (request) => worker.postMessage(request),
    hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
};

export * from "./index.js";
