// How an answer differs from the expected one, in the page's own words.

import { button, make } from "./elements";
import type { Cell, Difference, Side } from "./library";
import { card } from "./verdict";
import { words } from "./words";

export function comparisonCard(
  difference: Difference,
  visit: ((cell: Cell) => void) | null,
): HTMLElement {
  const say = words();
  const { aspect, cell, sides, line, texts } = difference;
  const tone = aspect.startsWith("same")
    ? "valid"
    : aspect === "broken-expected"
      ? "partial"
      : "invalid";
  const sentences = (sides ?? []).flatMap((side, index) => {
    const facts = aboutSide(difference, side);
    return facts ? [say.sideHas(index === 0, facts)] : [];
  });
  if (difference.case) sentences.unshift(say.inCase(difference.case));
  if (aspect === "tiling" && cell) sentences.push(say.otherTiles(cell));
  if (line) sentences.push(say.firstOtherLine(line));
  const element = card(tone, say.aspects[aspect] ?? "", ...sentences);
  for (const [index, text] of (texts ?? []).entries()) {
    const shown = text === null ? say.noSuchLine : make("code", "", visible(text));
    element.append(make("span", "detail", say.sideHas(index === 0, ""), shown));
  }
  // The map shows only the last case.
  if (visit && cell && !difference.case) element.append(button(say.showCell, () => visit(cell)));
  return element;
}

function aboutSide({ aspect, cell }: Difference, { size, hole, label, numbering }: Side): string {
  const say = words();
  if (aspect === "size") return say.size(size);
  if (aspect === "hole") return hole ? say.holeAt(hole) : "";
  if (aspect === "tiling" || !cell) return "";
  const labelled = say.labelAt(label ?? "", cell);
  return aspect === "numbering" && numbering ? say.numbered(numbering, labelled) : labelled;
}

function visible(text: string): string {
  return `${text.replaceAll(" ", "·").replaceAll("\t", "→")}↵`;
}
