// Calls into the WebAssembly module, and the shapes of what it returns.

import init, { __wbg_reset_state, Board, read_input } from "../generated/module.js";
import { type Cell, plainCell, plainNumbers, plainSize } from "./typing";

export type { Cell };

export const FIELD_NAMES = ["size", "hole", "variant", "numbering"] as const;

/** A board's fields, as they were typed. */
export type Fields = Record<(typeof FIELD_NAMES)[number], string>;

/** What `Dialect::to_json` gives. */
export interface Judge {
  name: string;
  source: string;
  fields: string[];
  base: number;
  cases: "one" | "counted" | "until-eof";
  shares_size: boolean;
  tile_line: "elbow" | "cells" | null;
  numbering: string;
  tile_mark: "id" | "colour" | "shape";
  letters: string[];
  hole_mark: string;
  may_say_no: boolean;
}

/** A board's input for a judge and the numbering of its answer, or why that judge has none. */
export interface Stated {
  input?: string;
  numbering?: string;
  refusal?: "board" | "variant" | "numbering";
}

export interface Choices {
  paints: string[];
  gridLine: string;
  splitLine: string;
  outline: string;
  numberings: string[];
  dialects: Judge[];
}

/** Places in `Choices.paints`. */
export const Paint = { hole: 0, centreTile: 3, fault: 9, bare: 10 } as const;

export interface Facts {
  size: Cell | null;
  hole: Cell | null;
  tiles: string;
  refusal: { field: keyof Fields | "tiling"; reason: string } | null;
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
  /** The work done so far, however it is shared. */
  pops: number;
  laid: number[];
  stacks: Stack[];
  /** Whether the centre tile is still to be laid, after the quadrants that have a stack each. */
  isCentreWaiting: boolean;
}

export interface Stack {
  inHand: Tile | Quadrant | null;
  pending: (Tile | Quadrant)[];
}

export interface Fault {
  kind: string;
  label: string | null;
  cells: Cell[];
  line: number | null;
}

/** What `Verdict::to_json` gives, and a little more. */
export interface Report {
  k: number | null;
  size: Cell | null;
  hole: Cell | null;
  fault: Fault | null;
  passed_over?: [first: number, last: number][];
  passed_over_in_part?: number[];
  earlier_boards?: number;
  remedy: { changes: { name: string; value: string }[]; passes: boolean } | null;
  drawn: Cell | null;
  isTooLargeToDraw: boolean;
}

/** For an answer that gets no verdict. */
export interface Refused {
  refusal: "limit" | "unreadable";
}

export function isRefused(report: Report | Refused): report is Refused {
  return "refusal" in report;
}

export interface Numbering {
  name: string;
  quadrants: string;
  first: number;
}

/** One of two answers that are compared. Its label is that of the cell where they differ. */
export interface Side {
  size: Cell;
  hole: Cell | null;
  label: string | null;
  numbering: Numbering | null;
}

/** Of each pair, the person's own answer comes first. */
export interface Difference {
  aspect: string;
  /** Of outputs with several cases, the one that differs, from 1. */
  case?: number;
  cell?: Cell | null;
  sides?: [Side, Side];
  line?: number;
  texts?: [string | null, string | null];
}

/** The message of the error for a file that the browser cannot read. */
export const UNREADABLE = "unreadable";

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

/** No board outlives a call, so none is left dangling by a trap. */
export function withBoard<T>(fields: Fields, use: (board: Board) => T): T {
  const { size, hole, variant, numbering } = fields;
  return guarded(() => {
    const board = new Board(
      plainSize(size),
      plainCell(hole),
      plainNumbers(variant) || "0",
      numbering,
    );
    const result = use(board);
    board.free();
    return result;
  });
}

export function factsOf(fields: Fields): Facts {
  return JSON.parse(withBoard(fields, (board) => board.facts()));
}

export function judgeOf(choices: Choices, dialect: string): Judge | null {
  return choices.dialects.find(({ name }) => name === dialect) ?? null;
}

export function forJudge(fields: Fields, dialect: string): Stated {
  return JSON.parse(withBoard(fields, (board) => board.for_judge(dialect)));
}

export function readInput(
  dialect: string,
  input: string,
): { size: Cell; hole: Cell | null } | { slip: string } {
  return JSON.parse(guarded(() => read_input(dialect, input)));
}
