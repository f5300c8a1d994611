// What differs between browsers and Node. This is the browsers' way, which node.ts replaces.

import { download } from "./download.js";
import type { Reply, Request } from "./service.js";

export interface Thread {
  send(request: Request): void;
  /** Says whether the thread has work, for which the program must stay alive. */
  hold?(isBusy: boolean): void;
  end(): void;
}

// Bundlers look for exactly this form, here and for the worker.
const builtIn = () => new URL("./inlay.wasm", import.meta.url);

/** Before version 8, Vite's server moves a package's code to this folder, and leaves its files behind. */
const VITE_CACHE = /\/\.vite\/deps\/inlay\.wasm.*/;
const besideCode = (file: string) => new URL(builtIn().href.replace(VITE_CACHE, `/inlay-chess/lib/${file}`));

function startWorker(): Worker {
  if (VITE_CACHE.test(builtIn().href)) return new Worker(besideCode("worker.js"), { type: "module" });
  const here = new URL(import.meta.url);
  if (here.protocol.startsWith("http") && here.origin !== self.origin) {
    // A worker's script must be of the page's origin, but it may import from a CDN.
    const script = `import ${JSON.stringify(new URL("./worker.js", here))}`;
    return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
  }
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

export const platform = {
  builtIn: (): URL => besideCode("inlay.wasm"),

  read: (source: string | URL): Promise<ArrayBuffer | Uint8Array> => download(source),

  spawn(hear: (reply: Reply) => void, fail: (cause: string) => void): Thread {
    const worker = startWorker();
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => fail(message ?? "its script can't be loaded");
    return { send: (request) => worker.postMessage(request), end: () => worker.terminate() };
  },
};
