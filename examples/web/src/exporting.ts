// Giving a game to other programs.

import { $, html } from "./dom";
import type { View } from "./view";

export function showExport({ game, shown }: View): void {
  const [fen, pgn] = [shown.fen, game.pgn()];
  $<HTMLTextAreaElement>("fen").value = fen;
  $<HTMLTextAreaElement>("pgn").value = pgn;
  $("copy-fen").onclick = async () => (await copy($("copy-fen"), fen)) || $<HTMLTextAreaElement>("fen").select();
  $("copy-pgn").onclick = async () => (await copy($("copy-pgn"), pgn)) || $<HTMLTextAreaElement>("pgn").select();
  $("download").onclick = () => html("a", { download: "game.pgn", href: `data:application/x-chess-pgn,${encodeURIComponent(pgn)}` }).click();
  $<HTMLDialogElement>("share-dialog").showModal();
}

/** Says whether it could: a page that isn't served securely has no clipboard. */
export async function copy(button: HTMLElement, text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
  return true;
}
