// The caller's side of the worker: it starts one when a job needs it, and again after a failure.

import * as c from "./declarations.js";
import { InlayError } from "./errors.js";
import { platform, type Thread } from "./platform.js";
import type { Jobs, Reply, SearchRequest, Start } from "./service.js";
import type { Analysis } from "./types.js";

type Input<Job extends keyof Jobs> = Parameters<Jobs[Job]>[0];
type Output<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  onProgress?(progress: unknown): void;
}

export class Client {
  #start: Start;
  #thread: Thread | undefined;
  #pending = new Map<number, Pending>();
  #lastId = 0;
  #isClosed = false;

  constructor(start: Start) {
    this.#start = start;
  }

  async ask<Job extends keyof Jobs, Progress>(
    job: Job,
    input: Input<Job>,
    signal?: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): Promise<Output<Job>> {
    if (this.#isClosed) throw closed();
    const [thread, id] = [this.#thread ?? this.#spawn(), ++this.#lastId];
    const stop = () => thread.send({ stop: id });
    try {
      return await new Promise<Output<Job>>((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, onProgress });
        thread.hold?.(true);
        thread.send({ id, job, input });
        if (signal?.aborted) stop();
        signal?.addEventListener("abort", stop);
      });
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#pending.delete(id);
      if (this.#pending.size === 0) thread.hold?.(false);
    }
  }

  /** A search's progress and then its result, each with `extras`. Ending the iteration stops it. */
  async *follow(request: SearchRequest, signal: AbortSignal | undefined, extras: Partial<Analysis>): AsyncGenerator<Analysis, void, undefined> {
    const control = new AbortController();
    const stop = () => control.abort();
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    let latest: Analysis | undefined;
    let wake = () => {};
    const search = this.ask("search", request, control.signal, (progress: Analysis) => ((latest = progress), wake()));
    let isOver = false;
    const end = () => ((isOver = true), wake());
    search.then(end, end);
    try {
      while (!isOver) {
        const next = latest;
        latest = undefined;
        if (next) yield { ...next, ...extras };
        else await new Promise<void>((resume) => (wake = resume));
      }
      yield { ...(await search), ...extras };
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  async setOption(name: string, value: string): Promise<void> {
    await this.ask("setOption", [name, value]);
    this.#start.settings = [...this.#start.settings.filter(([other]) => other !== name), [name, value]];
  }

  close(): void {
    this.#isClosed = true;
    this.#fail(closed());
  }

  #spawn(): Thread {
    const thread = platform.spawn(
      (reply) => this.#hear(reply),
      (cause) => thread === this.#thread && this.#fail(new InlayError(c.ERROR_INTERNAL, `the engine's worker has failed: ${cause}`)),
    );
    // First, so that `close` ends it even if the start can't be sent.
    this.#thread = thread;
    thread.send({ start: this.#start });
    return thread;
  }

  #hear(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if ("result" in reply) return pending?.resolve(reply.result);
    if ("error" in reply) {
      const error = new InlayError(reply.error.status, reply.error.message);
      // After a trap, the instance can't be trusted.
      return error.status === c.ERROR_INTERNAL ? this.#fail(error) : pending?.reject(error);
    }
    try {
      pending?.onProgress?.(reply.progress);
    } catch (error) {
      this.#thread?.send({ stop: reply.id });
      pending?.reject(error);
    }
  }

  #fail(error: InlayError): void {
    this.#thread?.end();
    this.#thread = undefined;
    for (const { reject } of this.#pending.values()) reject(error);
  }
}

const closed = () => new InlayError(c.ERROR_ARGUMENT, "the engine has been closed");
