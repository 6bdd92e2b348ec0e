// The one state, and the ways to change it. The address and the views follow from it.

import * as address from "./address";
import { type Entry, History } from "./history";
import { type Choices, type Facts, FIELD_NAMES, type Fields, factsOf } from "./library";
import { BoardMap } from "./map";
import type { Scene } from "./scenes";

/** Shows a view, for the board that the state describes. */
export type View = (facts: Facts) => void;

/** A change to one of these is an entry in the history. */
const UNDOABLE = [...FIELD_NAMES, "view", "dialect", "lang"] as const;

export class App {
  readonly map: BoardMap;
  readonly history: History;
  state: address.State;
  private draft: Entry["draft"] = {};
  /** Whether the present entry is there only for its draft, and so gives way to the next board. */
  private isOnlyADraft = false;
  /** What a click on the map changed, in case it was half of a double-click. */
  private beforeClick: { entry: Entry; isOnlyADraft: boolean; isPushed: boolean } | null = null;

  /** `show` draws the whole page from this. `onFollow` gets any parts of an address that mean nothing. */
  constructor(
    readonly choices: Choices,
    readonly show: () => void,
    onFollow: (unknown: string[]) => void,
  ) {
    this.map = new BoardMap(choices);
    this.state = address.read(choices).state;
    this.history = new History((draft) => {
      const { state, unknown } = address.read(choices);
      this.state = state;
      this.draft = draft;
      this.isOnlyADraft = Object.keys(draft).length > 0;
      this.beforeClick = null;
      onFollow(unknown);
    });
  }

  /** The board's fields as the form has them. */
  get typed(): Fields {
    return { ...this.state, ...this.draft };
  }

  private get entry(): Entry {
    return { state: this.state, draft: this.draft };
  }

  change(changes: Partial<address.State>): void {
    this.enter(changes, this.draft);
  }

  /** Changes fields of the form. The board follows once they give a tiling. */
  propose(changes: Partial<Fields>): void {
    this.proposeAfresh({ ...this.draft, ...changes });
  }

  /** As `propose`, but from the board that is shown. Returns whether the history gained an entry. */
  proposeAfresh(fields: Partial<Fields>): boolean {
    const isRefused = factsOf({ ...this.state, ...fields }).refusal !== null;
    return isRefused ? this.enter({}, fields) : this.enter(fields, {});
  }

  /** Returns whether the history gained an entry. */
  private enter(changes: Partial<address.State>, draft: Entry["draft"]): boolean {
    const before = this.state;
    const after = { ...before, ...changes };
    const differs = (name: keyof address.State) => before[name] !== after[name];
    if (FIELD_NAMES.some(differs)) after.step = "0";
    if (differs("size") && `${factsOf(before).size}` !== `${factsOf(after).size}`) after.at = "";
    const hasNewDraft = JSON.stringify(draft) !== JSON.stringify(this.draft);
    const isNew = UNDOABLE.some(differs) || hasNewDraft;
    const isPushed = isNew && !(this.isOnlyADraft && hasNewDraft);
    this.state = after;
    this.draft = draft;
    if (isPushed) this.history.push(this.entry);
    else if (isNew) this.history.amend(this.entry);
    else this.history.replace(this.entry);
    if (isNew) this.isOnlyADraft = !UNDOABLE.some(differs);
    this.show();
    return isPushed;
  }

  /** Puts a scene of the state's board on the map. */
  showBoard(scene: Scene | null): void {
    this.map.show(scene, {
      at: this.state.at,
      onMove: (at) => {
        this.state.at = at;
        this.history.replace(this.entry);
      },
      onPick: (cell) => {
        const { entry, isOnlyADraft } = this;
        const isPushed = this.proposeAfresh({ hole: cell.join() });
        this.beforeClick = { entry, isOnlyADraft, isPushed };
      },
      onUnpick: () => this.takeBackTheClick(),
    });
  }

  private takeBackTheClick(): void {
    if (!this.beforeClick) return;
    const { entry, isOnlyADraft, isPushed } = this.beforeClick;
    this.beforeClick = null;
    this.state = entry.state;
    this.draft = entry.draft;
    this.isOnlyADraft = isOnlyADraft;
    if (isPushed) this.history.retract();
    this.history.amend(this.entry);
    this.show();
  }
}
