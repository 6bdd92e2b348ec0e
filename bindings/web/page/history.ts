// The one list of boards. It is the browser's history, so Undo, Ctrl+Z and Back are all the same.

import { hashOf, type State } from "./address";
import type { Fields } from "./library";

/** Safari lets the address change 100 times in 30 seconds. */
const LEAST_INTERVAL = 350;

export interface Entry {
  state: State;
  /** Fields that were typed or clicked but give no tiling. The state keeps the last board that had one. */
  draft: Partial<Fields>;
}

/** What an entry keeps beside its address. */
interface Kept {
  place: number;
  last: number;
  draft: Partial<Fields>;
}

export class History {
  /** Of the entry that is shown, and of the last that Redo can reach. The page was opened at 0. */
  private place = 0;
  private last = 0;
  /** The browser takes a moment to go to another entry, and all else must wait for that. */
  private waiting: (() => void)[] | null = null;
  private isRetracting = false;
  private unwritten: Entry | null = null;
  private timer = 0;

  /** `onArrive` is to show the address, with that draft. */
  constructor(private readonly onArrive: (draft: Partial<Fields>) => void) {}

  get canUndo(): boolean {
    return this.place > 0;
  }

  get canRedo(): boolean {
    return this.place < this.last;
  }

  start(): void {
    addEventListener("popstate", () => this.arrive(this.place + 1));
    this.last = (history.state as Partial<Kept> | null)?.last ?? 0;
    this.arrive(0);
  }

  push(entry: Entry): void {
    this.inTurn(() => {
      this.flush();
      this.last = ++this.place;
      history.pushState(this.kept(entry.draft), "", hashOf(entry.state));
    });
  }

  /** Changes the present entry. This may be called many times a second. */
  replace(entry: Entry): void {
    // After Undo or Redo, this is about an entry that is being left.
    if (this.waiting && !this.isRetracting) return;
    this.inTurn(() => {
      this.unwritten = entry;
      this.timer ||= setTimeout(() => this.flush(), LEAST_INTERVAL);
    });
  }

  /** As `replace`, for a change of board, after which there is nothing to redo. */
  amend(entry: Entry): void {
    this.inTurn(() => {
      this.last = this.place;
      this.unwritten = entry;
      this.flush();
    });
  }

  undo(): void {
    this.inTurn(() => this.canUndo && this.go(-1));
  }

  redo(): void {
    this.inTurn(() => this.canRedo && this.go(1));
  }

  /** Takes back the last `push`, whose board the page has left already. */
  retract(): void {
    this.inTurn(() => {
      this.isRetracting = true;
      this.go(-1);
      this.last = --this.place;
    });
  }

  private inTurn(act: () => void): void {
    if (this.waiting) this.waiting.push(act);
    else act();
  }

  private go(steps: number): void {
    this.flush();
    this.waiting = [];
    history.go(steps);
  }

  /** An entry that keeps nothing is a link that was just opened, and gets the place `ifNew`. */
  private arrive(ifNew: number): void {
    const { place, draft = {} }: Partial<Kept> = history.state ?? {};
    const waiting = this.waiting ?? [];
    this.waiting = null;
    this.unwritten = null;
    this.place = place ?? ifNew;
    this.last = place === undefined ? ifNew : Math.max(this.last, place);
    history.replaceState(this.kept(draft), "");
    const isShown = this.isRetracting;
    this.isRetracting = false;
    for (const act of waiting) this.inTurn(act);
    if (isShown || this.waiting) return;
    // What had to wait may have written another address.
    this.flush();
    this.onArrive((history.state as Kept).draft);
  }

  private kept(draft: Partial<Fields>): Kept {
    return { place: this.place, last: this.last, draft };
  }

  private flush(): void {
    const entry = this.unwritten;
    clearTimeout(this.timer);
    this.timer = 0;
    this.unwritten = null;
    if (entry) history.replaceState(this.kept(entry.draft), "", hashOf(entry.state));
  }
}
