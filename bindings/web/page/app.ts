// What the three views share.

import type { State } from "./address";
import type { Choices, Facts } from "./library";
import type { BoardMap } from "./map";

export interface App {
  readonly choices: Choices;
  readonly map: BoardMap;
  state: State;
  /** Changes the state, the address and everything on the page. */
  change(changes: Partial<State>): void;
}

/** Shows a view, for the board that the state describes. */
export type View = (facts: Facts) => void;
