// The worker's side: it does the jobs that it is sent, in their order.

import { Board } from "./board.js";
import * as c from "./declarations.js";
import { type Changes, Control, Engine, type Limits, type Pump, type Result } from "./engine.js";
import { causeOf, InlayError } from "./errors.js";
import { analysisOf, chancesOf, scoreOf } from "./results.js";
import { review, type ReviewRequest } from "./review.js";
import type { Analysis, BookMove, Evaluation, HumanMove, LoadOptions, Review, ReviewProgress, Turn } from "./types.js";

export interface SearchRequest {
  game: Uint8Array;
  limits: Limits;
  among: string[];
  /** The options that hold for this search alone. */
  options: Changes;
  tellsProgress?: boolean;
}

export interface Start {
  module: WebAssembly.Module;
  parts: LoadOptions;
  settings: [name: string, value: string][];
}

export type Request = { start: Start } | { id: number; job: keyof Jobs; input: unknown } | { stop: number };

export type Reply = { id: number } & ({ progress: unknown } | { result: unknown } | { error: { status: number; message: string } });

/** Each method takes its input, its signals and a way to tell of its progress. */
export class Jobs {
  #engine: Engine;
  /** What White's and Black's players remember from turn to turn. */
  #bots = [0, 1].map(() => new Uint8Array(c.Bot.bytes));

  constructor({ module, parts, settings }: Start, pump?: Pump) {
    this.#engine = new Engine(module, parts, pump);
    for (const setting of settings) this.setOption(setting);
  }

  ready(): void {}

  setOption([name, value]: [string, string]): void {
    this.#engine = this.#engine.adopt(name, value);
  }

  clear(): void {
    this.#engine.clear();
    for (const bot of this.#bots) bot.fill(0);
  }

  bench(): number {
    return this.#engine.bench();
  }

  evaluate(game: Uint8Array): Evaluation {
    const { centipawns, wdl } = this.#setGame(game).evaluate();
    return { centipawns, chances: chancesOf(wdl) };
  }

  bookMoves(game: Uint8Array): BookMove[] {
    const { abi, address } = this.#setGame(game);
    const moves = abi.answers(c.BookMove, (index, move) => abi.call("engine_book_move", address, index, move));
    return moves.map(({ uci, weight }) => ({ ...this.#spell(uci), weight })).sort((one, other) => other.weight - one.weight);
  }

  humanMoves({ game, rating }: { game: Uint8Array; rating: number }): HumanMove[] {
    const { abi, address } = this.#setGame(game);
    return abi.briefly(() => {
      const moves = abi.room(c.MAX_MOVES * c.HumanMove.bytes);
      const length = abi.answerNumber((count) => abi.call("engine_human_moves", address, rating, moves, c.MAX_MOVES, count));
      return Array.from({ length }, (_, index) => {
        const { uci, millionths } = abi.read(c.HumanMove, moves + index * c.HumanMove.bytes);
        return { ...this.#spell(uci), probability: millionths / 1e6 };
      });
    });
  }

  search(request: SearchRequest, control: Control, tell: (progress: Analysis) => void): Promise<Analysis> {
    const engine = this.#setGame(request.game);
    return engine.withOptions(request.options, async () => {
      const lines: Result[] = [];
      const gather = (line: Result) => {
        lines.splice(line.line, Infinity, line);
        if (lines.length === line.line_count) tell(analyse(lines));
      };
      // The engine is busy while it reports, so the board is taken from the game.
      const analyse = (lines: Result[]) => engine.abi.briefly(() => analysisOf(Board.ofGame(engine.abi, engine.abi.copy(request.game)), lines));
      await engine.search(request.limits, request.among, control, request.tellsProgress ? gather : undefined);
      return analyse(engine.abi.answers(c.Result, (index, line) => engine.abi.call("engine_line", engine.address, index, line)));
    });
  }

  play(request: SearchRequest, control: Control): Promise<Turn> {
    const engine = this.#setGame(request.game);
    return engine.withOptions(request.options, async () => {
      await engine.search(request.limits, request.among, control);
      const { abi } = engine;
      const memory = this.#bots[engine.onBoard((board) => board.info.side_to_move)];
      const found = abi.answer(c.Decision, (decision) => {
        const bot = abi.copy(memory);
        abi.call("engine_decide", engine.address, bot, decision);
        memory.set(abi.bytes(bot, memory.length));
      });
      return {
        ...this.#spell(found.best_move),
        ponder: found.ponder_move || null,
        score: found.from_book ? null : scoreOf(found.score_kind, found.score),
        fromBook: found.from_book === 1,
        resigns: found.resigns === 1,
        offersDraw: found.offers_draw === 1,
        acceptsDraw: found.accepts_draw === 1,
        claimsDraw: found.claims_draw === 1,
      };
    });
  }

  review(request: ReviewRequest, control: Control, tell: (progress: ReviewProgress) => void): Promise<Review | null> {
    return review(this.#engine, request, control, tell);
  }

  #spell(move: string) {
    return { move, san: this.#engine.onBoard((board) => board.variation(move).san[0]) };
  }

  #setGame(game: Uint8Array): Engine {
    const { abi, address } = this.#engine;
    abi.briefly(() => abi.call("engine_set_game", address, abi.copy(game)));
    return this.#engine;
  }
}

/** Gives the function that takes each request. A pump may call that in the middle of a search. */
export function serve(reply: (reply: Reply) => void, pump?: Pump): (request: Request) => void {
  const controls = new Map<number, Control>();
  let start: Start;
  let jobs: Jobs | undefined;
  let queue = Promise.resolve();

  async function run(id: number, job: keyof Jobs, input: unknown, control: Control) {
    try {
      jobs ??= new Jobs(start, pump);
      const result = await jobs[job](input as never, control, (progress: unknown) => reply({ id, progress }));
      reply({ id, result });
    } catch (error) {
      reply({ id, error: { status: error instanceof InlayError ? error.status : c.ERROR_INTERNAL, message: causeOf(error) } });
    }
    controls.delete(id);
  }

  return (request) => {
    if ("start" in request) start = request.start;
    else if ("stop" in request) controls.get(request.stop)?.stop();
    else {
      const control = new Control();
      controls.set(request.id, control);
      queue = queue.then(() => run(request.id, request.job, request.input, control));
    }
  };
}
