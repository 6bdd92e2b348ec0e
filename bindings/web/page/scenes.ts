// What the map can show: a tiling, a grid that is held whole, or a bare board.

import { type Cell, type Choices, type Facts, type Fields, Paint, withBoard } from "./library";
import { imageOf, LEAST, type Pen } from "./pen";
import { words } from "./words";

/** From afar, a quadrant is split if it is wider than this, in CSS pixels. */
const LEAST_SPLIT = 56;

export interface Scene {
  size: Cell;
  /** The cell that is worth flying to. */
  target: Cell | null;
  draw(pen: Pen): void;
  /** What is at a cell, in words, and the cells to outline. */
  describe(cell: Cell): { text: string; cells: Cell[] };
}

export function boardScene(fields: Fields, facts: Facts): Scene | null {
  if (!facts.refusal) return tiledScene({ ...fields }, facts);
  const hole = facts.refusal.field === "hole" ? null : facts.hole;
  return facts.rows ? bareScene({ ...facts, hole }) : null;
}

function tiledScene(fields: Fields, { rows, cols, hole }: Facts): Scene {
  return {
    size: [rows, cols],
    target: hole,
    draw(pen) {
      if (pen.scale < LEAST.cells) drawSplits(pen, fields);
      else drawTiles(pen, fields);
      if (hole) pen.pin(hole, Paint.hole);
    },
    describe(cell) {
      const tile = JSON.parse(withBoard(fields, (board) => board.tile_at(...cell)));
      if (!tile) return { text: words().holeAt(cell), cells: [cell] };
      return { text: words().tileAt(tile.id, tile.cells), cells: tile.cells };
    },
  };
}

function drawTiles(pen: Pen, fields: Fields): void {
  const { top, left, right, edges } = pen;
  const place = (row: number, col: number) => (row - top) * (right - left) + (col - left);
  const paints = withBoard(fields, (board) => board.paints(edges));
  const paintAt = (row: number, col: number) => paints[place(row, col)] ?? 0;
  pen.image(imageOf(paints, right - left, pen.choices), [top, left]);
  pen.outlines(paintAt);
  if (pen.scale < LEAST.labels) return;
  const ids = withBoard(fields, (board) => board.ids(edges));
  pen.labels((row, col) => `${ids[place(row, col)] || ""}`, paintAt);
}

/** Cells smaller than a pixel would only make a moiré, so the first splits stand for them. */
function drawSplits(pen: Pen, fields: Fields): void {
  const entries = withBoard(fields, (board) => board.splits(pen.edges, LEAST_SPLIT / pen.scale));
  const [quadrants, tiles] = [[] as number[][], [] as number[][]];
  for (let at = 0; at < entries.length; at += 4) {
    (entries[at + 2] ? quadrants : tiles).push([...entries.subarray(at, at + 4)]);
  }
  pen.paper();
  // The small ones go first, and paler, so that the order of the splits can be seen.
  for (const [row = 0, col = 0, rows = 0, cols = 0] of quadrants.reverse()) {
    const depth = Math.log2((Math.max(rows, cols) * pen.scale) / LEAST_SPLIT);
    const colour = depth < 1 ? pen.choices.gridLine : depth < 2 ? "#aaa" : pen.choices.splitLine;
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

/** For a board that has no tiling. */
function bareScene({ rows, cols, hole }: Facts): Scene {
  const paintAt = (row: number, col: number) =>
    hole?.[0] === row && hole[1] === col ? Paint.hole : Paint.bare;
  return {
    size: [rows, cols],
    target: hole,
    draw(pen) {
      pen.paper();
      if (hole) pen.image(imageOf(Uint8Array.of(Paint.hole), 1, pen.choices), hole);
      pen.outlines(paintAt);
      if (hole) pen.pin(hole, Paint.hole);
    },
    describe: (cell) => ({ text: words().labelAt("", cell), cells: [cell] }),
  };
}
