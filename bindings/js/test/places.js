import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = resolve(PACKAGE, "../..");
export const TARGET = process.env.CARGO_TARGET_DIR ?? `${ROOT}/target`;
