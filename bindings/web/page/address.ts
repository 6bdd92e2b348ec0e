// The page's state, as the address holds it after its #. Links are kept, so a name never changes.

import type { Choices } from "./library";

const DEFAULTS = {
  view: "board",
  size: "8",
  hole: "1,2",
  variant: "0",
  numbering: "preorder",
  dialect: "",
  step: "0",
  together: "0",
  /** The row and column at the middle of the map, and the cells across it. Empty shows all. */
  at: "",
  /** Empty follows the browser. */
  lang: "",
};

/** Safari lets the address change 100 times in 30 seconds. */
const LEAST_INTERVAL = 350;

export type State = typeof DEFAULTS;

/** What is yet to be written, and the address that it is to replace. */
let unwritten: { hash: string; over: string } | null = null;
let timer = 0;

/** Also gives the parts that mean nothing. A board's own fields are checked where they are shown. */
export function read(choices: Choices): { state: State; unknown: string[] } {
  const allowed: Partial<Record<string, (value: string) => boolean>> = {
    view: (value) => ["board", "steps", "check"].includes(value),
    numbering: (value) => choices.numberings.includes(value),
    dialect: (value) => choices.dialects.some(({ name }) => name === value),
    step: (value) => /^\d{1,9}$/.test(value),
    together: (value) => ["0", "1"].includes(value),
    at: (value) => /^(-?\d{1,11}(\.\d+)?,){2}[1-9]\d{0,11}(\.\d+)?$/.test(value),
    lang: (value) => ["en", "zh"].includes(value),
  };
  const state = { ...DEFAULTS };
  const unknown: string[] = [];
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if (Object.hasOwn(state, name) && (allowed[name]?.(value) ?? true)) {
      state[name as keyof State] = value;
    } else {
      unknown.push(`${name}=${value}`);
    }
  }
  return { state, unknown };
}

/** Adds an entry to the history, so that Back returns to the state before. */
export function push(state: State): void {
  flush();
  history.pushState({ isUndoable: true }, "", hashOf(state));
}

/** Goes back, unless that would leave the page. */
export function undo(): void {
  flush();
  if (history.state?.isUndoable) history.back();
}

/** For what changes many times a second, such as the place on the map. */
export function replace(state: State): void {
  unwritten = { hash: hashOf(state), over: location.hash };
  timer ||= setTimeout(flush, LEAST_INTERVAL);
}

export function linkTo(state: State): string {
  return new URL(hashOf(state), location.href).href;
}

function flush(): void {
  clearTimeout(timer);
  timer = 0;
  // Meanwhile the person may have gone back, or opened a link.
  if (unwritten?.over === location.hash) history.replaceState(history.state, "", unwritten.hash);
  unwritten = null;
}

function hashOf(state: State): string {
  const changed = Object.entries(state).filter(([name, value]) => {
    return value !== DEFAULTS[name as keyof State];
  });
  return `#${new URLSearchParams(changed)}`.replaceAll("%2C", ",");
}
