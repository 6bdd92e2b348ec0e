// Shading, in a text area, the lines that were read as the board.

import type { Report } from "./library";

/** The area does not wrap, so each line is a stripe of its background. */
export function shadeLines(area: HTMLTextAreaElement, report: Report | null): void {
  const colours = report
    ? area.value.split("\n").map((text, index) => colourOf(report, text, index + 1))
    : [];
  const { paddingTop, lineHeight } = getComputedStyle(area);
  const edge = (index: number) => `calc(${paddingTop} + ${index} * ${lineHeight})`;
  const stops = [];
  let above = "transparent";
  for (const [index, colour] of [...colours, "transparent"].entries()) {
    if (colour !== above) stops.push(`${above} ${edge(index)}, ${colour} ${edge(index)}`);
    above = colour;
  }
  area.style.backgroundImage = stops.length ? `linear-gradient(${stops.join()})` : "";
}

function colourOf({ passed_over = [], fault }: Report, text: string, line: number): string {
  if (line === fault?.line) return "var(--bad-tint)";
  const isPassedOver = passed_over.some(([first, last]) => first <= line && line <= last);
  return isPassedOver || !text.trim() ? "transparent" : "var(--accent-tint)";
}
