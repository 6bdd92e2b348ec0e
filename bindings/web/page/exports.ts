// The buttons that copy or save a board's text and pictures.

import type { App } from "./app";
import { Background, Cancelled } from "./background";
import { copy } from "./clipboard";
import { failureOf, find, make } from "./elements";
import { FIELD_NAMES, type Fields, type Judge } from "./library";
import type { Scene } from "./scenes";
import { fitsASlide, slideOf } from "./slide";
import { words } from "./words";

/** A tab holds a file about three times over while it is made, and a clipboard takes far less. */
const MAX_DOWNLOAD = 256 << 20;
const MAX_COPY = 16 << 20;

/** What the map shows, which a picture must show too. */
interface Shown {
  fields: Fields;
  /** The judge whose labels the cells have. */
  judge: Judge | null;
  scene: Scene | null;
}

interface Made {
  /** Empty if no command writes the same. */
  command: string;
  /** `null` if it is too large. */
  blob: Blob | null;
}

function save(name: string, blob: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** As `tromino judge --files` has it, such as Chessboard.out. */
function textFileName(dialect: string): string {
  return dialect ? `${dialect.charAt(0).toUpperCase()}${dialect.slice(1)}.out` : "board.txt";
}

export function exportButtons(app: App): (shown: Shown) => void {
  const results = find("file-result");
  const background = new Background(find("file-busy"));
  let shown: Shown = { fields: app.state, judge: null, scene: null };
  let subject = "";
  let queue: Promise<unknown> = Promise.resolve();
  let unfinished = 0;

  /** Exports take turns, so that none cancels another. */
  function inTurn(job: () => Promise<Made>): Promise<Made> {
    const made = queue.then(job);
    queue = made.catch(() => {});
    return made;
  }

  function makeText(limit: number): Promise<Made> {
    const state = { ...app.state };
    return inTurn(() => background.run("text", state, state.dialect, limit));
  }

  function makePicture(isSvg: boolean): Promise<Made> {
    const { fields, judge, scene } = shown;
    if (!isSvg && scene && fitsASlide(scene)) {
      return inTurn(async () => ({ command: "", blob: await slideOf(scene, app.choices) }));
    }
    return inTurn(() => background.run("picture", fields, isSvg, judge));
  }

  async function saved(name: string, made: Promise<Made>, tooLarge: string): Promise<Node[]> {
    const { command, blob } = await made;
    const code = command ? [make("code", "", `${command} -o ${name}`)] : [];
    if (!blob) return [make("p", "problem", tooLarge), ...code];
    save(name, blob);
    return [make("p", "", words().saved(name, !!command)), ...code];
  }

  async function copied(): Promise<Node[]> {
    const made = makeText(MAX_COPY);
    const text = made.then(({ blob }) => blob ?? Promise.reject(new Error("it is too large")));
    const isCopied = await copy(text).catch(() => false);
    const { command, blob } = await made;
    const problem = blob ? words().notCopied : words().tooLargeToCopy;
    const outcome = isCopied ? make("p", "", words().copied) : make("p", "problem", problem);
    return [outcome, make("code", "", command)];
  }

  function offer(id: string, work: () => Promise<Node[]>): void {
    find(id).addEventListener("click", async () => {
      // The board on the map is then not the one that was asked for.
      const isBlamed = id.endsWith("text") ? "" : ":not(#dialect)";
      const bad = document.querySelector<HTMLElement>(`[aria-invalid=true]${isBlamed}`);
      if (bad || find("tiling-problem").textContent) {
        results.replaceChildren(make("p", "problem", words().mendFirst));
        (bad ?? find("hole")).focus();
        return;
      }
      if (unfinished++ === 0) results.replaceChildren();
      try {
        results.append(...(await work()));
      } catch (error) {
        const isCancelled = error instanceof Cancelled;
        results.append(isCancelled ? make("p", "", words().cancelled) : failureOf(error));
      }
      unfinished--;
      results.scrollIntoView({ block: "nearest" });
    });
  }

  offer("copy-text", copied);
  offer("save-text", () => {
    return saved(textFileName(app.state.dialect), makeText(MAX_DOWNLOAD), words().tooLarge);
  });
  offer("save-png", () => saved("board.png", makePicture(false), words().tooLargeToDraw));
  offer("save-svg", () => saved("board.svg", makePicture(true), words().tooLargeForSvg));

  return (now) => {
    shown = now;
    const { typed, state } = app;
    const next = [...FIELD_NAMES.map((name) => typed[name]), state.dialect, state.lang].join("\n");
    if (next !== subject) results.replaceChildren();
    subject = next;
  };
}
