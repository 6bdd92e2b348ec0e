// The work that may take long. Each message names a job, and gets one reply.

import { compare, type Download } from "../generated/module.js";
import {
  type Difference,
  type Fields,
  guarded,
  type Judge,
  type Refused,
  type Report,
  start,
  Trap,
  UNREADABLE,
  withBoard,
} from "./library";

export interface Reading {
  tileMark: string;
  isLoose: boolean;
  isStrict: boolean;
  takesRemedy: boolean;
}

function file(download: Download) {
  const { command, is_too_large } = download;
  const bytes = download.into_bytes() as Uint8Array<ArrayBuffer>;
  return { command, blob: is_too_large ? null : new Blob([bytes]) };
}

/** The browser cannot read a folder, or a file that has changed since it was chosen. */
async function bytesOf(blob: Blob): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new Error(UNREADABLE);
  }
}

const jobs = {
  start,

  async text(fields: Fields, dialect: string, limit: number) {
    return withBoard(fields, (board) => file(board.text(dialect, limit)));
  },

  async picture(fields: Fields, isSvg: boolean, judge: Judge | null) {
    const { tile_mark = "id", letters = [] } = judge ?? {};
    return withBoard(fields, (board) => file(board.picture(isSvg, tile_mark, letters)));
  },

  async check(fields: Fields, answer: Blob, { tileMark, isLoose, isStrict, takesRemedy }: Reading) {
    const bytes = await bytesOf(answer);
    return withBoard(fields, (board) => {
      const checked = board.check(bytes, tileMark, isLoose, isStrict, takesRemedy);
      const { report, paints, labels } = checked;
      checked.free();
      // A million strings would take the page long to receive; one, and where to cut it, does not.
      const starts = new Uint32Array(paints.length + 1);
      for (let cell = 0; cell < paints.length; cell++) {
        starts[cell + 1] = labels.indexOf("\n", starts[cell]) + 1;
      }
      return { report: JSON.parse(report) as Report | Refused, paints, labels, starts };
    });
  },

  async compare(answer: Blob, expected: Blob, areFiles: boolean): Promise<Difference> {
    const ours = await bytesOf(answer);
    const theirs = await bytesOf(expected);
    return JSON.parse(guarded(() => compare(ours, theirs, areFiles)));
  },
};

export type Jobs = typeof jobs;
export type Reply = { value: unknown } | { error: string; isTrap: boolean };

self.onmessage = async ({ data: [name, ...given] }: MessageEvent<[keyof Jobs, ...unknown[]]>) => {
  let reply: Reply;
  try {
    reply = { value: await Reflect.apply(jobs[name], null, given) };
  } catch (error) {
    reply = { error: (error as Error).message, isTrap: error instanceof Trap };
  }
  postMessage(reply);
};
