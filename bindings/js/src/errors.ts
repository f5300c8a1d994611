// Errors, and the checks of what callers pass.

import * as c from "./declarations.js";

/** Why a call was refused, which then changed nothing. */
export class InlayError extends Error {
  override name = "InlayError";
  /** An `INLAY_ERROR_` of inlay.h. */
  readonly status: number;

  constructor(status: number, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.status = status;
  }
}

/** @internal */
export function refuse(message: string): never {
  throw new InlayError(c.ERROR_INVALID_VALUE, message);
}

/** @internal */
export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** @internal Throws unless `value` is right for the argument called `name`. */
export type Check = (value: unknown, name: string) => void;

/** @internal WebAssembly would wrap or round any other number without a word. */
export function whole(least: number, most = Number.MAX_SAFE_INTEGER): Check {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  const fits = (value: unknown) => Number.isInteger(value) && least <= Number(value) && Number(value) <= most;
  return satisfying(fits, `a whole number ${range}`);
}

/** @internal */
export function satisfying(fits: (value: unknown) => boolean, wanted: string): Check {
  return (value, name) => void (fits(value) || refuse(`${name} must be ${wanted}`));
}

/** @internal */
export const isBytes = (value: unknown): value is ArrayBuffer | ArrayBufferView =>
  value instanceof ArrayBuffer || ArrayBuffer.isView(value);

/** @internal */
export const asBytes = (data: ArrayBuffer | ArrayBufferView): Uint8Array =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

/** @internal */
export const checks = {
  text: satisfying((value) => typeof value === "string", "a string"),
  flag: satisfying((value) => typeof value === "boolean", "true or false"),
  list: satisfying(Array.isArray, "an array"),
  bytes: satisfying(isBytes, "an ArrayBuffer or a Uint8Array"),
  callback: satisfying((value) => typeof value === "function", "a function"),
  signal: satisfying((value) => value instanceof AbortSignal, "an AbortSignal"),
  side: satisfying((value) => value === "white" || value === "black", '"white" or "black"'),
  time: satisfying((value) => Number.isFinite(value) && Number(value) >= 0, "a number of milliseconds"),
};

/** @internal Checks an object whose keys are all optional. A key that isn't known is most likely misspelt. */
export function shape(fields: Record<string, Check>): Check {
  return (value, name) => {
    const known = Object.keys(fields).join(", ");
    if (Object.prototype.toString.call(value) !== "[object Object]") refuse(`${name} must be an object with any of: ${known}`);
    for (const [key, field] of Object.entries(value as object)) {
      if (!Object.hasOwn(fields, key)) refuse(`there is no "${key}" in ${name}, only: ${known}`);
      if (field !== undefined) fields[key](field, key);
    }
  };
}
