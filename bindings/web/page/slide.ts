// A small board as a picture for a slide: large, and with its labels.

import type { Choices } from "./library";
import { Pen } from "./pen";
import type { Scene } from "./scenes";

/** Beyond this many cells on a side, no label could be read. */
const MAX_SIDE = 64;
/** The longer side is drawn as if it had this many CSS pixels, on a screen of this density. */
const LENGTH = 960;
const DENSITY = 2;
const BORDER = 3;

export function fitsASlide({ size }: Scene): boolean {
  return Math.max(...size) <= MAX_SIDE;
}

export function slideOf(scene: Scene, choices: Choices): Promise<Blob> {
  const [rows, cols] = scene.size;
  const cell = Math.max(24, Math.floor(LENGTH / Math.max(rows, cols)));
  const pixels = (cells: number) => (cells * cell + BORDER) * DENSITY;
  const canvas = new OffscreenCanvas(pixels(cols), pixels(rows));
  const context = canvas.getContext("2d");
  if (!context) throw new Error("no canvas");
  const camera = { x: BORDER / 2, y: BORDER / 2, k: cell };
  const pen = new Pen(context, camera, scene.size, choices, DENSITY);
  scene.draw(pen);
  pen.box([0, 0], scene.size, choices.outline, BORDER);
  return canvas.convertToBlob();
}
