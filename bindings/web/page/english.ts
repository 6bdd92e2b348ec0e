import type { Cell, Judge, Numbering } from "./library";

const at = ([row, col]: Cell) => `(${row}, ${col})`;
const count = (number: number | bigint) => number.toLocaleString("en");
const size = ([rows, cols]: Cell) => `${count(rows)} × ${count(cols)}`;
const tileCount = (tiles: bigint) => `${count(tiles)} ${tiles === 1n ? "tile" : "tiles"}`;
const range = ([first, last]: Cell) => (first === last ? `${first}` : `${first}–${last}`);

const NUMBERINGS: Record<string, string> = {
  preorder: "Centre tile first",
  postorder: "Centre tile last",
  "row-major": "Row by row",
};
const CORNERS: Record<string, string> = {
  tl: "top left",
  tr: "top right",
  bl: "bottom left",
  br: "bottom right",
};
const FIELDS: Record<string, string> = {
  N: "the side",
  row: "the hole’s row",
  col: "the hole’s column",
  x: "the hole’s column",
  y: "the hole’s row from the bottom",
  rows: "the rows",
  cols: "the columns",
};

function judgeSummary(judge: Judge): string {
  const fields = judge.fields.map((name) => FIELDS[name] ?? name);
  if (judge.cases === "counted") fields.unshift("the number of cases");
  const base = judge.may_say_no ? "" : `, counted from ${judge.base}`;
  const cells = { id: "numbers", colour: "colours", shape: "shapes" }[judge.tile_mark];
  const grid = judge.may_say_no
    ? `NO, or YES and a grid of ${cells}`
    : `a grid of ${cells}, with ${judge.hole_mark} for the hole`;
  const answer = judge.tile_line ? "a line for each tile" : grid;
  return `The input is ${fields.join(", ")}${base}. The answer is ${answer}. Source: ${judge.source}.`;
}

export const english = {
  tag: "en",
  otherLanguage: "zh",
  /** What index.html names in `data-text` and `data-label`. */
  text: {
    title: "Tromino: tile a board that lacks one cell",
    language: "中文",
    views: "Views",
    board: "Board",
    steps: "Steps",
    check: "Check",
    map: "The board. Arrow keys move, Enter puts the hole, + and − zoom, and 0 shows it all.",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    fit: "Show the whole board",
    target: "Go to the hole",
    size: "Size",
    sizeHint: "Such as 16, 5x8 or 2^32",
    smaller: "Halve the size",
    larger: "Double the size",
    hole: "Hole",
    holeHint: "Row and column, from 0",
    randomHole: "Random",
    variant: "Variant",
    nextVariant: "Next",
    numbering: "Numbering",
    files: "Take it with you",
    dialect: "Text for",
    plain: "Plain numbers",
    judgeInput: "The judge’s input",
    goTo: "Go to a cell",
    go: "Go",
    licences: "Licences",
    undo: "Undo",
    redo: "Redo",
    swap: "Swap them",
    copyLink: "Copy a link",
    copy: "Copy text",
    save: "Save text",
    working: "Working…",
    cancel: "Cancel",
    rewind: "To the start",
    back: "One step back",
    play: "Play or pause",
    forward: "One step on",
    finish: "To the end",
    step: "Step",
    speed: "Speed",
    usualSpeed: "Speed: auto",
    slowest: "Every 2 seconds",
    slow: "Every second",
    fast: "4 a second",
    fastest: "20 a second",
    together: "Four quadrants at once",
    stack: "Work stack",
    ids: "IDs",
    answer: "Your program’s output",
    open: "Open a file",
    tileMark: "The cells show",
    markId: "A number for each tile",
    markColour: "Colours, which tiles may share",
    markShape: "Shapes, from 1 to 4",
    loose: "Pass over prompts and other lines",
    strict: "Require a size and a hole",
    compare: "Compare with the expected output",
    expected: "Expected output",
    invitation: "Paste or drop what your program printed.",
    privacy: "It never leaves this browser.",
    example: "Try an example",
  },
  putHole: (cell: Cell) => `Move the hole to ${at(cell)}`,
  clickHint: "Click a cell to move the hole.",
  tapHint: "Tap a cell to read its tile.",
  zoomHint: "It is all tiled. Zoom in to see the tiles.",
  numberings: NUMBERINGS,
  hasOneNumbering: "Only variant 0 of a square whose side is 2^k has other numberings.",
  judgeHasNoNumbers: "This judge shows colours or shapes, and no tile’s number.",
  /** By the reasons that the module gives. */
  refusals: {
    size: () => "A size is a side, or rows x columns, each from 1 to 2^32.",
    hole: () => "A cell is a row and a column, such as 1,2.",
    "off-board": ([rows, cols]) =>
      `That is off the board. Rows go from 0 to ${rows - 1}, and columns from 0 to ${cols - 1}.`,
    variant: () => "A variant is a whole number from 0 to 2^64 − 1.",
    numbering: () => "Row by row is only for variant 0 of a square whose side is 2^k, up to 2^16.",
    "cell-count": () => "Each tile covers 3 cells, and the cells to be covered do not divide by 3.",
    "one-wide": () => "A tile is 2 cells high and 2 wide, so none fits.",
    "two-wide": () =>
      "On a board 2 wide, tiles pair up into blocks 3 long, and this hole leaves a cell that none can reach.",
    "three-wide": () =>
      "On a board 3 wide, tiles pair up into blocks 2 long, so its length must be even.",
    "five-by-five": () =>
      "9 cells have an even row and an even column, and no tile covers two of them. There are only 8 tiles, so the hole must be one of those cells.",
    "five-wide": () =>
      "Whichever tile covers the cell between the hole and the end of the board cuts off two cells in a corner.",
  } as Record<string, (size: Cell) => string>,
  noTiling: (reason: string) => `This board has no tiling. ${reason}`,
  noHole: "Tile it with no hole",
  useHole: (cell: Cell) => `Put the hole at ${at(cell)}`,
  judgeSummary,
  judgeRefusals: {
    board: ({ name, may_say_no }: Judge) =>
      may_say_no
        ? `The boards of ${name} have no hole. Empty that field, or type an input below.`
        : `The boards of ${name} are squares with a hole, whose side is 2^k.`,
    variant: ({ name }: Judge) => `${name} takes only variant 0.`,
    numbering: ({ name }: Judge) => `${name} numbers row by row, which goes up to a side of 2^16.`,
  },
  badInput: "That is not this judge’s input for one board that has a tiling.",
  linkCopied: "The link is copied.",
  linkNotCopied: "This browser would not copy it. Use the address bar.",
  badAddress: "Part of the address means nothing here, and was left out.",
  trapped: "The solver stopped unexpectedly, and was started again.",
  refused: "That could not be done.",
  size,
  tileCount,
  summary: (sides: Cell, tiles: bigint) => `${size(sides)} · ${tileCount(tiles)}`,
  holeAt: (cell: Cell) => `The hole · ${at(cell)}`,
  tileAt: (id: string, cells: Cell[]) => `Tile ${id} · ${cells.map(at).join(" ")}`,
  labelAt: (label: string, cell: Cell) => (label ? `${label} · ${at(cell)}` : at(cell)),
  mendFirst: "First mend what is marked above.",
  saved: (name: string, hasCommand: boolean) =>
    `Saved as ${name}.${hasCommand ? " This command writes the same bytes:" : ""}`,
  notCopied: "This browser would not copy it. Save the text, or use this command:",
  copied: "Copied. This command writes the same bytes:",
  tooLargeToCopy:
    "The page copies up to 16 MiB, and saves up to 256 MiB. This command has no limit:",
  tooLarge: "The page saves up to 256 MiB of text. This command has no limit:",
  tooLargeToDraw:
    "A PNG holds about 2,896 × 2,896 cells, and 16,383 on a side. This command draws a window of the board:",
  tooLargeForSvg:
    "An SVG holds up to 65,536 cells, and a PNG far more. This command draws a window of the board:",

  tooManySteps: "Steps are shown for boards of up to 64 × 64.",
  shrink: "Use 16 × 16",
  stepCount: (step: number, last: number) => `${step} / ${last}`,
  tile: "tile",
  inHand: "In hand",
  part: ([rows, cols]: Cell, origin: Cell) => `${rows}×${cols} at ${at(origin)}`,
  beginning: "The stack holds the whole board. Press play.",
  splitting: ([rows, cols]: Cell, origin: Cell) =>
    `Split the ${rows} × ${cols} at ${at(origin)}, and push its parts.`,
  laying: (id: string) => `Lay tile ${id}.`,
  sharing: "Each quadrant knows its IDs, so none waits for another.",
  centreWaits: "Each quadrant knows its IDs. The centre tile waits until all are done.",
  cannotShare: "This board is tiled in one piece, so it has no quadrants to share out.",
  finished: "That was the last tile. The board is covered.",
  nothingToLay: "The only cell is the hole, so there is no tile to lay.",
  moreBelow: (entries: number) => `↓ ${entries} more`,

  pasted: "Pasted text",
  bytes: (bytes: number) => `${count(bytes)} bytes`,
  remove: "Remove",
  fileTooLarge: "The page takes up to 64 MiB. For more, use the command tromino verify.",
  isAPicture: "This is a picture. The page reads text, so copy the output itself and paste that.",
  cannotOpen: "That could not be opened. It may be a folder, or a file that has changed since.",
  roles: (checked: string, expected: string) =>
    `${checked} is checked as your output, and ${expected} is taken as the expected one.`,
  onlyTwoFiles: (names: string[]) => `Only two files were used: ${names.join(" and ")}.`,
  cancelled: "It was cancelled.",
  again: "Check again",
  valid: "This is a correct tiling.",
  lastIsValid: (boards: number) => `The last of ${boards} boards is a correct tiling.`,
  onlyTheLast: (boards: number) =>
    `Only the last of ${boards} boards was checked. Paste any other on its own to check it.`,
  noBoard: "No board was found.",
  whatABoardIs: "A board has a line for each row, and on it a number for each cell.",
  unreadable: {
    limit: "This is more than the page can read.",
    unreadable: "This is not plain text. Paste the output itself.",
  },
  validBoard: (sides: Cell, hole: Cell | null) =>
    `It is ${size(sides)}, with ${hole ? `the hole at ${at(hole)}, counted from 0` : "no hole"}.`,
  faultAt: (label: string | null, cells: Cell[], hasMore: boolean) =>
    `${label ? `“${label}” is at` : "See"} ${cells.map(at).join(" ")}${hasMore ? " and more" : ""}, counted from 0.`,
  seeLine: (line: number) => `See line ${line}.`,
  holeShouldBe: (found: Cell, wanted: Cell) =>
    `It is at ${at(found)}, and should be at ${at(wanted)}.`,
  looksSwapped: "The row and the column look swapped.",
  looksOffByOne: "One of them may count from 0, and the other from 1.",
  sizeShouldBe: (found: Cell | null, wanted: Cell | null) =>
    `${found ? `What was read is ${size(found)}. ` : ""}It should be ${wanted ? size(wanted) : "a square whose side is 2^k"}.`,
  passedOver: (lines: Cell[], parts: number[]) => {
    const isOne = lines.length === 1 && lines[0]?.[0] === lines[0]?.[1];
    const listed = lines.slice(0, 8).map(range).join(", ") + (lines.length > 8 ? " and more" : "");
    const whole = lines.length ? [`${isOne ? "line" : "lines"} ${listed}`] : [];
    return `Passed over: ${[...whole, ...parts.map((line) => `part of line ${line}`)].join("; ")}.`;
  },
  shaded: "The shaded lines were read.",
  notDrawn: "Boards are drawn up to 2,048 × 2,048.",
  invalid: "This is not a correct tiling.",
  faults: {
    "wrong-shape": "A tile’s three cells do not form an L.",
    "too-few-cells": "A tile has fewer than three cells.",
    "too-many-cells": "A tile has more than three cells.",
    "id-used-twice": "Two tiles have the same number.",
    "no-hole": "A tile covers the hole.",
    "several-holes": "More than one cell is left uncovered.",
    "misplaced-hole": "The hole is in the wrong place.",
    "wrong-hole-mark": "The hole is marked in the wrong way.",
    "wrong-size": "The board has the wrong size.",
    overlap: "Two tiles cover the same cell.",
    "off-board": "A tile reaches off the board.",
    ragged: "A line has too many or too few numbers.",
    "cut-off": "The output ends too soon.",
    "run-together": "Numbers have no space between them.",
    "stray-text": "Some text is no part of the answer.",
    "unknown-label": "A colour or shape is not one of those allowed.",
    "wrong-yes-or-no": "It is wrong about whether there is a tiling.",
    "missing-file": "A file is missing.",
    "damaged-file": "A file does not have the bytes that it should.",
  } as Record<string, string>,
  remedies: {
    loose: () => "past its other lines",
    size: () => "as a rectangle of any size",
    width: (width) => `in columns ${width} characters wide`,
    "tile-mark": (mark) => `as ${mark}s`,
    alphabet: (letters) => `in the letters ${letters}`,
    base: (base) => `counting from ${base}`,
    format: (format) => (format === "tiles" ? "as a line for each tile" : "as binary numbers"),
    dtype: () => "as binary numbers of another width",
  } as Record<string, (value: string) => string>,
  wouldFitBetter: (changes: string[]) => `Most of it is right if read ${changes.join(", ")}.`,
  wouldPass: (changes: string[]) => `It passes if read ${changes.join(", ")}.`,
  readAs: (changes: string[]) => `It was read ${changes.join(", ")}.`,
  takeRemedy: "Read it that way",
  undo: "Read it as before",
  showFault: "Go to the fault",
  showCell: "Go to the cell",
  sideHas: (isOurs: boolean, facts: string) => `${isOurs ? "Yours" : "Expected"}: ${facts}`,
  numbered: ({ name, quadrants, first }: Numbering, example: string) => {
    const corners = quadrants.split(",").map((corner) => CORNERS[corner]);
    const order = name === "row-major" ? "" : `; quadrants ${corners.join(", ")}`;
    return `${NUMBERINGS[name]}${order}; from ${first}. For example, ${example}`;
  },
  otherTiles: (cell: Cell) =>
    `Both are correct, but other tiles cover ${at(cell)}. A board has many tilings.`,
  firstOtherLine: (line: number) => `They first differ on line ${line}.`,
  inCase: (number: number) => `This is in case ${number}.`,
  noSuchLine: "the text has ended",
  aspects: {
    "same-bytes": "The two are the same, byte for byte.",
    "same-text": "The two have the same text. To compare line ends too, open both as files.",
    "line-ends": "A strict judge would reject it: only the line ends or the encoding differ.",
    "broken-expected":
      "The expected output is not a correct tiling, so yours was not compared with it.",
    unreadable: "One of the two is not plain text, so they were not compared.",
    "case-count": "Any judge would reject it: the two have different numbers of boards.",
    "broken-answer": "Any judge would reject it: yours is not a correct tiling.",
    size: "A judge would reject it: the size differs.",
    hole: "A judge would reject it: the hole is elsewhere.",
    tiling: "A judge that compares text would reject it: the tiles differ.",
    numbering: "A judge that compares text would reject it: the numbers differ.",
    "hole mark": "A judge would reject it: the hole is marked differently.",
    spacing: "A strict judge would reject it: the text around the numbers differs.",
  } as Record<string, string>,
};

export type Words = typeof english;
