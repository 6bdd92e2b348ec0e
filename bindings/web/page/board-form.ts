// The fields that choose the board, and what is wrong with them.

import type { App, View } from "./app";
import { button, detail, find, make } from "./elements";
import { type Cell, type Fields, factsOf, plain } from "./library";
import { words } from "./words";

const NAMES = ["size", "hole", "variant", "numbering"] as const;
const MAX_SIDE = 2 ** 32;
/** Few holes have no tiling, unless the size has none at all. */
const HOLE_TRIES = 100;

function randomBelow(count: number): number {
  return Math.floor(Math.random() * count);
}

function sideText(side: number): string {
  const k = Math.round(Math.log2(side));
  return k > 12 && 2 ** k === side ? `2^${k}` : `${side}`;
}

/** The fields for another size, with the hole brought onto it. */
export function resized(fields: Fields, [rows, cols]: Cell): Partial<Fields> {
  const { hole } = factsOf(fields);
  return {
    size: rows === cols ? sideText(rows) : `${sideText(rows)}x${sideText(cols)}`,
    hole: hole ? `${hole[0] % rows},${hole[1] % cols}` : fields.hole,
  };
}

export function boardForm(app: App): View {
  const numbering = find<HTMLSelectElement>("numbering");
  numbering.append(...app.choices.numberings.map((name) => new Option(name, name)));
  for (const name of NAMES) {
    const field = find<HTMLInputElement>(name);
    field.addEventListener("change", () => app.change({ [name]: field.value }));
  }

  const scale = (factor: number) => {
    const { rows, cols } = factsOf(app.state);
    const scaled = (side: number) => Math.min(MAX_SIDE, Math.ceil((side || 8) * factor));
    app.change(resized(app.state, [scaled(rows), scaled(cols)]));
  };
  find("smaller").addEventListener("click", () => scale(0.5));
  find("larger").addEventListener("click", () => scale(2));
  find("random-hole").addEventListener("click", () => {
    const { rows, cols } = factsOf(app.state);
    const holes = Array.from({ length: HOLE_TRIES }, () => [rows, cols].map(randomBelow).join());
    const isTiled = (hole: string) => !factsOf({ ...app.state, hole }).refusal;
    app.change({ hole: holes.find(isTiled) ?? holes[0] ?? "" });
  });
  find("next-variant").addEventListener("click", () => {
    const variant = plain(app.state.variant);
    app.change({ variant: /^\d+$/.test(variant) ? `${BigInt(variant) + 1n}` : "1" });
  });

  let shown: Partial<Fields> = {};
  return ({ refusal }) => {
    for (const name of NAMES) {
      const field = find<HTMLInputElement>(name);
      // What is being typed is not yet in the state, and must not be lost to it.
      if (shown[name] !== app.state[name]) field.value = app.state[name];
      field.ariaInvalid = `${refusal?.field === name}`;
      find(`${name}-problem`).replaceChildren();
    }
    shown = { ...app.state };
    for (const option of numbering.options) {
      option.text = words().numberings[option.value] ?? option.value;
    }
    find("tiling-problem").replaceChildren();
    if (!refusal) return;
    const place = find(`${refusal.field}-problem`);
    place.append(make("p", "problem", words().bad[refusal.field], detail(refusal.message)));
    if (refusal.needsNoHole) place.append(button(words().noHole, () => app.change({ hole: "" })));
  };
}
