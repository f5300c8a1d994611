// Calling inlay.h from JavaScript: memory, text, structs and errors.

import * as c from "./declarations.js";

/** Why the engine refused a call, which then changed nothing. */
export class InlayError extends Error {
  name = "InlayError";

  /**
   * @param {number} status An `INLAY_ERROR_` of inlay.h.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PAGE_BYTES = 65536;

/** One instance of the module. It has no allocator, so memory is handed out from its end. */
export class Abi {
  #exports;
  #memory;
  #next;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = instance.exports;
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.#next = this.#memory.buffer.byteLength;
  }

  /** A view of the memory, which lasts until it next grows. */
  get view() {
    return new DataView(this.#memory.buffer);
  }

  /**
   * Runs `work`, and takes back the room that it was given.
   * @template T
   * @param {() => T} work
   */
  briefly(work) {
    const mark = this.#next;
    try {
      return work();
    } finally {
      this.#next = mark;
    }
  }

  /**
   * The address of so many zeros.
   * @param {number} bytes
   */
  room(bytes) {
    const address = this.#next;
    const end = address + Math.ceil(bytes / c.ALIGNMENT) * c.ALIGNMENT;
    const missing = end - this.#memory.buffer.byteLength;
    try {
      if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch {
      throw new InlayError(c.ERROR_MEMORY, `${bytes} bytes of memory can't be had`);
    }
    new Uint8Array(this.#memory.buffer, address, bytes).fill(0);
    this.#next = end;
    return address;
  }

  /**
   * A zeroed struct that begins with its size.
   * @param {{bytes: number}} layout
   */
  struct({ bytes }) {
    const address = this.room(bytes);
    this.view.setUint32(address, bytes, true);
    return address;
  }

  /**
   * A C string, or NULL for none.
   * @param {string | undefined} text
   */
  text(text) {
    if (text === undefined) return 0;
    if (text.includes("\0")) throw new InlayError(c.ERROR_SYNTAX, "the text holds a NUL");
    const bytes = new TextEncoder().encode(text);
    const address = this.room(bytes.length + 1);
    new Uint8Array(this.#memory.buffer).set(bytes, address);
    return address;
  }

  /**
   * @param {number} address
   * @param {number} [length] Without it, the text ends at its NUL.
   */
  readText(address, length) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, length ?? bytes.indexOf(0)));
  }

  /** @param {number} address */
  readWords(address) {
    return this.readText(address).split(" ").filter(Boolean);
  }

  /** @param {number} address */
  read32(address) {
    return this.view.getInt32(address, true);
  }

  /** @param {number} address */
  read64(address) {
    return Number(this.view.getBigUint64(address, true));
  }

  /**
   * Calls `inlay_<name>`, whose last parameter is its error.
   * @template {keyof c.Calls} Name
   * @param {Name} name
   * @param {c.Calls[Name]} parameters
   */
  call(name, ...parameters) {
    this.briefly(() => {
      const error = this.room(c.Error.bytes);
      const exported = /** @type {Function} */ (this.#exports[`inlay_${name}`]);
      const status = exported(...parameters, error);
      if (status !== 0) throw new InlayError(status, this.readText(error + c.Error.message));
    });
  }
}
