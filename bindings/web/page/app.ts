// The one state, and the ways to change it. The address and the views follow from it.

import * as address from "./address";
import { type Choices, type Facts, FIELD_NAMES, type Fields, factsOf } from "./library";
import { BoardMap } from "./map";
import type { Scene } from "./scenes";

/** Shows a view, for the board that the state describes. */
export type View = (facts: Facts) => void;

/** A change to one of these can be undone with Back. */
const UNDOABLE = [...FIELD_NAMES, "view", "dialect", "lang"] as const;

export class App {
  readonly map: BoardMap;
  state: address.State;
  /** Fields that were typed but give no tiling. The state keeps the last board that had one. */
  private draft: Partial<Fields> = {};

  /** `show` draws the whole page from this. */
  constructor(
    readonly choices: Choices,
    readonly show: () => void,
  ) {
    this.map = new BoardMap(choices);
    this.state = address.read(choices).state;
  }

  /** The board's fields as the form has them. */
  get typed(): Fields {
    return { ...this.state, ...this.draft };
  }

  /** Takes the state from the address, and returns the parts of that which mean nothing. */
  follow(): string[] {
    const { state, unknown } = address.read(this.choices);
    this.state = state;
    this.draft = {};
    this.show();
    return unknown;
  }

  change(changes: Partial<address.State>): void {
    const before = this.state;
    const after = { ...before, ...changes };
    const differs = (name: keyof address.State) => before[name] !== after[name];
    if (FIELD_NAMES.some(differs)) after.step = "0";
    if (differs("size") && `${factsOf(before).size}` !== `${factsOf(after).size}`) after.at = "";
    this.state = after;
    if (UNDOABLE.some(differs)) address.push(after);
    else address.replace(after);
    this.show();
  }

  /** Changes fields of the form. The board follows once they give a tiling. */
  propose(changes: Partial<Fields>): void {
    const fields = { ...this.draft, ...changes };
    const isRefused = factsOf({ ...this.state, ...fields }).refusal !== null;
    this.draft = isRefused ? fields : {};
    this.change(isRefused ? {} : fields);
  }

  /** As `propose`, but from the board that is shown, whatever else has been typed. */
  proposeAfresh(changes: Partial<Fields>): void {
    this.draft = {};
    this.propose(changes);
  }

  /** Puts a scene of the state's board on the map. */
  showBoard(scene: Scene | null): void {
    this.map.show(scene, {
      at: this.state.at,
      onMove: (at) => {
        this.state.at = at;
        address.replace(this.state);
      },
      onPick: (cell) => this.proposeAfresh({ hole: cell.join() }),
    });
  }
}
