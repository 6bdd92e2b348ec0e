// Sizes and cells as people type them, and in the form that the library reads.

import type { Cell } from "./library";

/** Full-width signs as plain ones, and each power, such as 2^16 or 2⁵, as its value. */
export function plainNumbers(typed: string): string {
  const text = typed.replace(/[⁰¹²³⁴-⁹]+/g, "^$&").normalize("NFKC");
  const power = (_: string, base: string, exponent: string) =>
    `${BigInt(base) ** BigInt(exponent)}`;
  return text.replace(/(\d+) *(?:\^+|\*\*) *(\d\d?)(?!\d)/g, power).trim();
}

export function plainSize(typed: string): string {
  return plainNumbers(typed).replace(/^(\d+)\s+(\d+)$/, "$1x$2");
}

export function plainCell(typed: string): string {
  const pair = /^[([{]?\s*(\d+)\s*[\s,;、]\s*(\d+)\s*[)\]}]?$/;
  return plainNumbers(typed).replace(pair, "$1,$2");
}

export function sizeText([rows, cols]: Cell): string {
  const sideText = (side: number) => {
    const k = Math.round(Math.log2(side));
    return k > 12 && 2 ** k === side ? `2^${k}` : `${side}`;
  };
  return rows === cols ? sideText(rows) : `${sideText(rows)}x${sideText(cols)}`;
}
