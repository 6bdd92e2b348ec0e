// Drawing on the map's canvas, in rows and columns. Every line falls on whole pixels of the screen.

import { type Cell, type Choices, Paint } from "./library";

const ACCENT = "#1456c8";
/** The least side of a cell, in CSS pixels, at which each thing is drawn. */
export const LEAST = { outlines: 9, labels: 12 };
/** The smallest font that can be read, in CSS pixels, on a plain screen and on a dense one. */
const LEAST_FONT = { plain: 8, dense: 6.5 };
/** A digit's width, for a font of size 1. */
const DIGIT = 0.6;
/** The share of a cell's width that its label may take. */
const LABEL_WIDTH = 0.86;
/** An ID has up to 19 digits. Anything longer is cut short. */
const LONGEST_LABEL = 20;

/** Where the board's corner is, and the side of a cell, in CSS pixels. */
export interface Transform {
  x: number;
  y: number;
  k: number;
}

/** One pixel for each cell, which the browser then enlarges. */
export function imageOf(paints: Uint8Array, cols: number, choices: Choices): OffscreenCanvas {
  const channels = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const bytes = Uint8Array.from(choices.paints.flatMap((hex) => [...channels(hex), 255]));
  const colours = new Uint32Array(bytes.buffer);
  const image = new ImageData(cols, paints.length / cols);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < paints.length; cell++) pixels[cell] = colours[paints[cell] ?? 0] ?? 0;
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export class Pen {
  /** The cells in sight: from `top` and `left` up to, but not including, `bottom` and `right`. */
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  /** The side of a cell in CSS pixels. */
  readonly scale: number;

  constructor(
    private readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
    private readonly camera: Transform,
    private readonly size: Cell,
    readonly choices: Choices,
    /** The canvas's pixels for each CSS pixel. */
    readonly ratio: number,
  ) {
    const { x, y, k } = camera;
    const { width, height } = context.canvas;
    this.scale = k;
    this.top = Math.max(0, Math.floor(-y / k));
    this.left = Math.max(0, Math.floor(-x / k));
    this.bottom = Math.min(size[0], Math.ceil((height / this.ratio - y) / k));
    this.right = Math.min(size[1], Math.ceil((width / this.ratio - x) / k));
  }

  get edges(): Float64Array {
    return Float64Array.of(this.top, this.left, this.bottom, this.right);
  }

  /** A canvas works in 32-bit floats, so far places are brought to just outside it. */
  private x(col: number): number {
    const exact = (this.camera.x + col * this.scale) * this.ratio;
    return Math.round(Math.max(-500, Math.min(exact, this.context.canvas.width + 500)));
  }

  private y(row: number): number {
    const exact = (this.camera.y + row * this.scale) * this.ratio;
    return Math.round(Math.max(-500, Math.min(exact, this.context.canvas.height + 500)));
  }

  private pixels(cssPixels: number): number {
    return Math.max(1, Math.round(cssPixels * this.ratio));
  }

  /** The whole board in one colour. */
  paper(colour = this.choices.paints[Paint.bare] ?? ""): void {
    const [x, y] = [this.x(0), this.y(0)];
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, this.x(this.size[1]) - x, this.y(this.size[0]) - y);
  }

  /** The cells in sight, from an image whose first pixel is the cell `origin`. */
  image(image: OffscreenCanvas, origin: Cell): void {
    const { top, left, bottom, right, camera, ratio } = this;
    const [rows, cols, side] = [bottom - top, right - left, this.scale * ratio];
    const [x, y] = [camera.x * ratio + left * side, camera.y * ratio + top * side];
    const [fromX, fromY] = [left - origin[1], top - origin[0]];
    this.context.imageSmoothingEnabled = side < 1;
    this.context.imageSmoothingQuality = "high";
    this.context.drawImage(image, fromX, fromY, cols, rows, x, y, cols * side, rows * side);
  }

  /** Lines between cells of different paints, and a faint grid between bare ones. */
  outlines(paintAt: (row: number, col: number) => number): void {
    if (this.scale < LEAST.outlines) return;
    const isBare = (row: number, col: number) => paintAt(row, col) === Paint.bare;
    this.lines(this.choices.gridLine, this.pixels(0.75), isBare, isBare);
    this.lines(
      this.choices.outline,
      this.pixels(Math.min(2.5, this.scale / 24)),
      (row, col) => paintAt(row, col) !== paintAt(row - 1, col),
      (row, col) => paintAt(row, col) !== paintAt(row, col - 1),
    );
  }

  /** Lines between bare cells that are in different parts of the board. */
  partLines(partAt: (row: number, col: number) => number | null): void {
    const differ = (one: number | null, other: number | null) =>
      one !== null && other !== null && one !== other;
    this.lines(
      this.choices.splitLine,
      this.pixels(Math.min(1.5, this.scale / 8)),
      (row, col) => differ(partAt(row, col), partAt(row - 1, col)),
      (row, col) => differ(partAt(row, col), partAt(row, col - 1)),
    );
  }

  /** Neighbouring pieces of a line are drawn as one. */
  private lines(
    colour: string,
    width: number,
    isAbove: (row: number, col: number) => boolean,
    isLeftOf: (row: number, col: number) => boolean,
  ): void {
    const { top, left, bottom, right, context } = this;
    const half = width >> 1;
    context.fillStyle = colour;
    for (let row = top + 1; row < bottom; row++) {
      const y = this.y(row) - half;
      for (let col = left; col < right; col++) {
        const start = col;
        while (col < right && isAbove(row, col)) col++;
        const x = this.x(start);
        if (col > start) context.fillRect(x - half, y, this.x(col) - x + width, width);
      }
    }
    for (let col = left + 1; col < right; col++) {
      const x = this.x(col) - half;
      for (let row = top; row < bottom; row++) {
        const start = row;
        while (row < bottom && isLeftOf(row, col)) row++;
        const y = this.y(start);
        if (row > start) context.fillRect(x, y - half, width, this.y(row) - y + width);
      }
    }
  }

  /** All in one size, which fits the longest in sight on up to three lines. */
  labels(
    wholeLabelAt: (row: number, col: number) => string,
    paintAt: (row: number, col: number) => number,
  ): void {
    if (this.scale < LEAST.labels) return;
    const labelAt = (row: number, col: number) => {
      const label = wholeLabelAt(row, col);
      return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
    };
    let longest = 1;
    for (let row = this.top; row < this.bottom; row++) {
      for (let col = this.left; col < this.right; col++) {
        longest = Math.max(longest, labelAt(row, col).length);
      }
    }
    const lines = longest <= 6 ? 1 : longest <= 10 ? 2 : 3;
    const perLine = Math.ceil(longest / lines);
    // Small cells give more of their height to the label than large ones need to.
    const height = Math.max(0.4, Math.min(0.56, 11 / this.scale));
    const cssFont = this.scale * Math.min(height, 0.72 / lines, LABEL_WIDTH / DIGIT / perLine);
    if (cssFont < (this.ratio < 2 ? LEAST_FONT.plain : LEAST_FONT.dense)) return;
    const { context } = this;
    const font = this.pixels(cssFont);
    // Letters may be wider than digits, and are then squeezed.
    const mostWidth = LABEL_WIDTH * this.scale * this.ratio;
    context.font = `500 ${font}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
    let wasDark: boolean | null = null;
    for (let row = this.top; row < this.bottom; row++) {
      for (let col = this.left; col < this.right; col++) {
        const [label, paint] = [labelAt(row, col), paintAt(row, col)];
        const isDark = paint === Paint.hole || paint === Paint.fault;
        if (isDark !== wasDark) context.fillStyle = isDark ? "#fff" : "#1c1c1c";
        wasDark = isDark;
        const count = Math.ceil(label.length / perLine);
        for (let line = 0; line < count; line++) {
          const y = this.y(row + 0.5) + Math.round(font * (0.36 + 1.1 * (line - (count - 1) / 2)));
          context.fillText(
            label.slice(line * perLine, (line + 1) * perLine),
            this.x(col + 0.5),
            y,
            mostWidth,
          );
        }
      }
    }
  }

  /** The edge of some cells. */
  box([row, col]: Cell, [rows, cols]: Cell, colour: string, cssWidth: number): void {
    const width = this.pixels(cssWidth);
    const [x, y, shift] = [this.x(col), this.y(row), (width % 2) / 2];
    this.context.lineWidth = width;
    this.context.strokeStyle = colour;
    this.context.strokeRect(x + shift, y + shift, this.x(col + cols) - x, this.y(row + rows) - y);
  }

  /** Stands out on any colour. */
  highlight(origin: Cell, size: Cell): void {
    this.box(origin, size, "#fff", 7);
    this.box(origin, size, ACCENT, 4);
  }

  /** The edge of a tile, or of any few cells. */
  highlightCells(cells: Cell[]): void {
    const has = (row: number, col: number) => cells.some(([r, c]) => r === row && c === col);
    const path = new Path2D();
    for (const [row, col] of cells) {
      const [x, y, right, bottom] = [this.x(col), this.y(row), this.x(col + 1), this.y(row + 1)];
      if (!has(row - 1, col)) path.addPath(new Path2D(`M${x} ${y}H${right}`));
      if (!has(row + 1, col)) path.addPath(new Path2D(`M${x} ${bottom}H${right}`));
      if (!has(row, col - 1)) path.addPath(new Path2D(`M${x} ${y}V${bottom}`));
      if (!has(row, col + 1)) path.addPath(new Path2D(`M${right} ${y}V${bottom}`));
    }
    const width = Math.min(4, this.scale / 4);
    this.context.lineCap = "square";
    this.stroke(path, "#fff", width * 1.75);
    this.stroke(path, ACCENT, width);
  }

  private stroke(path: Path2D, colour: string, cssWidth: number): void {
    this.context.lineWidth = this.pixels(cssWidth);
    this.context.strokeStyle = colour;
    this.context.stroke(path);
  }

  /** A ring around a cell that is too small to be found by eye. */
  pin([row, col]: Cell, paint: number): void {
    if (this.scale >= LEAST.outlines) return;
    const path = new Path2D();
    path.arc(this.x(col + 0.5), this.y(row + 0.5), this.pixels(11), 0, 2 * Math.PI);
    this.stroke(path, "#fff", 7);
    this.stroke(path, this.choices.paints[paint] ?? "", 3.5);
  }

  /** A tile far larger than life, about the top left corner of `cell`. */
  emblem([row, col]: Cell, missingCorner: number, cssSide: number): void {
    const [side, x, y] = [this.pixels(cssSide), this.x(col), this.y(row)];
    this.context.fillStyle = this.choices.paints[Paint.centreTile] ?? "";
    for (let corner = 0; corner < 4; corner++) {
      if (corner === missingCorner) continue;
      this.context.fillRect(corner & 1 ? x : x - side, corner & 2 ? y : y - side, side, side);
    }
  }

  /** The two lines along the top and the left of a quadrant. */
  cut([row, col]: Cell, [rows, cols]: Cell, colour: string): void {
    const [x, y, width] = [this.x(col), this.y(row), this.pixels(0.75)];
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, this.x(col + cols) - x, width);
    this.context.fillRect(x, y, width, this.y(row + rows) - y);
  }
}
