// The engine's best lines in the position on the board.

import type { Analysis, Game } from "inlay-chess";
import { $, askToRetry, html, update } from "./dom";
import { lineOfMoves, showGauge } from "./sheet";
import { StudyView } from "./study";
import { ending, pliesBefore, resultSign, scoreSign } from "./words";

const LINES = 3;
const SHOWN_PLIES = 12;
/** A page that is left open mustn't drain a battery. */
const THINKING_MS = 30_000;
/** The first iterations come too fast to read. */
const FIRST_SHOWN_DEPTH = 6;

export class Analyse extends StudyView {
  #work = new AbortController();

  override leave(): void {
    super.leave();
    this.#work.abort();
  }

  protected draw(): void {
    this.study.draw();
    this.#work.abort();
    this.#work = new AbortController();
    const game = this.shown.undo(0);
    const { outcome } = game;
    $("score").textContent = outcome ? resultSign(outcome) : "…";
    $("effort").textContent = outcome ? ending(outcome) : "";
    $("lines").replaceChildren();
    $("play-from-here").hidden = outcome !== null;
    if (outcome) showGauge(outcome.winner ? 100 : 50, outcome.winner ?? "white", this.study.bottom);
    else void this.#analyse(game, this.#work.signal);
  }

  async #analyse(game: Game, signal: AbortSignal): Promise<void> {
    try {
      let latest: Analysis | undefined;
      for await (latest of this.inlay.analysis(game, { lines: LINES, moveTimeMs: THINKING_MS, signal })) {
        if (signal.aborted) return;
        if (latest.depth >= FIRST_SHOWN_DEPTH) this.#show(game, latest);
      }
      if (latest) this.#show(game, latest);
    } catch (error) {
      await askToRetry("The engine has stopped", error);
      this.study.onChange();
    }
  }

  #show(game: Game, { lines, score, depth }: Analysis): void {
    const [{ turn }, ply] = [game, pliesBefore(game) + game.plies];
    const chances = this.inlay.winningChances(score);
    $("score").textContent = scoreSign(score, turn);
    $("effort").textContent = `depth ${depth}`;
    showGauge(chances, turn, this.study.bottom);
    const playable = lines.filter((line) => chances - this.inlay.winningChances(line.score) < 5);
    this.board.advise({ arrows: playable.map(({ moves }) => moves[0]) });
    update(
      $("lines"),
      lines.map(({ score, san, moves }) => {
        const line = lineOfMoves(san.slice(0, SHOWN_PLIES), ply, (count) => this.study.play(moves.slice(0, count)));
        return html("div", { class: "line" }, html("b", {}, scoreSign(score, turn)), ...line);
      }),
    );
  }
}
