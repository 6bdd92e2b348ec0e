// The canvas that shows a scene, and the cell that is pointed at by mouse, by touch or by keys.

import { pointer } from "d3-selection";
import { Camera, clamp } from "./camera";
import { failureOf, find } from "./elements";
import type { Cell, Choices } from "./library";
import { LEAST, Pen } from "./pen";
import type { Scene } from "./scenes";
import { words } from "./words";

const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Whoever shows a scene keeps its place. */
export interface Owner {
  at: string;
  onMove(at: string): void;
  /** Called with the cell that is to be the hole, if there is one to move. */
  onPick?(cell: Cell): void;
  /** The last pick was the first half of a double-click, which only zooms. */
  onUnpick?(): void;
}

export class BoardMap {
  private readonly canvas = find<HTMLCanvasElement>("map");
  private readonly camera: Camera;
  private scene: Scene | null = null;
  private owner: Owner | null = null;
  /** A cell that was tapped or gone to `stays` when no pointer is over it. */
  private pointed: { cell: Cell; cells: Cell[]; stays: boolean } | null = null;
  /** The last cell that was tapped or gone to, which the button would make the hole. */
  private offered: Cell | null = null;
  private frame = 0;

  constructor(private readonly choices: Choices) {
    const { canvas } = this;
    this.camera = new Camera(canvas, (isNewPlace) => {
      if (isNewPlace && this.scene) this.owner?.onMove(this.camera.at);
      this.redraw();
    });
    this.listenToPointers();
    canvas.addEventListener("keydown", (event) => this.press(event));
    find("zoom-in").addEventListener("click", () => this.camera.zoomBy(2));
    find("zoom-out").addEventListener("click", () => this.camera.zoomBy(0.5));
    find("fit").addEventListener("click", () => this.camera.showAll());
    find("target").addEventListener("click", () => this.visit(this.scene?.target));
    find("put-hole").addEventListener("click", () => this.pick(this.offered));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get size(): Cell | null {
    return this.scene?.size ?? null;
  }

  show(scene: Scene | null, owner: Owner): void {
    const isNewSize = `${scene?.size}` !== `${this.scene?.size}`;
    if (isNewSize || `${scene?.target}` !== `${this.scene?.target}`) {
      this.offered = null;
      if (this.pointed) this.pointed.stays = false;
    }
    this.scene = scene;
    this.owner = owner;
    find("zooms").hidden = !scene;
    find("target").hidden = !scene?.target;
    this.point(isNewSize ? null : (this.pointed?.cell ?? null), this.pointed?.stays);
    if (scene && (isNewSize || owner.at !== this.camera.at))
      this.camera.restore(owner.at, scene.size);
  }

  visit(cell?: Cell | null): void {
    if (!cell) return;
    this.point(cell, true);
    this.camera.visit(cell);
  }

  private listenToPointers(): void {
    const { canvas } = this;
    let isTouch = false;
    /** Leaving a field may change the board between the press and the click. */
    let sizeAtPress = "";
    let hasPicked = false;
    const leave = () => this.pointed?.stays || this.point(null);
    canvas.addEventListener("pointerdown", ({ pointerType }) => {
      isTouch = pointerType !== "mouse";
      sizeAtPress = `${this.size}`;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.point(this.cellUnder(event));
    });
    canvas.addEventListener("pointerleave", leave);
    canvas.addEventListener("blur", leave);
    canvas.addEventListener("click", (event) => {
      const cell = this.cellUnder(event);
      // A finger cannot hover, so a tap only reads. A button then offers to move the hole.
      this.point(cell, isTouch);
      if (event.detail === 2 && hasPicked) this.owner?.onUnpick?.();
      hasPicked = !isTouch && !!cell && event.detail < 2 && sizeAtPress === `${this.size}`;
      if (hasPicked) this.pick(cell);
    });
  }

  private resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.camera.restore(this.camera.at);
    this.draw();
  }

  private cellUnder(event: MouseEvent): Cell | null {
    const [col, row] = this.camera.transform.invert(pointer(event, this.canvas));
    const [rows, cols] = this.size ?? [0, 0];
    const isOnBoard = row >= 0 && row < rows && col >= 0 && col < cols;
    return isOnBoard ? [Math.floor(row), Math.floor(col)] : null;
  }

  private pick(cell: Cell | null): void {
    if (!cell) return;
    this.owner?.onPick?.(cell);
    this.offered = null;
    this.point(cell);
  }

  private point(cell: Cell | null, stays = false): void {
    const found = cell && this.scene?.describe(cell);
    this.pointed = found ? { cell, cells: found.cells, stays } : null;
    const text = found?.text ?? "";
    if (find("readout").textContent !== text) find("readout").textContent = text;
    if (stays) this.offered = cell;
    const { offered } = this;
    const isMovable = !!this.owner?.onPick && `${offered}` !== `${this.scene?.target}`;
    const offer = offered && isMovable ? words().putHole(offered) : "";
    find("put-hole").hidden = !offer;
    if (find("put-hole").textContent !== offer) find("put-hole").textContent = offer;
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.moveCursor(arrow);
    else if (event.key === "Enter" || event.key === " ") this.pick(this.pointed?.cell ?? null);
    else if (event.key === "+" || event.key === "=") this.camera.zoomBy(2);
    else if (event.key === "-") this.camera.zoomBy(0.5);
    else if (event.key === "0") this.camera.showAll();
    else return;
    event.preventDefault();
  }

  /** By a cell, or by a distance that can be seen. The map follows, unless it shows everything. */
  private moveCursor([down, across]: Cell): void {
    const [midRow, midCol, scale] = this.camera.place;
    const [rows, cols] = this.size ?? [1, 1];
    const [row, col] = this.pointed?.cell ?? [Math.floor(midRow), Math.floor(midCol)];
    const stride = scale < LEAST.outlines ? Math.round(32 / scale) : 1;
    const cell: Cell = [
      clamp(row + down * stride, 0, rows - 1),
      clamp(col + across * stride, 0, cols - 1),
    ];
    this.point(cell);
    if (this.camera.at) this.camera.moveTo([cell[0] + 0.5, cell[1] + 0.5, scale]);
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
    find("hint").textContent = "";
    if (!context || !scene) return;
    const pen = new Pen(context, this.camera.transform, scene.size, this.choices, devicePixelRatio);
    if (pen.top >= pen.bottom || pen.left >= pen.right) return;
    try {
      pen.box([0, 0], scene.size, getComputedStyle(canvas).color, clamp(pen.scale / 10, 2, 5));
      scene.draw(pen);
    } catch (error) {
      find("notice").replaceChildren(failureOf(error));
    }
    find("hint").textContent = scene.caption?.(pen) ?? this.hint();
    if (!pointed) return;
    if (pen.scale >= LEAST.outlines) pen.highlightCells(pointed.cells);
    if (canvas.matches(":focus-visible")) pen.highlight(pointed.cell, [1, 1]);
  }

  private hint(): string {
    if (this.camera.at || !this.owner?.onPick) return "";
    return matchMedia("(hover: none)").matches ? words().tapHint : words().clickHint;
  }
}
