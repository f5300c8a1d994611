// Reading and writing the PGN of a game that lies in the module's memory.

import type { Abi } from "./abi.js";
import * as c from "./declarations.js";
import { checks, InlayError, refuse } from "./errors.js";

/** The tags that follow from the game itself, and would be stale once it changed. */
const DERIVED_TAGS = /^(Result|Variant|SetUp|FEN)$/i;

function build(abi: Abi, tool: "pgn_reader" | "pgn_writer"): number {
  const bytes = abi.plain(`${tool}_size`);
  const memory = abi.room(bytes);
  return abi.answerNumber((built) => abi.call(`${tool}_init`, memory, bytes, built));
}

export function readPgn(abi: Abi, game: number, pgn: Uint8Array, index: number, variant: number, letters?: string) {
  const [tags, notices]: [Record<string, string>, string[]] = [{}, []];
  let fault = "";
  abi.callbacks.listen = (_, event) => {
    const { kind, name, text, line } = abi.read(c.PgnEvent, event);
    const placed = `line ${line}: ${name && `"${name}": `}${text}`;
    if (kind === c.PGN_TAG && !DERIVED_TAGS.test(name)) tags[name] = text;
    if (kind === c.PGN_NOTICE) notices.push(placed);
    if (kind === c.PGN_ERROR) fault = placed;
  };
  const reader = build(abi, "pgn_reader");
  abi.call("pgn_reader_set_variant", reader, variant);
  abi.call("pgn_reader_set_letters", reader, abi.text(letters));
  try {
    if (!abi.call("game_read_pgn", game, reader, abi.copy(pgn), pgn.length, index, abi.pointers.listen, 0)) {
      refuse(index === 0 ? "the text has no game" : `the text has no game at index ${index}`);
    }
  } catch (error) {
    throw fault && error instanceof InlayError && error.status !== c.ERROR_AMBIGUOUS_VARIANT ? new InlayError(error.status, fault) : error;
  }
  return { tags, notices };
}

export function writePgn(abi: Abi, game: number, plies: number, tags: Record<string, string>): string {
  const pairs = Object.entries(tags);
  for (const [name, value] of pairs) checks.text(value, `the tag ${name}`);
  // As inlay.h bounds it, with three bytes of UTF-8 for each unit of UTF-16.
  const capacity = 512 + 24 * plies + 8 * pairs.length + 6 * pairs.flat().join("").length;
  const [writer, texts] = [build(abi, "pgn_writer"), abi.texts(pairs.flat())];
  return abi.answerText(capacity, (...text) => abi.call("game_write_pgn", game, writer, texts, pairs.length, ...text));
}
