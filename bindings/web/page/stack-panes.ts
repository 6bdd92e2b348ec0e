// The work stacks as lists. Each keeps its scroll, and says how many entries are out of sight.

import { find, make } from "./elements";
import type { Choices, Quadrant, Stack, Tile } from "./library";
import { words } from "./words";

/** How entries are written. */
export interface Style {
  /** A square of a 2^k board is a call of the textbook's function; any other part is only a place. */
  isTextbook: boolean;
  /** Under row-by-row numbering a quadrant's IDs have gaps, so its tiles are counted instead. */
  hasRanges: boolean;
}

class Pane {
  readonly inHand = make("ol", "in-hand");
  readonly pending = make("ol", "pending");
  private readonly more = make("small", "more");
  readonly element = make("div", "", this.inHand, this.pending, this.more);

  constructor() {
    this.pending.addEventListener("scroll", () => this.countHidden());
    new ResizeObserver(() => this.countHidden()).observe(this.pending);
  }

  countHidden(): void {
    const { bottom } = this.pending.getBoundingClientRect();
    const isHidden = (entry: Element) => entry.getBoundingClientRect().bottom > bottom + 2;
    const count = [...this.pending.children].filter(isHidden).length;
    this.more.textContent = count ? words().moreBelow(count) : "";
  }
}

export class StackPanes {
  private readonly panes: Pane[] = [];

  constructor(private readonly choices: Choices) {}

  show(stacks: Stack[], style: Style): void {
    for (const pane of this.panes.splice(stacks.length)) pane.element.remove();
    while (this.panes.length < stacks.length) {
      const pane = new Pane();
      this.panes.push(pane);
      find("stacks").append(pane.element);
    }
    find("stacks").classList.toggle("shared", stacks.length > 1);
    const entry = (work: Tile | Quadrant) => this.entry(work, style, stacks.length > 1);
    for (const [index, pane] of this.panes.entries()) {
      const { inHand = null, pending = [] } = stacks[index] ?? {};
      pane.inHand.ariaLabel = words().inHand;
      pane.inHand.replaceChildren(inHand ? entry(inHand) : make("li", "empty"));
      pane.pending.replaceChildren(...pending.map(entry));
    }
    for (const pane of this.panes) pane.countHidden();
  }

  private entry(work: Tile | Quadrant, style: Style, isNarrow: boolean): HTMLElement {
    if ("cells" in work) {
      const swatch = make("i", "swatch");
      swatch.style.background = this.choices.paints[work.paint] ?? "";
      return make("li", "", make("span", "", swatch, words().tile), make("b", "", work.id));
    }
    const { ids, origin, size, taken } = work;
    const name =
      style.isTextbook && taken
        ? `(${[...origin, ...taken, size[0]].join(isNarrow ? "," : ", ")})`
        : words().part(size, origin);
    const range = ids[0] === ids[1] ? `${ids[0]}` : ids.join("–");
    const tiles = words().tileCount(BigInt(Math.floor((size[0] * size[1]) / 3)));
    return make("li", "", make("code", "", name), make("b", "", style.hasRanges ? range : tiles));
  }
}
