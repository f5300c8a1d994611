// Takes each line of UCI. It answers those that can't wait for a search, and queues the rest.

import { words } from "../abi.js";
import * as c from "../declarations.js";
import { Control, type Result } from "../engine.js";
import { refuse } from "../errors.js";
import { Go } from "./go.js";
import { bestMove } from "./output.js";
import { type Session, splitAt } from "./session.js";

const URGENT = ["go", "stop", "ponderhit", "quit"];

export class Listener {
  #session: Session;
  #onEnd: () => void;
  #queue = Promise.resolve();
  /** Each `go` that hasn't been answered has its own signals, so that none can reach the next. */
  #searches = new Map<Control, Go>();
  #hasEnded = false;

  constructor(session: Session, onEnd: () => void) {
    [this.#session, this.#onEnd] = [session, onEnd];
  }

  /** A pump may call this in the middle of a search. */
  take(line: string): void {
    if (this.#hasEnded || !line.trim()) return;
    const { commands } = this.#session;
    // The protocol has unknown words before a command passed over.
    const command = words(line.toLowerCase()).find((word) => URGENT.includes(word) || Object.hasOwn(commands, word));
    if (!command) return this.#enqueue(() => refuse(`unknown command "${line.trim().slice(0, 60)}"; try help`));
    const [, rest = ""] = splitAt(line, command);
    const searches = [...this.#searches.keys()];
    if (command === "stop" || command === "quit") for (const control of searches) control.stop();
    if (command === "ponderhit") for (const control of searches) control.ponderhit();
    if (command === "quit") this.end();
    if (command === "go") this.#go(new Go(rest));
    if (command === "isready" && searches.length > 0) commands.isready(rest);
    else if (!URGENT.includes(command)) this.#enqueue(() => commands[command](rest));
  }

  /** The input has ended: what has a limit is finished first. */
  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#stopUnbounded();
    this.#enqueue(this.#onEnd);
  }

  #go(go: Go): void {
    // Or the new search would wait for ever.
    this.#stopUnbounded();
    this.#enqueue(() => go.faults.forEach((fault) => this.#session.complain(fault)));
    if (go.isPerft) return this.#enqueue(() => this.#session.perft(go));
    const control = new Control();
    this.#searches.set(control, go);
    this.#enqueue(async () => {
      let best: Result | undefined;
      try {
        best = await this.#session.search(go, control);
      } catch (error) {
        this.#session.complain(error);
        await control.release(go.flags);
      }
      this.#searches.delete(control);
      this.#session.say(...bestMove(best));
    });
  }

  #stopUnbounded(): void {
    for (const [control, { hasLimit, flags }] of this.#searches) {
      if (!hasLimit || flags & c.LIMIT_INFINITE || (flags & c.LIMIT_PONDER && !control.isPonderhit)) control.stop();
    }
  }

  #enqueue(job: () => void | Promise<void>): void {
    this.#queue = this.#queue.then(job).catch((error) => this.#session.complain(error));
  }
}
