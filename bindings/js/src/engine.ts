// An engine on the calling thread: its options, and searches that messages can reach.

import { Abi, type Struct } from "./abi.js";
import { Board } from "./board.js";
import * as c from "./declarations.js";
import { asBytes, refuse } from "./errors.js";
import type { LoadOptions } from "./types.js";

export const MOST_HASH_MB = 1024;
/** A few hundredths of a second. Each slice retraces a little of the last. */
const SLICE_NODES = 40_000;

export type Limits = { [Name in keyof typeof c.Limits.fields]?: number };
export type Result = Struct<typeof c.Result>;
export type Changes = Record<string, number | boolean | undefined>;
export type Option = Struct<typeof c.Option>;

/** Hands over the messages that are waiting, without a return to the event loop. Only Node can. */
export type Pump = () => void;

/** The signals to one job. */
export class Control {
  isStopped = false;
  isPonderhit = false;
  #wake = () => {};

  stop(): void {
    this.isStopped = true;
    this.#wake();
  }

  ponderhit(): void {
    this.isPonderhit = true;
    this.#wake();
  }

  /** Waits until a search with these `INLAY_LIMIT_` flags may give its move. */
  async release(flags: number): Promise<void> {
    while (!this.isStopped && (flags & c.LIMIT_INFINITE || (flags & c.LIMIT_PONDER && !this.isPonderhit))) {
      await new Promise<void>((wake) => (this.#wake = wake));
    }
  }
}

/** An option's name without what doesn't matter in it. */
export const optionKey = (name: string): string => name.replace(/[\s_]/g, "").toLowerCase();

export class Engine {
  readonly abi: Abi;
  readonly address: number;
  #module: WebAssembly.Module;
  #parts: LoadOptions;
  #pump: Pump | undefined;
  #settings = new Map<string, string>();

  constructor(module: WebAssembly.Module, parts: LoadOptions, pump?: Pump) {
    [this.#module, this.#parts, this.#pump] = [module, parts, pump];
    const abi = (this.abi = new Abi(new WebAssembly.Instance(module)));
    const config = abi.struct(c.Config, { table_bytes: (parts.hashMb ?? 0) * 2 ** 20 });
    const bytes = abi.answerNumber((bytes) => abi.call("engine_size", config, bytes));
    const memory = abi.room(bytes);
    this.address = abi.answerNumber((engine) => abi.call("engine_init", memory, bytes, config, engine));
    // The module has no randomness of its own, and would play the same game after each load.
    abi.call("engine_set_entropy", this.address, crypto.getRandomValues(new Uint32Array(1))[0]);
    for (const part of ["network", "book"] as const) {
      const file = parts[part];
      if (file) abi.call(`engine_set_${part}`, this.address, abi.copy(asBytes(file)), file.byteLength);
    }
    abi.callbacks.now = () => BigInt(Math.floor(performance.now()));
  }

  /** A new engine with the same options. The memory of an instance can't shrink, so it has its own. */
  rebuilt(changes: LoadOptions): Engine {
    const engine = new Engine(this.#module, { ...this.#parts, ...changes }, this.#pump);
    for (const [name, value] of this.#settings) engine.setOption(name, value);
    return engine;
  }

  get options(): Option[] {
    return this.abi.answers(c.Option, (index, option) => this.abi.call("option_info", index, option));
  }

  option(name: string): string {
    const abi = this.abi;
    return abi.answerText(64, (...text) => abi.call("engine_get_option", this.address, abi.text(name), ...text));
  }

  setOption(name: string, value: string): void {
    const abi = this.abi;
    abi.briefly(() => abi.call("engine_set_option", this.address, abi.text(name), abi.text(value)));
    this.#settings.set(optionKey(name), value);
  }

  /** Sets any option that needs no file, and gives the engine that has it. */
  adopt(name: string, value: string): Engine {
    if (optionKey(name) === "hash") {
      const hashMb = /^\d+$/.test(value) ? Number(value) : 0;
      if (hashMb < 1 || hashMb > MOST_HASH_MB) refuse(`Hash must be a whole number from 1 to ${MOST_HASH_MB}`);
      return hashMb === Number(this.option(name)) ? this : this.rebuilt({ hashMb });
    }
    if (optionKey(name) !== "threads") this.setOption(name, value);
    else if (value !== "1") refuse("Threads must be 1: in WebAssembly the engine has one thread");
    return this;
  }

  /** Runs `work` with some options changed, and changes them back. */
  async withOptions<T>(options: Changes, work: () => Promise<T>): Promise<T> {
    const changes = Object.entries(options).filter(([, value]) => value !== undefined);
    const before = changes.map(([name]) => [name, this.option(name)]);
    try {
      for (const [name, value] of changes) this.setOption(name, String(value));
      return await work();
    } finally {
      for (const [name, value] of before) this.setOption(name, value);
    }
  }

  clear(): void {
    this.abi.call("engine_clear", this.address);
  }

  onBoard<T>(work: (board: Board) => T): T {
    const abi = this.abi;
    return abi.briefly(() => work(new Board(abi, (board) => abi.call("engine_board", this.address, board))));
  }

  evaluate(): Struct<typeof c.Evaluation> {
    return this.abi.answer(c.Evaluation, (evaluation) => this.abi.call("evaluate", this.address, 0, evaluation));
  }

  /** The nodes of the bench, which a twin searches so that this engine keeps its game and its table. */
  bench(depth = 0): number {
    const { abi, address } = this.rebuilt({ hashMb: undefined });
    return abi.answer(c.Bench, (bench) => abi.call("engine_bench", address, depth, bench)).nodes;
  }

  /** An `InlayHost` that has the clock and obeys `control`, for one call. */
  host(control: Control, onLine?: (line: Result) => void): number {
    const { abi } = this;
    const signals = abi.room(c.Control.bytes);
    abi.callbacks.listen = (_, line) => onLine?.(abi.read(c.Result, line));
    abi.callbacks.poll = () => {
      this.#pump?.();
      if (control.isPonderhit) abi.plain("control_ponderhit", signals);
      return Number(control.isStopped);
    };
    const { now, listen, poll } = abi.pointers;
    return abi.struct(c.Host, { control: signals, now_ms: now, progress: onLine && listen, poll });
  }

  /** Lets the messages in that came during a call. */
  async breathe(): Promise<void> {
    if (this.#pump) return this.#pump();
    // Unlike a timer, a message is never held back.
    const { port1, port2 } = new MessageChannel();
    await new Promise((resume) => ((port1.onmessage = resume), port2.postMessage(null)));
    port1.close();
  }

  /** Searches the engine's position. Without a pump, messages get in only between slices. */
  async search(limits: Limits, among: string[], control: Control, onLine?: (line: Result) => void): Promise<Result> {
    const { abi } = this;
    // Even one endless slice makes the search return, and not spin, when it only has to wait.
    const slice_nodes = this.#pump ? Number.MAX_SAFE_INTEGER : SLICE_NODES;
    for (let flags = limits.flags ?? 0; ; flags |= c.LIMIT_RESUME) {
      const best = abi.answer(c.Result, (result) => {
        const slice = abi.struct(c.Limits, { ...limits, flags, slice_nodes });
        abi.call("search_among", this.address, abi.text(among.join(" ")), slice, this.host(control, onLine), result);
      });
      if (best.finished) return control.release(flags).then(() => best);
      await this.breathe();
    }
  }
}
