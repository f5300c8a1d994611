// A plain server, and the browsers of CHROMIUM and FIREFOX, or else those on the PATH.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** It sends no header that threads or shared memory would need. `fails` picks the requests to refuse. */
export async function serve(folder, headers = {}) {
  const site = { fails: () => false, close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, site.address).pathname.replace(/\/$/, "/index.html");
    const body = site.fails(path) ? null : await readFile(join(folder, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain", ...headers }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  site.address = `http://127.0.0.1:${server.address().port}/`;
  return site;
}

const find = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      timeout: 120_000,
    }),
  Firefox: () => puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? find("firefox-esr"), timeout: 120_000 }),
};
