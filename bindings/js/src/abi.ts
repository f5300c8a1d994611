// Calling inlay.h from JavaScript: memory, text, structs and errors.

import { type Callbacks, tabulate } from "./callbacks.js";
import * as c from "./declarations.js";
import { InlayError } from "./errors.js";

type Kind = "char" | "string" | "i32" | "u32" | "i64" | "u64";
type Field = readonly [kind: Kind, offset: number, length?: number];
type Layout = { bytes: number; fields: Record<string, Field> };
type Value<F extends Field> = F[0] extends "char" | "string" ? string : F["length"] extends 3 ? number[] : number;
/** A struct as an object. */
export type Struct<L extends Layout> = { [Name in keyof L["fields"]]: Value<L["fields"][Name]> };

const PAGE_BYTES = 65536;
const AMBIGUOUS_VARIANT = "the castling rights fit only Chess960: say chess960: true, or false to drop them";
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** One instance of the module. It has no allocator, so memory is handed out from its end. */
export class Abi {
  /** What the C callbacks do. Set one before the call that is given its pointer. */
  readonly callbacks = {} as Callbacks;
  readonly pointers: Record<keyof Callbacks, number>;
  #exports: WebAssembly.Exports;
  #memory: WebAssembly.Memory;
  #next: number;

  constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#next = this.#memory.buffer.byteLength;
    this.pointers = tabulate(exports.__indirect_function_table as WebAssembly.Table, this.callbacks);
  }

  /** Runs `work`, and takes back the room that it was given. */
  briefly<T>(work: () => T): T {
    const mark = this.#next;
    try {
      return work();
    } finally {
      this.#next = mark;
    }
  }

  /** A view of some memory, which lasts until that next grows. */
  bytes(address: number, length?: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address, length);
  }

  /** The address of so many zeros. */
  room(bytes: number): number {
    const address = this.#next;
    const end = address + Math.ceil(bytes / c.ALIGNMENT) * c.ALIGNMENT;
    const missing = end - this.#memory.buffer.byteLength;
    try {
      if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch (cause) {
      throw new InlayError(c.ERROR_MEMORY, `${bytes} bytes of memory can't be had`, { cause });
    }
    this.bytes(address, bytes).fill(0);
    this.#next = end;
    return address;
  }

  /** The address of a copy, followed by `spare` zeros. */
  copy(bytes: Uint8Array, spare = 0): number {
    const address = this.room(bytes.length + spare);
    this.bytes(address).set(bytes);
    return address;
  }

  /** A C string, or NULL for none. */
  text(text: string | undefined): number {
    if (text?.includes("\0")) throw new InlayError(c.ERROR_SYNTAX, "the text holds a NUL");
    return text === undefined ? 0 : this.copy(encoder.encode(text), 1);
  }

  /** An array of C strings. */
  texts(texts: string[]): number {
    return this.copy(new Uint8Array(Uint32Array.from(texts, (text) => this.text(text)).buffer));
  }

  /** A struct with its `size` and these numbers, and otherwise zeros. */
  struct<L extends Layout>(layout: L, numbers: { [Name in keyof L["fields"]]?: number } = {}): number {
    const address = this.room(layout.bytes);
    const view = new DataView(this.#memory.buffer, address);
    for (const [name, value = 0] of Object.entries({ ...numbers, size: layout.bytes })) {
      const [kind, offset] = layout.fields[name];
      if (kind.endsWith("64")) view.setBigInt64(offset, BigInt(value), true);
      else view.setUint32(offset, value, true);
    }
    return address;
  }

  read<L extends Layout>(layout: L, address: number): Struct<L> {
    const field = ([kind, offset, length]: Field) => {
      const at = address + offset;
      if (kind === "char") return this.readText(at, length);
      if (kind === "string") return this.readText(this.readNumber("u32", at));
      if (length === undefined) return this.readNumber(kind, at);
      return Array.from({ length }, (_, index) => this.readNumber(kind, at + (index * Number(kind.slice(1))) / 8));
    };
    return Object.fromEntries(Object.entries(layout.fields).map(([name, one]) => [name, field(one)])) as Struct<L>;
  }

  readNumber(kind: "i32" | "u32" | "i64" | "u64", address: number): number {
    const view = new DataView(this.#memory.buffer, address);
    const getters = { i32: "getInt32", u32: "getUint32", i64: "getBigInt64", u64: "getBigUint64" } as const;
    return Number(view[getters[kind]](0, true));
  }

  /** The text up to its NUL, or its `most` bytes. */
  readText(address: number, most?: number): string {
    const bytes = this.bytes(address, most);
    const end = bytes.indexOf(0);
    return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
  }

  /** Calls `inlay_<name>`, which can't fail. */
  plain<Name extends keyof c.Calls>(name: Name, ...parameters: c.Calls[Name]): number {
    return (this.#exports[`inlay_${name}`] as (...parameters: unknown[]) => number)(...parameters);
  }

  /** Calls `inlay_<name>`, whose last parameter is its error. It gives false for `END` and `STOPPED`. */
  call<Name extends keyof c.Calls>(name: Name, ...parameters: c.Calls[Name]): boolean {
    return this.briefly(() => {
      const error = this.room(c.Error.bytes);
      const status = this.plain(name, ...([...parameters, error] as unknown as c.Calls[Name]));
      // The library's own words name the way to choose in C.
      if (status === c.ERROR_AMBIGUOUS_VARIANT) throw new InlayError(status, AMBIGUOUS_VARIANT);
      if (status < 0) throw new InlayError(status, this.read(c.Error, error).message);
      return status === c.OK;
    });
  }

  /** The struct that `fill` writes. */
  answer<L extends Layout>(layout: L, fill: (struct: number) => unknown): Struct<L> {
    return this.briefly(() => {
      const struct = this.struct(layout);
      fill(struct);
      return this.read(layout, struct);
    });
  }

  /** The struct that `fill` writes, unless it gives false. */
  anyAnswer<L extends Layout>(layout: L, fill: (struct: number) => boolean): Struct<L> | null {
    let isThere = false;
    const found = this.answer(layout, (struct) => (isThere = fill(struct)));
    return isThere ? found : null;
  }

  /** The structs that `fill` writes for 0, 1 and so on, until it gives false. */
  answers<L extends Layout>(layout: L, fill: (index: number, struct: number) => boolean): Struct<L>[] {
    const all: Struct<L>[] = [];
    for (let next; (next = this.anyAnswer(layout, (struct) => fill(all.length, struct))); ) all.push(next);
    return all;
  }

  /** The text that `fill` writes. */
  answerText(capacity: number, fill: (text: number, capacity: number) => unknown): string {
    return this.briefly(() => {
      const text = this.room(capacity);
      fill(text, capacity);
      return this.readText(text);
    });
  }

  /** The unsigned number, of up to 64 bits, that `fill` writes. */
  answerNumber(fill: (number: number) => unknown): number {
    return this.briefly(() => {
      const number = this.room(8);
      fill(number);
      return this.readNumber("u64", number);
    });
  }
}
