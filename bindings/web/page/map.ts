// The canvas that is panned and zoomed, by mouse, by touch and by keys.

import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { find, showFailure } from "./elements";
import type { Cell, Choices } from "./library";
import { LEAST, Pen } from "./pen";
import type { Scene } from "./scenes";

/** The side of a cell, in CSS pixels, at the closest and where a flight lands. */
const [CLOSEST, LANDING] = [200, 84];
const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The row and column at the middle of the canvas, and the side of a cell. */
type Place = [row: number, col: number, scale: number];

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class BoardMap {
  /** Called with the cell that was clicked, tapped or entered. */
  onPick: (cell: Cell) => void = () => {};
  /** Called with the place as the address holds it. */
  onMove: (at: string) => void = () => {};

  private readonly canvas = find<HTMLCanvasElement>("map");
  private readonly readout = find("readout");
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().clickDistance(4);
  private scene: Scene | null = null;
  private pointed: { cell: Cell; cells: Cell[] } | null = null;
  private isFitted = true;
  private frame = 0;
  private flight = 0;

  constructor(private readonly choices: Choices) {
    const { canvas } = this;
    // Some of the board always stays at the middle, so that it cannot be lost.
    this.zoom.constrain(({ x, y, k }) => {
      const [rows, cols] = this.scene?.size ?? [0, 0];
      const [midX, midY] = [canvas.clientWidth / 2, canvas.clientHeight / 2];
      const corner = [clamp(x, midX - cols * k, midX), clamp(y, midY - rows * k, midY)] as const;
      return zoomIdentity.translate(...corner).scale(k);
    });
    // A notch of the wheel goes further on a board that has further to go.
    this.zoom.wheelDelta((event: WheelEvent) => {
      const pace = event.ctrlKey ? 10 : 1 + Math.log2(Math.max(...(this.scene?.size ?? [1]))) / 8;
      return -event.deltaY * (event.deltaMode ? 0.05 : 0.002) * pace;
    });
    this.zoom.on("zoom", ({ sourceEvent }) => {
      if (sourceEvent) cancelAnimationFrame(this.flight);
      const [row, col, scale] = this.place();
      const at = [row, col, canvas.clientWidth / scale].map((value) => +value.toFixed(2));
      this.isFitted &&= !sourceEvent;
      find("hint").hidden = !this.isFitted || !this.scene;
      this.onMove(this.isFitted ? "" : at.join());
      this.redraw();
    });
    select(canvas).call(this.zoom).on("dblclick.zoom", null);

    canvas.addEventListener("pointermove", (event) => this.point(this.cellUnder(event)));
    canvas.addEventListener("pointerleave", () => this.point(null));
    canvas.addEventListener("blur", () => this.point(null));
    canvas.addEventListener("click", (event) => this.pick(this.cellUnder(event)));
    canvas.addEventListener("keydown", (event) => this.press(event));
    find("zoom-in").addEventListener("click", () => this.zoomBy(2));
    find("zoom-out").addEventListener("click", () => this.zoomBy(0.5));
    find("fit").addEventListener("click", () => this.flyTo(this.whole(), true));
    find("target").addEventListener("click", () => this.visit(this.scene?.target));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  /** The map stays where it is, unless the size changes. */
  show(scene: Scene | null): void {
    const isNewSize = `${scene?.size}` !== `${this.scene?.size}`;
    this.scene = scene;
    find("zooms").hidden = !scene;
    find("target").hidden = !scene?.target;
    this.point(isNewSize ? null : (this.pointed?.cell ?? null));
    if (isNewSize) this.restore("");
  }

  restore(at: string): void {
    const [row = 0, col = 0, across = 0] = at.split(",").map(Number);
    cancelAnimationFrame(this.flight);
    this.isFitted = !across;
    this.goTo(across ? [row, col, this.canvas.clientWidth / across] : this.whole());
  }

  visit(cell?: Cell | null): void {
    if (cell) this.flyTo([cell[0] + 0.5, cell[1] + 0.5, Math.max(LANDING, this.whole()[2])], false);
  }

  private whole(): Place {
    const [rows, cols] = this.scene?.size ?? [1, 1];
    const { clientWidth: width, clientHeight: height } = this.canvas;
    // Narrow screens have the buttons below the board, and wide ones beside it.
    const [aside, below] = width < 600 ? [32, 88] : [128, 112];
    const scale = Math.min(Math.max(40, width - aside) / cols, Math.max(40, height - below) / rows);
    const fitted = Math.min(scale, CLOSEST);
    return [rows / 2 + (width < 600 ? 26 : 10) / fitted, cols / 2, fitted];
  }

  private place(): Place {
    const { x, y, k } = zoomTransform(this.canvas);
    return [(this.canvas.clientHeight / 2 - y) / k, (this.canvas.clientWidth / 2 - x) / k, k];
  }

  private goTo([row, col, wanted]: Place): void {
    const farthest = this.whole()[2] / 2;
    const scale = clamp(wanted, farthest, CLOSEST);
    const [rows, cols] = this.scene?.size ?? [0, 0];
    const x = this.canvas.clientWidth / 2 - clamp(col, 0, cols + 1) * scale;
    const y = this.canvas.clientHeight / 2 - clamp(row, 0, rows + 1) * scale;
    this.zoom.scaleExtent([farthest, CLOSEST]);
    this.zoom.transform(select(this.canvas), zoomIdentity.translate(x, y).scale(scale));
  }

  /** D3's own flight loses all precision between scales that differ by 2^32. */
  private flyTo(to: Place, isFitted: boolean): void {
    const [from, start] = [this.place(), performance.now()];
    const octaves = Math.log2(to[2] / from[2]);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = () => {
      const time = isStill ? 1 : (performance.now() - start) / (250 + 60 * Math.abs(octaves));
      this.isFitted = isFitted && time >= 1;
      if (time >= 1) return this.goTo(to);
      const done = (1 - Math.cos(Math.PI * time)) / 2;
      const scale = from[2] * 2 ** (octaves * done);
      // The closer end of the flight crosses the screen at an even pace.
      const [near, far, share] = octaves > 0 ? [to, from, 1 - done] : [from, to, done];
      const along = (axis: 0 | 1) =>
        near[axis] + ((far[axis] - near[axis]) * far[2] * share) / scale;
      this.goTo([along(0), along(1), scale]);
      this.flight = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.flight);
    advance();
  }

  private zoomBy(factor: number): void {
    const [row, col, scale] = this.place();
    cancelAnimationFrame(this.flight);
    this.isFitted = false;
    this.goTo([row, col, scale * factor]);
  }

  private resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    if (this.isFitted) this.restore("");
    this.draw();
  }

  private cellUnder(event: MouseEvent): Cell | null {
    const [col, row] = zoomTransform(this.canvas).invert(pointer(event, this.canvas));
    const [rows, cols] = this.scene?.size ?? [0, 0];
    const isOnBoard = row >= 0 && row < rows && col >= 0 && col < cols;
    return isOnBoard ? [Math.floor(row), Math.floor(col)] : null;
  }

  private pick(cell: Cell | null): void {
    this.point(cell);
    if (cell) this.onPick(cell);
  }

  private point(cell: Cell | null): void {
    const found = cell && this.scene?.describe(cell);
    this.pointed = found ? { cell, cells: found.cells } : null;
    if (this.readout.textContent !== (found?.text ?? "")) {
      this.readout.textContent = found?.text ?? "";
    }
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.moveCursor(arrow);
    else if (event.key === "Enter" || event.key === " ") this.pick(this.pointed?.cell ?? null);
    else if (event.key === "+" || event.key === "=") this.zoomBy(2);
    else if (event.key === "-") this.zoomBy(0.5);
    else if (event.key === "0") this.restore("");
    else return;
    event.preventDefault();
  }

  /** By a cell, or by a distance that can be seen. The map follows, unless it shows everything. */
  private moveCursor([down, across]: Cell): void {
    const [[midRow, midCol, scale], [rows, cols]] = [this.place(), this.scene?.size ?? [1, 1]];
    const [row, col] = this.pointed?.cell ?? [Math.floor(midRow), Math.floor(midCol)];
    const stride = scale < LEAST.outlines ? Math.round(32 / scale) : 1;
    const cell: Cell = [
      clamp(row + down * stride, 0, rows - 1),
      clamp(col + across * stride, 0, cols - 1),
    ];
    this.point(cell);
    if (!this.isFitted) this.goTo([cell[0] + 0.5, cell[1] + 0.5, scale]);
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  private draw(): void {
    const { canvas, scene, pointed } = this;
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, canvas.width, canvas.height);
    if (!context || !scene) return;
    const pen = new Pen(context, zoomTransform(canvas), scene.size, this.choices);
    if (pen.top >= pen.bottom || pen.left >= pen.right) return;
    try {
      pen.box([0, 0], scene.size, getComputedStyle(canvas).color, clamp(pen.scale / 10, 2, 5));
      scene.draw(pen);
    } catch (error) {
      showFailure(find("notice"), error);
    }
    if (!pointed) return;
    if (pen.scale >= LEAST.outlines) pen.highlightCells(pointed.cells);
    if (canvas.matches(":focus-visible")) pen.highlight(pointed.cell, [1, 1]);
  }
}
