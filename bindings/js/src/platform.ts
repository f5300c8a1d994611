// What differs between browsers and Node. This is the browsers' way, which node.ts replaces.

import { download } from "./download.js";
import type { Reply, Request } from "./service.js";

export interface Thread {
  send(request: Request): void;
  /** Says whether the thread has work, for which the program must stay alive. */
  hold?(isBusy: boolean): void;
  end(): void;
}

function startWorker(): Worker {
  const here = new URL(import.meta.url);
  if (here.protocol.startsWith("http") && here.origin !== self.origin) {
    // A worker's script must be of the page's origin, but it may import from a CDN.
    const script = `import ${JSON.stringify(new URL("./worker.js", here))}`;
    return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
  }
  // Bundlers look for exactly this form, here and for the module's file.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

export const platform = {
  builtIn: (): URL => new URL("./inlay.wasm", import.meta.url),

  read: (source: string | URL): Promise<ArrayBuffer | Uint8Array> => download(source),

  spawn(hear: (reply: Reply) => void, fail: (cause: string) => void): Thread {
    const worker = startWorker();
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => fail(message ?? "its script can't be loaded");
    return { send: (request) => worker.postMessage(request), end: () => worker.terminate() };
  },
};
