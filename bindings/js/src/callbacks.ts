// C's pointers to functions. In WebAssembly those are places in a table, which holds only
// WebAssembly's own functions, so JavaScript's pass through a module that imports and exports them.

export interface Callbacks {
  now(context: number): bigint;
  poll(context: number): number;
  /** Gets a line of a search, or an event of a PGN file. */
  listen(context: number, struct: number): void;
  /** Gets a first move's share of a perft. */
  visit(context: number, uci: number, leaves: bigint): void;
}

const [I32, I64, FUNCTION_TYPE, FUNCTION] = [0x7f, 0x7e, 0x60, 0];
const [TYPE_SECTION, IMPORT_SECTION, EXPORT_SECTION] = [1, 2, 7];
const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

const SIGNATURES: Record<keyof Callbacks, [parameters: number[], results: number[]]> = {
  now: [[I32], [I64]],
  poll: [[I32], [I32]],
  listen: [[I32, I32], []],
  visit: [[I32, I32, I64], []],
};
const NAMES = Object.keys(SIGNATURES) as (keyof Callbacks)[];

function relay(): WebAssembly.Module {
  // Every length is below 128, and so takes one byte.
  const vector = (items: (number | number[])[]) => [items.length, ...items.flat()];
  const spelt = (name: string) => vector([...new TextEncoder().encode(name)]);
  const section = (id: number, entry: (name: keyof Callbacks, index: number) => number[]) =>
    [id, ...vector(vector(NAMES.map(entry)))];
  const sections = [
    section(TYPE_SECTION, (name) => [FUNCTION_TYPE, ...SIGNATURES[name].flatMap(vector)]),
    section(IMPORT_SECTION, (name, index) => [...spelt("js"), ...spelt(name), FUNCTION, index]),
    section(EXPORT_SECTION, (name, index) => [...spelt(name), FUNCTION, index]),
  ];
  return new WebAssembly.Module(Uint8Array.from([PREAMBLE, ...sections].flat()));
}

/** Gives a pointer for each callback, through which C reaches whatever `callbacks` then holds. */
export function tabulate(table: WebAssembly.Table, callbacks: Callbacks): Record<keyof Callbacks, number> {
  const byName = <T>(make: (name: keyof Callbacks) => T) =>
    Object.fromEntries(NAMES.map((name) => [name, make(name)])) as Record<keyof Callbacks, T>;
  const js = byName((name) => (context: number, second: number, third: bigint) => callbacks[name](context, second, third));
  const { exports } = new WebAssembly.Instance(relay(), { js });
  return byName((name) => {
    const pointer = table.grow(1);
    table.set(pointer, exports[name]);
    return pointer;
  });
}
