// What outlasts a reload. Where storage is refused or full, it lasts only as long as the page.

import type { Review, Side } from "inlay-chess";
import { toast } from "./dom";

export type Tab = "play" | "analyse" | "review";

export interface SavedGame {
  pgn: string;
  /** Of a game against Inlay: the person's side, and the level's name. */
  against?: { side: Side; level: string };
}

export interface SavedStudy {
  pgn: string;
  ply: number;
  bottom: Side;
  /** It was opened or changed, and so is no mere copy of the game being played. */
  isOwn: boolean;
  /** The person has played since, and so will want to see that game next. */
  isStale: boolean;
  line: { from: number; moves: string[] } | null;
  isInLine: boolean;
  review: Review | null;
}

interface Saved {
  tab: Tab;
  game: SavedGame;
  study: SavedStudy;
  recent: SavedGame[];
}

const RECENT_GAMES = 30;

/** What the browser wouldn't take. */
const unsaved = new Map<keyof Saved, string>();

export function recall<Key extends keyof Saved>(key: Key): Saved[Key] | null {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`inlay.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function keep<Key extends keyof Saved>(key: Key, value: Saved[Key]): void {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`inlay.${key}`, text);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) toast("This browser's storage is full or switched off, so a reload will lose your games. Export those that you want.");
    unsaved.set(key, text);
  }
}

export function recentGames(): SavedGame[] {
  return [recall("recent")].flat().filter((game): game is SavedGame => typeof game?.pgn === "string");
}

/** Puts a game that is leaving the board among the recent ones. */
export function shelve(game: SavedGame): void {
  const others = recentGames();
  const same = others.find(({ pgn }) => pgn === game.pgn);
  keep("recent", [{ ...same, ...game }, ...others.filter((one) => one !== same)].slice(0, RECENT_GAMES));
}
