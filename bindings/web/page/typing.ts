// Sizes and cells as people type them, and in the form that the library reads.

export type Cell = [row: number, col: number];

/** Full-width signs as plain ones, and each power, such as 2^16 or 2⁵, as its value. */
export function plainNumbers(typed: string): string {
  const text = typed.replace(/[⁰¹²³⁴-⁹]+/g, "^$&").normalize("NFKC");
  const power = (_: string, base: string, exponent: string) =>
    `${BigInt(base) ** BigInt(exponent)}`;
  return text.replace(/(\d+) *(?:\^+|\*\*) *(\d\d?)(?!\d)/g, power).trim();
}

/** Also takes `k=5`, `n=32` and `1,024`. */
export function plainSize(typed: string): string {
  const text = plainNumbers(typed.replace(/^\s*[kK]\s*[=＝]\s*/, "2^"));
  return text
    .replace(/^n\s*=\s*/i, "")
    .replace(/(?<![\d,])\d{1,3}(,\d{3})+(?![\d,])/g, (number) => number.replaceAll(",", ""))
    .replace(/^(\d+)\s+(\d+)$/, "$1x$2");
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
