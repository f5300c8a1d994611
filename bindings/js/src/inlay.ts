// The front door. The rules run on the caller's thread, and whatever searches runs in a worker.

import { Abi, words } from "./abi.js";
import { Client } from "./client.js";
import * as c from "./declarations.js";
import { download } from "./download.js";
import { optionKey } from "./engine.js";
import { asBytes, causeOf, checks, InlayError, isBytes, refuse, satisfying, shape, whole } from "./errors.js";
import { Game, type GameInput } from "./game.js";
import { platform } from "./platform.js";
import { checkLoad, count, playRequest, reviewRequest, searchRequest } from "./requests.js";
import type * as t from "./types.js";

const isSource = (value: unknown): value is t.Source =>
  typeof value === "string" || isBytes(value) || [URL, Response, Promise].some((kind) => value instanceof kind);

async function compile(source: t.Source): Promise<WebAssembly.Module> {
  const name = typeof source === "string" || source instanceof URL ? String(source) : "inlay.wasm";
  try {
    const given = await source;
    const file = isBytes(given) ? given : await (given instanceof Response ? download(given) : platform.read(given));
    const module = await WebAssembly.compile(file as BufferSource);
    if (WebAssembly.Module.exports(module).some(({ name }) => name === "inlay_version")) return module;
    throw new Error("it is some other module");
  } catch (cause) {
    throw new InlayError(c.ERROR_FILE, `${name} can't be loaded: ${causeOf(cause)}`, { cause });
  }
}

const repairsOf = (game: Game) => (game.notices.length > 0 ? { repairs: game.notices.join("; ") } : {});

/** An engine, the rules and a coach. What returns a promise is done in the order of the calls. */
export class Inlay {
  #abi: Abi;
  #client: Client;

  private constructor(abi: unknown, client: unknown) {
    [this.#abi, this.#client] = [abi as Abi, client as Client];
  }

  /** Loads the package's own inlay.wasm. */
  static load(options?: t.LoadOptions): Promise<Inlay>;
  /** Loads inlay.wasm from elsewhere. */
  static load(source: t.Source, options?: t.LoadOptions): Promise<Inlay>;
  static async load(first?: t.Source | t.LoadOptions, second?: t.LoadOptions): Promise<Inlay> {
    const [source, parts = {}] = isSource(first) ? [first, second] : [platform.builtIn(), first === undefined ? second : first];
    checkLoad(parts, "the options of load");
    const module = await compile(source);
    // The caller's object may be a framework's proxy, which can't be sent to a worker.
    const client = new Client({ module, parts: { ...parts }, settings: [] });
    try {
      const [instance] = await Promise.all([WebAssembly.instantiate(module), client.ask("ready", undefined)]);
      return new Inlay(new Abi(instance), client);
    } catch (error) {
      client.close();
      throw error;
    }
  }

  /** As with a game, this keeps Vue's proxies away. */
  get [Symbol.toStringTag](): string {
    return "Inlay";
  }

  get version(): string {
    return this.#abi.readText(this.#abi.plain("version"));
  }

  /** A new game: from the start position, from a FEN, or with moves already played. */
  game(start: GameInput = {}): Game {
    return Game.from(this.#abi, start);
  }

  /** The main line, tags and result of the game at `index` in a PGN text or file. */
  readPgn(pgn: string | ArrayBuffer | ArrayBufferView, options: t.PgnOptions = {}): Game {
    satisfying((pgn) => typeof pgn === "string" || isBytes(pgn), "a string or bytes")(pgn, "the PGN");
    shape({ index: whole(0, 2 ** 31), chess960: checks.flag, letters: checks.text })(options, "the options of readPgn");
    const bytes = typeof pgn === "string" ? new TextEncoder().encode(pgn) : asBytes(pgn);
    return Game.fromPgn(this.#abi, bytes, options);
  }

  /** Where a game stands. */
  position(game: GameInput = {}): t.Position {
    const read = this.game(game);
    return { ...read.position(), ...repairsOf(read) };
  }

  /** Counts the move sequences of `depth` plies, on the caller's thread. */
  perft(game: GameInput, depth: number): number {
    whole(0, c.MAX_PERFT_DEPTH)(depth, "depth");
    const abi = this.#abi;
    return this.#read(game).onBoard((board) => abi.answerNumber((leaves) => abi.call("board_perft", board.address, depth, leaves)));
  }

  /** Names the tactics of a line from the game's position, in lichess's words: fork, pin, mateIn2 and so on. */
  themes(game: GameInput, line: readonly t.MoveInput[]): string[] {
    checks.list(line, "the line");
    const [abi, start] = [this.#abi, this.#read(game)];
    const end = start.clone().undo(0);
    const moves = line.map((move) => end.play(move).uci).join(" ");
    return start.onBoard((board) =>
      words(abi.answerText(c.THEMES_CAPACITY, (...text) => abi.call("board_themes", board.address, abi.text(moves), 0, ...text))),
    );
  }

  /** Where people's results with this score lie between a lost game's, 0, and a won one's, 100. */
  winningChances(score: t.Score): number {
    const number = whole(-(2 ** 31), 2 ** 31 - 1);
    shape({ centipawns: number, mate: number, chances: () => {} })(score, "a score");
    const kind = score.mate === undefined ? c.SCORE_CENTIPAWNS : c.SCORE_MATE;
    const value = score.mate ?? score.centipawns ?? refuse("a score has centipawns or a mate");
    return this.#abi.plain("review_chances", kind, value) / c.REVIEW_POINT;
  }

  /** The best lines, at full strength. `onProgress` gets them after each iteration. */
  async search(game: GameInput, options: t.SearchOptions, onProgress?: (analysis: t.Analysis) => void): Promise<t.Analysis> {
    if (onProgress !== undefined) checks.callback(onProgress, "onProgress");
    const read = this.#read(game);
    const request = { ...searchRequest(read, options, false), tellsProgress: onProgress !== undefined };
    return { ...(await this.#client.ask("search", request, options.signal, onProgress)), ...repairsOf(read) };
  }

  /**
   * The best lines after each iteration, and last the result. A slow loop gets only the latest. It needs no
   * limit: leaving the loop ends the search, as the signal does.
   */
  analysis(game: GameInput, options: t.SearchOptions = {}): AsyncGenerator<t.Analysis, void, undefined> {
    const read = this.#read(game);
    const request = { ...searchRequest(read, options, true), tellsProgress: true };
    return this.#client.follow(request, options.signal, repairsOf(read));
  }

  /** Chooses a move as a player, and says whether to resign or draw. The game is left as it is. */
  async play(game: GameInput, options: t.PlayOptions): Promise<t.Turn> {
    const read = this.#read(game);
    return { ...(await this.#client.ask("play", playRequest(read, options), options.signal)), ...repairsOf(read) };
  }

  /** The static evaluation, which looks at no move and so knows nothing of tactics. */
  async evaluate(game: GameInput): Promise<t.Evaluation> {
    return this.#client.ask("evaluate", this.#read(game).block);
  }

  /** The book's moves, the most played first. */
  async bookMoves(game: GameInput): Promise<t.BookMove[]> {
    return this.#client.ask("bookMoves", this.#read(game).block);
  }

  /** What a person of this lichess blitz rating would play, the likeliest move first. */
  async humanMoves(game: GameInput, rating: number): Promise<t.HumanMove[]> {
    count(rating, "rating");
    return this.#client.ask("humanMoves", { game: this.#read(game).block, rating });
  }

  /** Judges each move of a game, says why, and sums up both players. */
  async review(game: GameInput, options: t.ReviewOptions = {}): Promise<t.Review> {
    const request = reviewRequest(this.#read(game), options);
    const review = await this.#client.ask("review", request, options.signal, options.onProgress);
    options.signal?.throwIfAborted();
    return review as t.Review;
  }

  /** Sets one of the engine's options, by its name in UCI. */
  async setOption(name: string, value: string | number | boolean = ""): Promise<void> {
    checks.text(name, "the option's name");
    satisfying((value) => ["string", "number", "boolean"].includes(typeof value), "a string, a number or a boolean")(value, name);
    if (optionKey(name) === "ucichess960") refuse("the variant belongs to each game: give it chess960: true");
    await this.#client.setOption(name, String(value));
  }

  /** Forgets what searches have learned, as for a new game. */
  async clear(): Promise<void> {
    await this.#client.ask("clear", undefined);
  }

  /** The nodes of a fixed search, which are the same on every processor. */
  async bench(): Promise<number> {
    return this.#client.ask("bench", undefined);
  }

  /** Ends the worker, and rejects whatever it had yet to do. Node exits without this. */
  close(): void {
    this.#client.close();
  }

  /** Unlike `game`, it takes no missing argument for the start position. */
  #read(game: GameInput): Game {
    return Game.from(this.#abi, game);
  }
}
