// A verdict in the page's own words, from the library's data.

import { button, detail, make } from "./elements";
import { type Facts, type Fault, isRefused, type Refused, type Report } from "./library";
import { words } from "./words";

const LISTED_CELLS = 6;

export interface Context {
  /** The board that the answer must be of, if any. */
  wanted: Facts | null;
  /** Whether the text is shown, with the lines that were read shaded. */
  isShaded: boolean;
  takesRemedy: boolean;
  toggleRemedy(): void;
  /** `null` if nothing is drawn. */
  visitFault: (() => void) | null;
}

/** A lone number is a tiling of the 1x1 board, but nobody who pastes one means that. */
export function hasBoard({ k, fault, drawn, remedy }: Report, isSizeGiven: boolean): boolean {
  if (!fault) return k !== 0 || isSizeGiven;
  const isOnlyText = ["stray-text", "cut-off"].includes(fault.kind) && !drawn && !remedy;
  return !isOnlyText;
}

export function card(tone: string, heading: string, ...sentences: string[]): HTMLElement {
  return make("div", `card ${tone}`, make("strong", "", heading), ...sentences.map(detail));
}

export function verdictCard(report: Report | Refused, context: Context): HTMLElement {
  const say = words();
  if (isRefused(report)) return card("invalid", say.noBoard, say.unreadable[report.refusal]);
  if (!hasBoard(report, !!context.wanted)) return card("invalid", say.noBoard, say.whatABoardIs);

  const { fault, size, hole, remedy, earlier_boards: earlier = 0 } = report;
  const sentences = fault ? aboutFault(fault, report, context.wanted) : [];
  if (size) sentences.push(say.validBoard(size, hole));
  const heading = fault ? (say.faults[fault.kind] ?? say.invalid) : say.valid;
  if (earlier) sentences.unshift(say.onlyTheLast(earlier + 1));
  const { passed_over: lines = [], passed_over_in_part: parts = [] } = report;
  if (lines.length || parts.length) sentences.push(say.passedOver(lines, parts));
  if (lines.length && context.isShaded) sentences.push(say.shaded);
  if (report.isTooLargeToDraw) sentences.push(say.notDrawn);

  // Green would vouch for the boards that were not checked.
  const element =
    earlier && !fault
      ? card("partial", say.lastIsValid(earlier + 1), ...sentences)
      : card(fault ? "invalid" : "valid", heading, ...sentences);
  const { visitFault, takesRemedy, toggleRemedy } = context;
  if (visitFault && fault?.cells.length) element.append(button(say.showFault, visitFault));
  if (remedy) {
    const changes = remedy.changes.map(({ name, value }) => say.remedies[name]?.(value) ?? name);
    const offer = remedy.passes ? say.wouldPass : say.wouldFitBetter;
    element.append(
      make("p", "", takesRemedy ? say.readAs(changes) : offer(changes)),
      button(takesRemedy ? say.undo : say.takeRemedy, toggleRemedy),
    );
  }
  return element;
}

function aboutFault(
  { kind, label, cells, line }: Fault,
  report: Report,
  wanted: Facts | null,
): string[] {
  const say = words();
  const [first] = cells;
  if (kind === "misplaced-hole" && first && wanted?.hole) {
    const [row, col] = wanted.hole;
    const sentences = [say.holeShouldBe(first, wanted.hole)];
    if (first[0] === col && first[1] === row) sentences.push(say.looksSwapped);
    else if (Math.abs(first[0] - row) === 1 && first[1] - col === first[0] - row) {
      sentences.push(say.looksOffByOne);
    }
    return sentences;
  }
  const sentences = [];
  if (kind === "wrong-size") sentences.push(say.sizeShouldBe(report.drawn, wanted?.size ?? null));
  if (first) {
    sentences.push(say.faultAt(label, cells.slice(0, LISTED_CELLS), cells.length > LISTED_CELLS));
  }
  if (line) sentences.push(say.seeLine(line));
  return sentences;
}
