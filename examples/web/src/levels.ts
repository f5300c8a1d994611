// The opponents.

export interface Level {
  name: string;
  /** Full strength has none. */
  rating?: number;
}

export const LEVELS: Level[] = [
  { name: "Beginner", rating: 600 },
  { name: "Casual", rating: 900 },
  { name: "Improver", rating: 1200 },
  { name: "Club player", rating: 1500 },
  { name: "Strong club", rating: 1800 },
  { name: "Expert", rating: 2100 },
  { name: "Master", rating: 2400 },
  { name: "Full strength" },
];

export const levelNamed = (name: string): Level => LEVELS.find((level) => level.name === name) ?? LEVELS[0];
