// The parameters of `go`.

import { words } from "../abi.js";
import * as c from "../declarations.js";
import type { Limits } from "../engine.js";
import { atLeastOne, milliseconds } from "../requests.js";

const BOUNDS = ["wtime", "btime", "depth", "nodes", "mate", "movetime"] as const;
const NUMBERS = [...BOUNDS, "winc", "binc", "movestogo", "perft"] as const;
const KEYWORDS: readonly string[] = [...NUMBERS, "infinite", "ponder", "searchmoves"];
const MOST = 2 ** 32 - 1;

export class Go {
  readonly numbers: { [Name in (typeof NUMBERS)[number]]?: number } = {};
  readonly rootMoves: string[] = [];
  /** What couldn't be read, and was left out. */
  readonly faults: string[] = [];
  readonly isPerft: boolean;
  /** `INLAY_LIMIT_INFINITE` and `INLAY_LIMIT_PONDER`. */
  flags = 0;

  constructor(parameters: string) {
    const rest = words(parameters.toLowerCase());
    this.isPerft = rest.includes("perft");
    const takeValue = () => (KEYWORDS.includes(rest[0]) ? undefined : rest.shift());
    for (let keyword; (keyword = rest.shift()); ) {
      if (keyword === "infinite") this.flags |= c.LIMIT_INFINITE;
      else if (keyword === "ponder") this.flags |= c.LIMIT_PONDER;
      else if (keyword === "searchmoves") for (let move; (move = takeValue()); ) this.rootMoves.push(move);
      else this.#setNumber(keyword, Number(takeValue()));
    }
    // The limit that was meant may be what couldn't be read, and then no `stop` will come.
    if (this.faults.length > 0 && !this.hasLimit && !(this.flags & c.LIMIT_INFINITE)) this.numbers.depth = 1;
  }

  get hasLimit(): boolean {
    return BOUNDS.some((name) => name in this.numbers);
  }

  /** The limits for the side to move, `INLAY_WHITE` or `INLAY_BLACK`. */
  limits(side: number): Limits {
    const { wtime, btime, winc, binc, movestogo = 0, depth, nodes, mate, movetime } = this.numbers;
    // With only the opponent's clock to go by, that is still better than thinking for ever.
    const [clock, increment] = side === c.WHITE ? [wtime ?? btime, winc] : [btime ?? wtime, binc];
    return {
      flags: this.flags | (clock === undefined ? 0 : c.LIMIT_CLOCK),
      depth: atLeastOne(depth, MOST),
      mate: atLeastOne(mate, MOST),
      nodes: atLeastOne(nodes),
      move_time_ms: atLeastOne(movetime),
      clock_ms: milliseconds(clock),
      increment_ms: milliseconds(increment),
      moves_to_go: movestogo > 0 ? atLeastOne(movestogo, MOST) : 0,
    };
  }

  #setNumber(keyword: string, value: number): void {
    const name = NUMBERS.find((name) => name === keyword);
    if (!name) this.faults.push(`go has no parameter "${keyword}"`);
    else if (!Number.isFinite(value)) this.faults.push(`go ${name} needs a number`);
    else this.numbers[name] = Math.trunc(value);
  }
}
