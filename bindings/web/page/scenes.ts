// What the map can show: a tiling, a grid that is held whole, or a bare board.

import {
  type Cell,
  type Choices,
  type Facts,
  type Fields,
  type Judge,
  Paint,
  withBoard,
} from "./library";
import { imageOf, LEAST, type Pen } from "./pen";
import { words } from "./words";

/** From afar, a quadrant is split if it is wider than this, in CSS pixels. */
const LEAST_SPLIT = 56;

/** The most cells that one frame paints, unless each is two CSS pixels wide or more. */
const MAX_FINE_CELLS = 1 << 20;
/** About what the tiles' colours blend into. */
const BLEND = "#cfc9ad";

export interface Scene {
  size: Cell;
  /** The cell that is worth flying to. */
  target: Cell | null;
  draw(pen: Pen): void;
  /** Words for a picture that does not explain itself. */
  caption?(pen: Pen): string | null;
  /** What is at a cell, in words, and the cells to outline. */
  describe(cell: Cell): { text: string; cells: Cell[] };
}

/** With a `judge`, cells are labelled as in its answer. */
export function boardScene(fields: Fields, facts: Facts, judge: Judge | null): Scene | null {
  const { size, hole, refusal } = facts;
  if (!size) return null;
  if (refusal) {
    const reason = words().refusals[refusal.reason]?.(size) ?? "";
    const caption = refusal.field === "tiling" ? words().noTiling("") : reason;
    return bareScene(size, refusal.field === "hole" ? null : hole, caption);
  }
  return {
    size,
    target: hole,
    draw(pen) {
      if (showsCells(pen)) drawTiles(pen, fields, judge);
      else drawSplits(pen, fields);
      if (hole) pen.pin(hole, Paint.hole);
    },
    caption: (pen) => (showsCells(pen) ? null : words().zoomHint),
    describe(cell) {
      const tile = JSON.parse(withBoard(fields, (board) => board.tile_at(...cell)));
      if (!tile) return { text: words().holeAt(cell), cells: [cell] };
      return { text: words().tileAt(tile.id, tile.cells), cells: tile.cells };
    },
  };
}

function showsCells({ scale, ratio, top, left, bottom, right }: Pen): boolean {
  return scale >= 2 || (scale * ratio >= 1 && (bottom - top) * (right - left) <= MAX_FINE_CELLS);
}

function drawTiles(pen: Pen, fields: Fields, judge: Judge | null): void {
  const { top, left, right, edges } = pen;
  const place = (row: number, col: number) => (row - top) * (right - left) + (col - left);
  const paints = withBoard(fields, (board) => board.paints(edges));
  const paintAt = (row: number, col: number) => paints[place(row, col)] ?? 0;
  pen.image(imageOf(paints, right - left, pen.choices), [top, left]);
  pen.outlines(paintAt);
  if (pen.scale < LEAST.labels) return;
  const tileMark = judge?.tile_mark ?? "id";
  const marks = withBoard(fields, (board) => board.marks(tileMark, edges));
  const labelAt = (row: number, col: number) => {
    const mark = marks[place(row, col)];
    if (!mark) return "";
    return tileMark === "id" ? `${mark}` : (judge?.letters[Number(mark) - 1] ?? "");
  };
  pen.labels(labelAt, paintAt);
}

/** Cells smaller than a pixel would only make a moiré, so the first splits stand for them. */
function drawSplits(pen: Pen, fields: Fields): void {
  const entries = withBoard(fields, (board) => board.splits(pen.edges, LEAST_SPLIT / pen.scale));
  const quadrants: number[][] = [];
  const tiles: number[][] = [];
  for (let at = 0; at < entries.length; at += 4) {
    (entries[at + 2] ? quadrants : tiles).push([...entries.subarray(at, at + 4)]);
  }
  pen.paper(BLEND);
  // The small ones go first, and paler, so that the order of the splits can be seen.
  for (const [row = 0, col = 0, rows = 0, cols = 0] of quadrants.reverse()) {
    const depth = Math.log2((Math.max(rows, cols) * pen.scale) / LEAST_SPLIT);
    const colour = depth < 1 ? "#0002" : depth < 2 ? "#0005" : "#0009";
    pen.cut([row, col], [rows, cols], colour);
  }
  for (const [row = 0, col = 0, , missing = 0] of tiles) {
    // The middle of a square is an odd multiple of half its side.
    const halfSide = ((row & -row) >>> 0) * pen.scale;
    pen.emblem([row, col], missing, Math.min(26, 0.9 * halfSide ** 0.55));
  }
}

export interface Grid {
  size: Cell;
  paints: Uint8Array;
  labelOf(place: number): string;
}

export function gridScene(grid: Grid, target: Cell | null, choices: Choices): Scene {
  const [, cols] = grid.size;
  const image = imageOf(grid.paints, cols, choices);
  const paintAt = (row: number, col: number) => grid.paints[row * cols + col] ?? 0;
  const labelAt = (row: number, col: number) => grid.labelOf(row * cols + col);
  return {
    size: grid.size,
    target,
    draw(pen) {
      pen.image(image, [0, 0]);
      pen.outlines(paintAt);
      if (target) pen.pin(target, paintAt(...target) === Paint.hole ? Paint.hole : Paint.fault);
      pen.labels(labelAt, paintAt);
    },
    describe: (cell) => ({ text: words().labelAt(labelAt(...cell), cell), cells: [cell] }),
  };
}

/** For a board that is refused. */
function bareScene(size: Cell, hole: Cell | null, caption: string): Scene {
  const paintAt = (row: number, col: number) =>
    hole?.[0] === row && hole[1] === col ? Paint.hole : Paint.bare;
  return {
    size,
    target: hole,
    draw(pen) {
      pen.paper();
      if (hole) pen.image(imageOf(Uint8Array.of(Paint.hole), 1, pen.choices), hole);
      pen.outlines(paintAt);
      if (hole) pen.pin(hole, Paint.hole);
    },
    caption: () => caption,
    describe: (cell) => ({ text: words().labelAt("", cell), cells: [cell] }),
  };
}
