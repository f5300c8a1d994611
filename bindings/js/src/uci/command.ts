#!/usr/bin/env node
// The command `inlay-chess`: UCI on the standard input and output. Arguments, if any, are the one command to run.

import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";

const thread = new Worker(new URL("./thread.js", import.meta.url));
thread.on("message", (line: string | null) => {
  if (line === null) process.stdout.write("", () => process.exit());
  else process.stdout.write(`${line}\n`);
});
// Whoever was reading has gone.
process.stdout.on("error", () => process.exit());

const command = process.argv.slice(2).join(" ").replace(/^(--help|-h)$/, "help");
for await (const line of command ? [command] : createInterface({ input: process.stdin })) thread.postMessage(line);
thread.postMessage(null);
