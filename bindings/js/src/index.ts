export { InlayError } from "./errors.js";
export { Game, type GameInput } from "./game.js";
export { Inlay } from "./inlay.js";
export type * from "./types.js";
