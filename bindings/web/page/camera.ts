// Which part of a board the map shows, and how it gets to another.

import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Cell } from "./library";

/** The side of a cell, in CSS pixels, at the closest and where a flight lands. */
const CLOSEST = 200;
const LANDING = 84;

/** The row and column at the middle of the canvas, and the side of a cell. */
type Place = [row: number, col: number, scale: number];

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class Camera {
  /** The place as the address holds it, which is empty while the whole board is shown. */
  at = "";
  private size: Cell = [1, 1];
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().clickDistance(4);
  private flight = 0;

  /** `onMove` is called when the picture moves, and told whether the person moved it. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onMove: (isNewPlace: boolean) => void,
  ) {
    // Some of the board always stays at the middle, so that it cannot be lost.
    this.zoom.constrain(({ x, y, k }) => {
      const [rows, cols] = this.size;
      const midX = canvas.clientWidth / 2;
      const midY = canvas.clientHeight / 2;
      const corner = [clamp(x, midX - cols * k, midX), clamp(y, midY - rows * k, midY)] as const;
      return zoomIdentity.translate(...corner).scale(k);
    });
    // A notch of the wheel goes further on a board that has further to go.
    this.zoom.wheelDelta((event: WheelEvent) => {
      const pace = event.ctrlKey ? 10 : 1 + Math.log2(Math.max(...this.size)) / 8;
      return -event.deltaY * (event.deltaMode ? 0.05 : 0.002) * pace;
    });
    this.zoom.on("zoom", ({ sourceEvent }) => {
      if (!sourceEvent) return;
      cancelAnimationFrame(this.flight);
      this.report();
    });
    // D3 calls this for a double tap too.
    const zoomIn = (event: MouseEvent | TouchEvent) => {
      const point = "changedTouches" in event ? event.changedTouches[0] : event;
      if (!point) return;
      const { left, top } = canvas.getBoundingClientRect();
      this.zoom.scaleBy(select(canvas), 2, [point.clientX - left, point.clientY - top]);
      this.report();
    };
    select(canvas).call(this.zoom).on("dblclick.zoom", zoomIn);
  }

  get transform() {
    return zoomTransform(this.canvas);
  }

  get place(): Place {
    const { x, y, k } = this.transform;
    return [(this.canvas.clientHeight / 2 - y) / k, (this.canvas.clientWidth / 2 - x) / k, k];
  }

  /** Goes to a place that is already known, so this is no move of the person's. */
  restore(at: string, size = this.size): void {
    const [row = 0, col = 0, across = 0] = at.split(",").map(Number);
    cancelAnimationFrame(this.flight);
    this.at = at;
    this.size = size;
    this.put(across ? [row, col, this.canvas.clientWidth / across] : this.whole());
    this.onMove(false);
  }

  moveTo(place: Place): void {
    cancelAnimationFrame(this.flight);
    this.put(place);
    this.report();
  }

  zoomBy(factor: number): void {
    const [row, col, scale] = this.place;
    this.moveTo([row, col, scale * factor]);
  }

  visit([row, col]: Cell): void {
    this.flyTo([row + 0.5, col + 0.5, Math.max(LANDING, this.whole()[2])], () => {});
  }

  showAll(): void {
    this.flyTo(this.whole(), () => {
      this.at = "";
      this.onMove(true);
    });
  }

  private report(): void {
    const [row, col, scale] = this.place;
    const across = Math.max(1, this.canvas.clientWidth / scale);
    this.at = [row, col, across].map((value) => +value.toFixed(2)).join();
    this.onMove(true);
  }

  /** The style sheet says how much room the buttons need on each side. */
  private whole(): Place {
    const [rows, cols] = this.size;
    const style = getComputedStyle(this.canvas);
    const room = (side: string) => parseFloat(style.getPropertyValue(`--room-${side}`));
    const width = Math.max(40, this.canvas.clientWidth - room("left") - room("right"));
    const height = Math.max(40, this.canvas.clientHeight - room("above") - room("below"));
    const scale = Math.min(width / cols, height / rows, CLOSEST);
    const down = (room("below") - room("above")) / 2 / scale;
    const across = (room("right") - room("left")) / 2 / scale;
    return [rows / 2 + down, cols / 2 + across, scale];
  }

  private put([row, col, wanted]: Place): void {
    const farthest = this.whole()[2] / 2;
    const scale = clamp(wanted, farthest, CLOSEST);
    const [rows, cols] = this.size;
    const x = this.canvas.clientWidth / 2 - clamp(col, 0, cols + 1) * scale;
    const y = this.canvas.clientHeight / 2 - clamp(row, 0, rows + 1) * scale;
    this.zoom.scaleExtent([farthest, CLOSEST]);
    this.zoom.transform(select(this.canvas), zoomIdentity.translate(x, y).scale(scale));
  }

  /** D3's own flight loses all precision between scales that differ by 2^32. */
  private flyTo(to: Place, onLanding: () => void): void {
    const from = this.place;
    const start = performance.now();
    const octaves = Math.log2(to[2] / from[2]);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = () => {
      const time = isStill ? 1 : (performance.now() - start) / (250 + 60 * Math.abs(octaves));
      if (time >= 1) {
        this.moveTo(to);
        onLanding();
        return;
      }
      const done = (1 - Math.cos(Math.PI * time)) / 2;
      const scale = from[2] * 2 ** (octaves * done);
      // The closer end of the flight crosses the screen at an even pace.
      const [near, far, share] = octaves > 0 ? [to, from, 1 - done] : [from, to, done];
      const along = (axis: 0 | 1) =>
        near[axis] + ((far[axis] - near[axis]) * far[2] * share) / scale;
      this.moveTo([along(0), along(1), scale]);
      this.flight = requestAnimationFrame(advance);
    };
    advance();
  }
}
