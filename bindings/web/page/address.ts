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
  /** The milliseconds of a step in play. Empty suits the board. */
  speed: "",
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
    speed: (value) => ["2000", "1000", "250", "50"].includes(value),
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

export function linkTo(state: State): string {
  return new URL(hashOf(state), location.href).href;
}

export function hashOf(state: State): string {
  const changed = Object.entries(state).filter(([name, value]) => {
    return value !== DEFAULTS[name as keyof State];
  });
  return `#${new URLSearchParams(changed)}`.replaceAll("%2C", ",");
}
