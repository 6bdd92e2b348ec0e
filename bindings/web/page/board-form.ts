// The fields that choose the board, and what is wrong with them.

import { linkTo } from "./address";
import type { App, View } from "./app";
import { copy } from "./clipboard";
import { button, find, keepOrReplace } from "./elements";
import { Field, showProblem } from "./fields";
import { type Cell, FIELD_NAMES, type Fields, factsOf, type Judge, judgeOf } from "./library";
import { plainNumbers, sizeText } from "./typing";
import { words } from "./words";

const MAX_SIDE = 2 ** 32;
/** Few holes have no tiling, unless the size has none at all. */
const HOLE_TRIES = 100;
/** How many milliseconds the word that a link was copied stays. */
const CONFIRMATION_TIME = 4000;
const NEIGHBOURS: Cell[] = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
  [-1, -1],
  [1, 1],
];

function randomBelow(count: number): number {
  return Math.floor(Math.random() * count);
}

/** The fields for another size, with the hole brought onto it. */
export function resized(fields: Fields, size: Cell): Partial<Fields> {
  const { hole } = factsOf(fields);
  return {
    size: sizeText(size),
    hole: hole ? `${hole[0] % size[0]},${hole[1] % size[1]}` : fields.hole,
  };
}

/** The numberings that this board would refuse, or that would change nothing on it. */
function unusedNumberings(
  fields: Fields,
  judge: Judge | null,
): { names: string[]; reason: string } | null {
  const [rows, cols] = factsOf(fields).size ?? [1, 1];
  const names = ["postorder", "row-major"];
  if (judge && judge.tile_mark !== "id" && !judge.tile_line) {
    return { names, reason: words().judgeHasNoNumbers };
  }
  if (rows !== cols || Math.log2(rows) % 1 || Number(plainNumbers(fields.variant))) {
    return { names, reason: words().hasOneNumbering };
  }
  const { refusal } = factsOf({ ...fields, numbering: "row-major" });
  const reason = words().refusals.numbering?.([rows, cols]) ?? "";
  return refusal?.field === "numbering" ? { names: ["row-major"], reason } : null;
}

export function boardForm(app: App): View {
  const numbering = find<HTMLSelectElement>("numbering");
  numbering.append(...app.choices.numberings.map((name) => new Option(name, name)));
  const fields = FIELD_NAMES.map((name) => {
    return { name, field: new Field(name, (text) => app.propose({ [name]: text })) };
  });
  const typedSize = (): Cell => factsOf(app.typed).size ?? factsOf(app.state).size ?? [8, 8];
  const isTiled = (hole: string) => !factsOf({ ...app.typed, hole }).refusal;

  const scale = (factor: number) => {
    const [rows, cols] = typedSize();
    const scaled = (side: number) => Math.min(MAX_SIDE, Math.ceil(side * factor));
    app.propose(resized(app.typed, [scaled(rows), scaled(cols)]));
  };
  find("smaller").addEventListener("click", () => scale(0.5));
  find("larger").addEventListener("click", () => scale(2));
  find("random-hole").addEventListener("click", () => {
    const size = typedSize();
    const holes = Array.from({ length: HOLE_TRIES }, () => size.map(randomBelow).join());
    app.propose({ hole: holes.find(isTiled) ?? holes[0] ?? "" });
  });
  find("next-variant").addEventListener("click", () => {
    const variant = plainNumbers(app.typed.variant);
    app.propose({ variant: /^\d+$/.test(variant) ? `${BigInt(variant) + 1n}` : "1" });
  });
  let confirming = 0;
  find("copy-link").addEventListener("click", async () => {
    const isCopied = await copy(Promise.resolve(new Blob([linkTo(app.state)])));
    find("link-result").textContent = isCopied ? words().linkCopied : words().linkNotCopied;
    clearTimeout(confirming);
    confirming = setTimeout(() => find("link-result").replaceChildren(), CONFIRMATION_TIME);
  });

  /** A button that gives a board with no tiling one, if a small change does. */
  function wayOut(hole: Cell | null): HTMLElement[] {
    if (isTiled("")) return [button(words().noHole, () => app.propose({ hole: "" }))];
    const [row, col] = hole ?? [0, 1];
    const cells = NEIGHBOURS.map(([down, across]): Cell => [row + down, col + across]);
    const near = cells.find((cell) => isTiled(cell.join()));
    return near ? [button(words().useHole(near), () => app.propose({ hole: near.join() }))] : [];
  }

  return () => {
    const { size, hole, refusal } = factsOf(app.typed);
    const reason = refusal ? (words().refusals[refusal.reason]?.(size ?? [0, 0]) ?? "") : "";
    // Where a judge has a numbering of its own, that stands in for the default.
    const judge = app.state.view === "board" ? judgeOf(app.choices, app.state.dialect) : null;
    const usual = judge?.numbering ?? "preorder";
    const typed = app.typed;
    const unused = unusedNumberings(app.state, judge);
    const isIdle = unused?.names.includes(typed.numbering) && refusal?.field !== "numbering";
    if (typed.numbering === "preorder" || isIdle) typed.numbering = usual;
    find("numbering-note").textContent = unused?.reason ?? "";
    for (const option of numbering.options) {
      option.text = words().numberings[option.value] ?? option.value;
      option.disabled =
        (option.value === "preorder" && usual !== "preorder") ||
        !!unused?.names.includes(option.value);
    }
    for (const { name, field } of fields) {
      field.show(typed[name], refusal?.field === name ? reason : "");
    }
    const hasNoTiling = refusal?.field === "tiling";
    showProblem("tiling-problem", hasNoTiling ? words().noTiling(reason) : "");
    keepOrReplace("way-out", hasNoTiling ? wayOut(hole) : []);
  };
}
