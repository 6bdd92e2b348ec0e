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

export type State = typeof DEFAULTS;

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
  const [state, unknown] = [{ ...DEFAULTS }, [] as string[]];
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    if (Object.hasOwn(state, name) && (allowed[name]?.(value) ?? true)) {
      state[name as keyof State] = value;
    } else {
      unknown.push(`${name}=${value}`);
    }
  }
  return { state, unknown };
}

let waiting = 0;

/** Waits for a pause, since browsers limit how often the address may change. */
export function write(state: State): void {
  clearTimeout(waiting);
  const before = location.hash;
  waiting = setTimeout(() => {
    if (location.hash !== before) return;
    const changed = Object.entries(state).filter(([name, value]) => {
      return value !== DEFAULTS[name as keyof State];
    });
    history.replaceState(null, "", `#${new URLSearchParams(changed)}`.replaceAll("%2C", ","));
  }, 120);
}
