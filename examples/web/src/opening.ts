// Opening what is pasted, a file, or a recent game.

import { type Game, type Inlay, InlayError, type PgnOptions } from "inlay-chess";
import { $, button, causeOf, html, toast } from "./dom";
import { recentGames, type SavedGame } from "./storage";
import { playerName, resultSign } from "./words";

/** The most games of a file that are offered. */
const LISTED_GAMES = 100;
/** Perhaps in quotes or after its name, but not in a tag or comment of PGN. */
const FEN = /^[^\w[{;%]*(?:fen\W+)?(\w+(?:\/\w*){2,}[^]*[^"'`”’\s])/i;
/** For king, queen, rook, bishop and knight. */
const LETTERS = { German: "KDTLS", Dutch: "KDTLP", French: "RDTFC", "Spanish or Italian": "RDTAC", Russian: "Кр Ф Л С К" };
/** `INLAY_ERROR_AMBIGUOUS_VARIANT`. */
const FITS_ONLY_CHESS960 = -14;

interface Actions {
  study(game: Game): void;
  resume(saved: SavedGame): void;
  /** The game that is being played. */
  current(): Game;
}

export class Opener {
  #inlay: Inlay;
  #actions: Actions;
  #dialog = $<HTMLDialogElement>("open-dialog");
  #text = $<HTMLTextAreaElement>("pasted");

  constructor(inlay: Inlay, actions: Actions) {
    [this.#inlay, this.#actions] = [inlay, actions];
    const file = $<HTMLInputElement>("file");
    $("open").onclick = () => this.#show();
    $("open-text").onclick = () => this.#read(this.#text.value);
    $("fresh-board").onclick = () => this.#choose(inlay.game());
    $("choose-file").onclick = () => file.click();
    file.onchange = () => this.#readFile(file.files?.[0]).then(() => (file.value = ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      void this.#readFile(event.dataTransfer?.files[0]);
    });
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text").trim() ?? "";
      const isOneMove = event.target === $("typed") && !/\s/.test(text);
      if (isOneMove || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#read((this.#text.value = text));
    });
  }

  #show(): void {
    $("open-fault").hidden = true;
    const current = this.#actions.current();
    const recent = recentGames().flatMap((saved) => {
      const game = attempt(() => this.#inlay.readPgn(saved.pgn));
      if (game instanceof Error || saved.pgn === current.pgn()) return [];
      const resume = () => {
        this.#dialog.close();
        this.#actions.resume(saved);
      };
      return this.#item(game, ...(saved.against && !game.outcome ? [button({ class: "resume" }, resume, "Resume")] : []));
    });
    this.#list("Your games", [...(current.plies > 0 ? [this.#item(current)] : []), ...recent]);
  }

  #list(title: string, items: HTMLElement[]): void {
    $("games-title").textContent = items.length > 0 ? title : "";
    $("games").replaceChildren(...items);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #item(game: Game, ...more: HTMLElement[]): HTMLElement {
    const { outcome, tags, plies } = game;
    const facts = [outcome && resultSign(outcome), `${Math.ceil(plies / 2)} move${plies === 1 || plies === 2 ? "" : "s"}`, !tags.Date?.startsWith("?") && tags.Date];
    const title = `${playerName(game, "white")} – ${playerName(game, "black")}`;
    return html("li", {}, button({ class: "game" }, () => this.#choose(game), title, html("small", {}, facts.filter(Boolean).join(" · "))), ...more);
  }

  #choose(game: Game): void {
    this.#dialog.close();
    this.#text.value = "";
    this.#actions.study(game);
    // Moves that are pasted seldom end with a result.
    const notices = game.notices.filter((notice) => !/no result/i.test(notice));
    if (notices.length > 0) toast(`Note: ${notices.slice(0, 3).join("; ")}.`);
  }

  async #readFile(file: File | undefined): Promise<void> {
    if (!file) return;
    const bytes = await file.arrayBuffer().catch((error) => this.#complain(`${file.name} can't be read: ${causeOf(error)}`));
    if (!bytes) return;
    // A FEN is ASCII, to which UTF-16 only adds zeros. As bytes, a PGN may have any encoding.
    const start = new TextDecoder().decode(bytes.slice(0, 2000)).replaceAll("\0", "");
    this.#read(FEN.test(start) ? start : bytes);
  }

  #read(input: string | ArrayBuffer): void {
    const fen = typeof input === "string" ? FEN.exec(input)?.[1] : undefined;
    const found = fen ? [attempt(({ chess960 }) => this.#inlay.game({ fen, chess960 }))] : this.#games(input);
    const [first] = found;
    if (found.length > 1) {
      const fault = (error: Error, index: number) => html("li", { class: "warning" }, `Game ${index + 1} can't be read: ${error.message}`);
      const items = found.map((game, index) => (game instanceof Error ? fault(game, index) : this.#item(game)));
      $("open-fault").hidden = true;
      return this.#list(found.length < LISTED_GAMES ? "Choose a game" : `Choose among the first ${LISTED_GAMES} games`, items);
    }
    if (first && !(first instanceof Error)) return this.#choose(first);
    const isProse = !first || first.message.startsWith("there is text between games");
    this.#complain(isProse ? "That holds neither a FEN nor a game in PGN." : `That ${fen ? "FEN" : "PGN"} can't be read: ${first.message}.`);
  }

  #complain(text: string): void {
    this.#show();
    Object.assign($("open-fault"), { textContent: text, hidden: false });
  }

  #games(pgn: string | ArrayBuffer): (Game | Error)[] {
    const games = [];
    for (let index = 0; index < LISTED_GAMES; index++) {
      const game = attempt((options) => this.#inlay.readPgn(pgn, { index, ...options }));
      if (game instanceof Error && game.message.startsWith("the text has no game")) break;
      games.push(game);
    }
    return games;
  }
}

/** Reads a game as it stands, or else in the way that its fault suggests. */
function attempt(read: (options: PgnOptions) => Game): Game | Error {
  try {
    return read({});
  } catch (error) {
    const [fault] = causeOf(error).split(", and another language's");
    const ways: [PgnOptions, notice: string][] =
      error instanceof InlayError && error.status === FITS_ONLY_CHESS960
        ? [[{ chess960: true }, "the castling rights fit only Chess960, so it is read as that"]]
        : Object.entries(LETTERS).map(([language, letters]) => [{ letters }, `the pieces are read as ${language}`]);
    for (const [options, notice] of ways) {
      try {
        const game = read(options);
        game.notices.push(notice);
        return game;
      } catch (later) {
        if (options.chess960) return new Error(causeOf(later));
      }
    }
    return new Error(fault);
  }
}
