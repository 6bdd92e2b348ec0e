// Calls into the WebAssembly module, and the shapes of what it returns.

import init, { __wbg_reset_state, Board } from "../generated/module.js";

export type Cell = [row: number, col: number];

/** A board's fields, as they were typed. */
export interface Fields {
  size: string;
  hole: string;
  variant: string;
  numbering: string;
}

export interface Choices {
  paints: string[];
  gridLine: string;
  splitLine: string;
  outline: string;
  numberings: string[];
  dialects: { name: string; summary: string }[];
}

/** Places in `Choices.paints`. */
export const Paint = { hole: 0, centreTile: 3, fault: 9, bare: 10 } as const;

export interface Facts {
  rows: number;
  cols: number;
  hole: Cell | null;
  tiles: string;
  refusal: { field: keyof Fields | "tiling"; message: string; needsNoHole: boolean } | null;
}

export interface Tile {
  id: string;
  cells: Cell[];
  paint: number;
}

export interface Quadrant {
  ids: [first: number, last: number];
  origin: Cell;
  size: Cell;
  taken: Cell | null;
}

export interface Moment {
  steps: number;
  laid: number[];
  stacks: { inHand: Tile | Quadrant | null; pending: (Tile | Quadrant)[] }[];
}

export interface Report {
  valid: boolean;
  text: string;
  hole: Cell | null;
  fault: { kind: string; cells: Cell[] } | null;
  remedy: { name: string; flag: string }[];
  drawn: Cell | null;
  undrawn: string | null;
}

export interface Difference {
  aspect: string;
  cell: Cell | null;
  text: string;
}

/** The module stopped on a bug or for want of memory, and has been started again. */
export class Trap extends Error {}

export async function start(module: Uint8Array<ArrayBuffer>): Promise<void> {
  await init({ module_or_path: module });
}

export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    __wbg_reset_state();
    throw new Trap(error.message);
  }
}

/** Full-width digits as plain ones, and 2^k as its value. */
export function plain(typed: string): string {
  const text = typed.normalize("NFKC").trim();
  return text.replace(/\b2\^(\d\d?)\b/g, (_, k) => `${2n ** BigInt(k)}`);
}

/** No board outlives a call, so none is left dangling by a trap. */
export function withBoard<T>(fields: Fields, use: (board: Board) => T): T {
  const { size, hole, variant, numbering } = fields;
  return guarded(() => {
    const board = new Board(plain(size), plain(hole), plain(variant) || "0", numbering);
    const result = use(board);
    board.free();
    return result;
  });
}

export function factsOf(fields: Fields): Facts {
  return JSON.parse(withBoard(fields, (board) => board.facts()));
}
