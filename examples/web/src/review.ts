// The coach: how both sides played, and what was wrong with a move.

import { type Game, Inlay, type MoveReview, type PlayerReview, type Review, type Score } from "inlay-chess";
import { $, askToRetry, button, type Child, html, update } from "./dom";
import { showGraph } from "./graph";
import { lineOfMoves, showGauge } from "./sheet";
import { markOf, StudyView } from "./study";
import { capital, moveNumber, other, playerName, pliesBefore, scoreSign, SIGNS } from "./words";

/** Whose chances of finding a move are told, where the game names no rating. */
const USUAL_RATING = 1500;
const SHOWN_PLIES = 6;

interface Running {
  game: Game;
  verdicts: MoveReview[];
  work: AbortController;
}

/** A review's mate counts the move itself. */
const afterMove = (score: Score): Score => ((score.mate ?? 0) > 0 ? { mate: (score.mate ?? 0) - 1 } : score);

export class Coach extends StudyView {
  #running: Running | undefined;
  #isOpen = false;

  override enter(): void {
    this.#isOpen = true;
    super.enter();
  }

  override leave(): void {
    this.#isOpen = false;
    super.leave();
  }

  protected draw(): void {
    const { game, review, ply, isInLine, bottom } = this.study;
    if (this.#running?.game !== game) this.#running?.work.abort();
    if (!review && game.plies > 0 && this.#running?.game !== game) void this.#run(game);
    const verdicts = review?.moves ?? (game.plies > 0 ? this.#running?.verdicts : []) ?? [];
    const current = isInLine ? undefined : verdicts[ply - 1];
    this.study.draw(verdicts);
    if (current?.judgement) this.board.advise({ arrows: current.bestLine.moves.slice(0, 1) });

    const chances = verdicts.map(({ score, side }) => Math.abs((side === "white" ? 0 : 100) - this.inlay.winningChances(score)));
    if (!isInLine) showGauge(chances[Math.max(ply - 1, 0)] ?? 50, "white", bottom);
    $("graph").toggleAttribute("hidden", game.plies === 0);
    const points = verdicts.map((move, index) => ({ chances: chances[index], mark: markOf(move) }));
    if (game.plies > 0) showGraph(points, game.plies, Math.min(ply, game.plies), (ply) => this.study.go(ply));
    Object.assign($("review-progress"), { hidden: review !== null || game.plies === 0, max: game.plies || 1, value: verdicts.length });
    update($("verdict"), current ? this.#verdict(current) : this.#prompt(verdicts.length));
    $("summary").replaceChildren(...(review ? summary(game, review) : []));

    const mistakes = verdicts.flatMap(({ judgement }, index) => (judgement ? [index + 1] : []));
    $("next-mistake").disabled = mistakes.length === 0;
    $("next-mistake").onclick = () => this.study.go(mistakes.find((mistake) => mistake > ply) ?? mistakes[0]);
  }

  /** A review has an engine of its own, so that it goes on while another tab is open. */
  async #run(game: Game): Promise<void> {
    const running: Running = (this.#running = { game, verdicts: [], work: new AbortController() });
    const { signal } = running.work;
    let inlay: Inlay | undefined;
    try {
      inlay = await Inlay.load();
      const rating = Number(game.tags[`${capital(this.study.bottom)}Elo`] ?? game.tags[`${capital(other(this.study.bottom))}Elo`]);
      const review = await inlay.review(game, {
        signal,
        rating: Number.isInteger(rating) && rating > 0 && rating < 4000 ? rating : USUAL_RATING,
        onProgress: ({ move }) => {
          running.verdicts.push(move);
          if (this.#isOpen && !signal.aborted) this.draw();
        },
      });
      if (this.study.game !== game) return;
      this.study.review = review;
      this.study.changed();
    } catch (error) {
      if (signal.aborted) return;
      await askToRetry("The review has stopped", error);
      this.#running = undefined;
      if (this.#isOpen) this.draw();
    } finally {
      inlay?.close();
    }
  }

  #prompt(done: number): Node[] {
    const { game, review, isInLine } = this.study;
    const say = (title: string, ...more: Child[]) => [html("h2", {}, title), html("p", {}, ...more)];
    if (game.plies === 0) return say("No game to review yet", "Play one, or ", button({ class: "link" }, () => $("open").click(), "open a PGN"), ".");
    if (isInLine) return say("A side line", button({ class: "link" }, () => $("tab-analyse").click(), "Analyse it"), " to see the engine's view.");
    if (!review) return say("Reviewing the game…", `${done} of ${game.plies} moves`);
    return [html("div", { class: "ready" }, ...say("The review is ready", "Step through the game, or go to the next mistake."))];
  }

  #verdict(move: MoveReview): Node[] {
    const [{ game, ply }, mark] = [this.study, markOf(move)];
    const [number, isBest] = [pliesBefore(game) + ply - 1, move.move === move.bestLine.moves[0]];
    const label = move.judgement ? capital(move.judgement) : mark ? "Great move" : isBest ? "Best move" : "Good move";
    const score = move.score.mate === 1 ? "Mate" : scoreSign(afterMove(move.score), move.side);
    const title = `${moveNumber(number)}${move.san}${mark ? SIGNS[mark] : ""}`;
    const sentences = [(move.reason ?? move.praise)?.text, move.difficulty?.text].filter(Boolean);
    const line = (name: string, { san, moves }: MoveReview["bestLine"], offset: number) => {
      const go = (count: number) => {
        this.study.play(moves, ply - 1 + offset);
        this.study.step(count - moves.length);
      };
      return moves.length > 0 ? [html("div", { class: "line" }, html("b", {}, name), ...lineOfMoves(san.slice(0, SHOWN_PLIES), number + offset, go))] : [];
    };
    return [
      html("h2", { class: mark ?? "" }, `${title} `, html("span", {}, label), html("small", {}, score)),
      ...(sentences.length > 0 ? [html("p", {}, `${sentences.join(". ")}.`)] : []),
      ...(isBest ? [] : line("Best", move.bestLine, 0)),
      ...line("Reply", move.refutation, 1),
    ];
  }
}

function summary(game: Game, review: Review): HTMLElement[] {
  const counts = [["inaccuracies", "inaccuracy"], ["mistakes", "mistake"], ["blunders", "blunder"]] as const;
  const row = (name: string, player: PlayerReview) =>
    html(
      "tr",
      {},
      html("th", {}, name),
      html("td", {}, html("b", {}, player.accuracy === null ? "–" : `${Math.round(player.accuracy)}%`)),
      ...counts.map(([count, mark]) => html("td", { class: player[count] ? mark : "" }, String(player[count]))),
    );
  const heads = counts.map(([count, mark]) => html("td", { title: capital(count) }, SIGNS[mark]));
  return [
    html("tr", {}, html("td"), html("td", {}, "Accuracy"), ...heads),
    row(playerName(game, "white"), review.white),
    row(playerName(game, "black"), review.black),
  ];
}
