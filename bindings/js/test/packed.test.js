// Installs the tarball outside the checkout, and uses it as a stranger would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { BROWSERS, serve } from "./browsers.js";
import { PACKAGE, TARGET } from "./places.js";

const root = mkdtempSync(join(tmpdir(), "inlay-"));
const browser = await BROWSERS.Chromium();
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(root, name), text);
const installed = (name) => readFileSync(join(root, "node_modules/inlay-chess", name));

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", `${TARGET}/dist/inlay-chess-${JSON.parse(readFileSync(`${PACKAGE}/package.json`)).version}.tgz`);
const [snippet, uciSnippet] = [...String(installed("README.md")).matchAll(/```js\n([^]*?)```/g)].map((found) => found[1]);
const PRINTED = /^10 [^]*^Nf6: blunder\. .*Qxf7#[^]*^1\. e4 \S+ \*/m;
write("main.js", snippet);
write("index.html", '<script type="module" src="/main.js"></script>');

/** What a page logs, up to the line that matches `last`. */
async function logged(address, last = /1\. e4/) {
  const [page, lines] = [await browser.newPage(), []];
  await new Promise((resolve, reject) => {
    page.on("pageerror", reject).on("console", (line) => lines.push(line.text()) && last.test(line.text()) && resolve());
    page.goto(address).catch(reject);
  });
  await page.close();
  return lines.join("\n");
}

test("the README's snippet runs in Node, which then exits", () => {
  assert.match(run("node", "main.js"), PRINTED);
});

test("it passes strict TypeScript, for a browser and for Node", () => {
  write("main.ts", `${snippet}\n// @ts-expect-error\ninlay.search(game, { movetime: 5 });`);
  const check = (...flags) => run(`${PACKAGE}/node_modules/.bin/tsc`, "--strict", "--noEmit", "--target", "es2022", ...flags, "main.ts");
  check("--module", "esnext", "--moduleResolution", "bundler");
  check("--module", "nodenext", "--lib", "es2022", "--types", "node", "--typeRoots", `${PACKAGE}/node_modules/@types`);
});

test("it runs from a vite build, and under Vite's own server", async (context) => {
  const listening = { host: "127.0.0.1", port: 0 };
  await build({ root, logLevel: "error" });
  const servers = [await preview({ root, preview: listening }), await (await createServer({ root, logLevel: "error", server: listening })).listen()];
  context.after(() => Promise.all(servers.map((server) => server.close())));
  for (const server of servers) assert.match(await logged(server.resolvedUrls.local[0]), PRINTED);
});

test("it runs with no bundler, also from another origin", async (context) => {
  const [site, cdn] = [await serve(root), await serve(root, { "Access-Control-Allow-Origin": "*" })];
  context.after(() => [site, cdn].forEach((server) => server.close()));
  for (const { address } of [site, cdn]) {
    const imports = { "inlay-chess": `${address}node_modules/inlay-chess/lib/index.js` };
    const script = `import { Inlay } from "inlay-chess";
      const inlay = await Inlay.load();
      for await (const { nodes } of inlay.analysis({})) if (nodes > 100_000) break;
      console.log("nodes", (await inlay.search({}, { nodes: 100_000 })).nodes);`;
    write("plain.html", `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${script}</script>`);
    assert.match(await logged(`${site.address}plain.html`, /nodes/), /nodes 100000/);
  }
});

test("the command and the worker script speak UCI", async (context) => {
  assert.match(run("node_modules/.bin/inlay-chess", "uci"), /^id name Inlay[^]*uciok\n$/);
  const site = await serve(root);
  context.after(site.close);
  const endless = `engine.postMessage("go infinite");
    engine.addEventListener("message", ({ data }) => /^info depth 12 /.test(data) && engine.postMessage("isready"));
    engine.addEventListener("message", ({ data }) => data === "readyok" && engine.postMessage("stop"));`;
  const script = uciSnippet.replace("/engine/", "/node_modules/inlay-chess/lib/").replace(/.*go depth.*/, endless);
  write("uci.html", `<script>${script}</script>`);
  assert.match(await logged(`${site.address}uci.html`, /^bestmove/), /^readyok[^]*^bestmove [a-h][78][a-h][56]/m);
});

test("the module imports nothing, and its download is under 1.19 MB", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(installed("lib/inlay.wasm"))), []);
  assert.ok(gzipSync(installed("lib/inlay.wasm"), { level: 9 }).length < 1_190_000);
});
