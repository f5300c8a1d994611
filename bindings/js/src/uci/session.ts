// What each command does with the engine. They are carried out one at a time.

import { words } from "../abi.js";
import { describeRepairs } from "../board.js";
import * as c from "../declarations.js";
import { type Control, type Engine, MOST_HASH_MB, optionKey, type Result } from "../engine.js";
import { causeOf, refuse, whole } from "../errors.js";
import type { Go } from "./go.js";
import * as output from "./output.js";

/** Programs written for Stockfish choose their strength by this option, so it is taken as a level. */
const SKILL = { name: "Skill Level", kind: c.OPTION_SPIN, default_value: "20", min: 0, max: 20, choices: "" };
const FILES: Record<string, "network" | "book" | undefined> = { evalfile: "network", bookfile: "book" };

export interface Console {
  say(line: string): void;
  /** Missing where there are no files. */
  readFile?(path: string): Uint8Array;
}

/** What comes before the word `keyword` and after it, with its spaces as they are. */
export function splitAt(text: string, keyword: string): [before: string, after?: string] {
  const found = new RegExp(`(?<!\\S)${keyword}(?!\\S)`, "i").exec(text);
  return found ? [text.slice(0, found.index).trim(), text.slice(found.index + keyword.length).trim()] : [text.trim()];
}

export class Session {
  #engine: Engine;
  #console: Console;
  /** Null if the last `position` was refused, so that the engine's is not the one that the client means. */
  #position: { fen?: string; moves: string } | null = { moves: "" };
  #skill = SKILL.max;

  constructor(engine: Engine, console: Console) {
    [this.#engine, this.#console] = [engine, console];
    engine.setOption("UCI_Chess960", "false");
  }

  say(...lines: string[]): void {
    for (const line of lines) this.#console.say(line);
  }

  complain(error: unknown): void {
    this.say(`info string error: ${causeOf(error)}`);
  }

  readonly commands: Record<string, (rest: string) => void> = {
    uci: () => this.#identify(),
    isready: () => this.say("readyok"),
    setoption: (rest) => this.#setOption(rest),
    ucinewgame: () => this.#engine.clear(),
    position: (rest) => this.#setPosition(rest),
    d: () => this.say(...this.#positioned.onBoard(output.diagram)),
    eval: () => this.#evaluate(),
    bench: (rest) => this.#bench(rest),
    help: () => this.say(...output.HELP),
    debug: () => {},
    register: () => {},
  };

  perft({ numbers: { perft: depth } }: Go): void {
    if (depth === undefined) return;
    whole(0, c.MAX_PERFT_DEPTH)(depth, "a perft's depth");
    const { abi } = this.#positioned;
    abi.callbacks.visit = (_, uci, leaves) => this.say(`${abi.readText(uci)}: ${leaves}`);
    const count = (board: number) => abi.answerNumber((leaves) => abi.call("board_divide", board, depth, 0, abi.pointers.visit, 0, leaves));
    this.say("", `Nodes searched: ${this.#engine.onBoard((board) => count(board.address))}`);
  }

  async search(go: Go, control: Control): Promise<Result> {
    const engine = this.#positioned;
    const among = go.rootMoves.flatMap((move) => {
      try {
        return engine.onBoard((board) => board.uci(move));
      } catch (error) {
        this.complain(`searchmoves "${move}": ${causeOf(error)}`);
        return [];
      }
    });
    if (go.rootMoves.length > 0 && among.length === 0) refuse("no move is left to search");
    const limits = go.limits(engine.onBoard((board) => board.info.side_to_move));
    const showsWdl = engine.option("UCI_ShowWDL") === "true";
    return engine.withOptions(this.#level, () => engine.search(limits, among, control, (line) => this.say(output.info(line, showsWdl))));
  }

  /** As in Stockfish, a rating goes before a skill level. */
  get #level() {
    if (this.#skill === SKILL.max || this.#engine.option("UCI_LimitStrength") === "true") return {};
    const [{ min, max }] = this.#engine.options.filter(({ name }) => name === "UCI_Elo");
    return { UCI_LimitStrength: true, UCI_Elo: min + Math.floor(((max - min) * this.#skill) / SKILL.max) };
  }

  get #positioned(): Engine {
    return this.#position ? this.#engine : refuse("there is no position, since the last one was refused");
  }

  #identify(): void {
    const { abi, options } = this.#engine;
    const maxima: Record<string, number | undefined> = { Hash: MOST_HASH_MB, Threads: 1 };
    const offered = options
      .filter(({ name, scope }) => scope === c.SCOPE_ENGINE || maxima[name] || (FILES[optionKey(name)] && this.#console.readFile))
      .map((option) => ({ ...option, max: maxima[option.name] ?? option.max }));
    this.say(`id name Inlay ${abi.readText(abi.plain("version"))}`, "id author The Inlay authors");
    this.say(...[...offered, SKILL].map(output.declaration), "uciok");
  }

  #setOption(text: string): void {
    const [before, rest] = splitAt(text, "name");
    if (before || rest === undefined) refuse("an option is set like this: setoption name Hash value 64");
    const [name, given = ""] = splitAt(rest, "value");
    const [value, part, { readFile }] = [given === "<empty>" ? "" : given, FILES[optionKey(name)], this.#console];
    if (optionKey(name) === optionKey(SKILL.name)) {
      whole(SKILL.min, SKILL.max)(Number(value || NaN), SKILL.name);
      this.#skill = Number(value);
      return;
    }
    const old = this.#engine;
    this.#engine = part && readFile ? old.rebuilt({ [part]: value ? readFile(value) : undefined }) : old.adopt(name, value);
    // In UCI the variant is never unstated.
    this.#engine.setOption("UCI_Chess960", this.#engine.option("UCI_Chess960"));
    if (this.#engine !== old && this.#position) this.#place(this.#position);
  }

  #setPosition(text: string): void {
    this.#position = null;
    const [start, moves = ""] = splitAt(text, "moves");
    const fen = /^fen(?:\s+|$)"?(.*?)"?$/is.exec(start)?.[1];
    if (fen === undefined && start.toLowerCase() !== "startpos") {
      refuse("a position is startpos, or fen and a FEN, and then perhaps moves and a list");
    }
    const repairs = this.#place({ fen, moves: words(moves).join(" ") });
    if (repairs) this.say(`info string repaired the FEN: ${repairs}`);
  }

  /** Gives the repairs that the FEN needed. */
  #place(position: { fen?: string; moves: string }): string {
    const { abi, address } = this.#engine;
    abi.briefly(() => abi.call("engine_set_position", address, abi.text(position.fen), abi.text(position.moves)));
    this.#position = position;
    return describeRepairs(abi, abi.answerNumber((repairs) => abi.call("engine_take_repairs", address, repairs)));
  }

  #evaluate(): void {
    const sign = this.#positioned.onBoard((board) => (board.info.side_to_move === c.WHITE ? 1 : -1));
    const pawns = (sign * this.#engine.evaluate().centipawns) / 100;
    this.say(`Final evaluation ${pawns < 0 ? "" : "+"}${pawns.toFixed(2)} (white side)`);
  }

  #bench(depth: string): void {
    if (!/^\d{0,3}$/.test(depth)) refuse("bench takes a depth, or nothing");
    const started = performance.now();
    const nodes = this.#engine.bench(Number(depth));
    this.say(`${nodes} nodes ${output.speed(nodes, performance.now() - started)} nps`);
  }
}
