import type { Words } from "./english";
import type { Cell, Judge } from "./library";

const at = ([row, col]: Cell) => `(${row}, ${col})`;
const count = (number: number | bigint) => number.toLocaleString("zh");
const size = ([rows, cols]: Cell) => `${count(rows)} × ${count(cols)}`;
const tileCount = (tiles: bigint) => `${count(tiles)} 块骨牌`;
const range = ([first, last]: Cell) => (first === last ? `${first}` : `${first}–${last}`);

const NUMBERINGS: Record<string, string> = {
  preorder: "中心骨牌在先",
  postorder: "中心骨牌在后",
  "row-major": "逐行编号",
};
const CORNERS: Record<string, string> = { tl: "左上", tr: "右上", bl: "左下", br: "右下" };
const FIELDS: Record<string, string> = {
  N: "边长",
  row: "特殊方格的行",
  col: "特殊方格的列",
  x: "特殊方格的列",
  y: "特殊方格自下而上的行",
  rows: "行数",
  cols: "列数",
};
const SOURCES: Record<string, string> = {
  padded: "每个数占 4 格的题目",
  textbook: "多数教材、洛谷 B2163、Timus 1401",
  chessboard: "读写 Chessboard.in 的题目",
  noip2007: "NOIP 2007 初赛",
  "luogu-p1911": "洛谷 P1911",
  "luogu-p1228": "洛谷 P1228",
  hackerrank: "HackerRank",
  baekjoon14601: "Baekjoon 14600、14601",
  cses2423: "CSES 2423",
  uva10230: "UVa 10230 的一份公开题解",
};

function judgeSummary(judge: Judge): string {
  const fields = judge.fields.map((name) => FIELDS[name] ?? ` ${name}`);
  if (judge.cases === "counted") fields.unshift("数据组数");
  const base = judge.may_say_no ? "" : `，行列从 ${judge.base} 起`;
  const cells = { id: "编号", colour: "颜色", shape: "形状" }[judge.tile_mark];
  const grid = judge.may_say_no
    ? ` NO，或 YES 和每格的${cells}`
    : `每格的${cells}，特殊方格为 ${judge.hole_mark}`;
  const answer = judge.tile_line ? "骨牌的列表，每块一行" : grid;
  return `输入${fields.join("、")}${base}。输出${answer}。来源：${SOURCES[judge.name] ?? judge.source}。`;
}

export const chinese: Words = {
  tag: "zh-Hans",
  otherLanguage: "en",
  text: {
    title: "Tromino：棋盘覆盖",
    language: "English",
    views: "视图",
    board: "棋盘",
    steps: "步骤",
    check: "检查",
    map: "棋盘。方向键移动，回车键放置特殊方格，+ 和 − 缩放，0 显示全部。",
    zoomIn: "放大",
    zoomOut: "缩小",
    fit: "显示整个棋盘",
    target: "前往特殊方格",
    size: "大小",
    sizeHint: "例如 16、5x8 或 2^32",
    smaller: "边长减半",
    larger: "边长加倍",
    hole: "特殊方格",
    holeHint: "行和列，从 0 开始",
    randomHole: "随机",
    variant: "变体",
    nextVariant: "下一个",
    numbering: "编号方式",
    files: "导出",
    dialect: "文本格式",
    plain: "纯数字",
    judgeInput: "题目的输入",
    goTo: "前往某一格",
    go: "前往",
    licences: "许可证",
    undo: "撤销",
    redo: "重做",
    swap: "交换",
    copyLink: "复制链接",
    copy: "复制文本",
    save: "保存文本",
    working: "正在处理…",
    cancel: "取消",
    rewind: "回到开头",
    back: "上一步",
    play: "播放或暂停",
    forward: "下一步",
    finish: "跳到结尾",
    step: "步骤",
    speed: "速度",
    usualSpeed: "速度：自动",
    slowest: "每 2 秒 1 步",
    slow: "每秒 1 步",
    fast: "每秒 4 步",
    fastest: "每秒 20 步",
    together: "四个象限同时进行",
    stack: "工作栈",
    ids: "编号",
    answer: "你的程序的输出",
    open: "打开文件",
    tileMark: "格子里写的是",
    markId: "每块骨牌各自的编号",
    markColour: "颜色，可以重复使用",
    markShape: "形状，从 1 到 4",
    loose: "忽略提示语和其他行",
    strict: "指定大小和特殊方格",
    compare: "与标准输出对比",
    expected: "标准输出",
    invitation: "粘贴或拖入你的程序的输出。",
    privacy: "内容不会离开这个浏览器。",
    example: "看一个例子",
  },
  putHole: (cell) => `把特殊方格移到 ${at(cell)}`,
  clickHint: "点击格子可移动特殊方格。",
  tapHint: "轻点格子可查看骨牌。",
  zoomHint: "已全部覆盖，放大可看到骨牌。",
  numberings: NUMBERINGS,
  hasOneNumbering: "只有边长为 2^k 的正方形的变体 0 才有其他编号方式。",
  judgeHasNoNumbers: "该题输出的是颜色或形状，不含骨牌的编号。",
  refusals: {
    size: () => "大小写成边长，或“行数x列数”，范围是 1 到 2^32。",
    hole: () => "格子写成行和列，例如 1,2。",
    "off-board": ([rows, cols]) =>
      `这一格不在棋盘上。行从 0 到 ${rows - 1}，列从 0 到 ${cols - 1}。`,
    variant: () => "变体是 0 到 2^64 − 1 之间的整数。",
    numbering: () => "逐行编号只适用于变体 0，且棋盘须是边长为 2^k 的正方形，最大 2^16。",
    "cell-count": () => "每块骨牌盖住 3 格，而要覆盖的格数不是 3 的倍数。",
    "one-wide": () => "骨牌高 2 格、宽 2 格，一块也放不下。",
    "two-wide": () =>
      "在宽为 2 的棋盘上，骨牌两两拼成长为 3 的块，这个特殊方格会留下一个盖不到的格子。",
    "three-wide": () => "在宽为 3 的棋盘上，骨牌两两拼成长为 2 的块，所以长度必须是偶数。",
    "five-by-five": () =>
      "行和列都是偶数的格子有 9 个，一块骨牌最多盖住其中一个。骨牌只有 8 块，所以特殊方格必须是这 9 格之一。",
    "five-wide": () => "无论哪块骨牌盖住特殊方格与棋盘一端之间的那一格，都会把角上的两格隔开。",
  },
  noTiling: (reason) => `这个棋盘无法覆盖。${reason}`,
  noHole: "去掉特殊方格再覆盖",
  useHole: (cell) => `把特殊方格放在 ${at(cell)}`,
  judgeSummary,
  judgeRefusals: {
    board: ({ name, may_say_no }) =>
      may_say_no
        ? `${name} 的棋盘没有特殊方格。请清空那一栏，或在下面填写输入。`
        : `${name} 的棋盘是边长为 2^k 的正方形，且有特殊方格。`,
    variant: ({ name }) => `${name} 只支持变体 0。`,
    numbering: ({ name }) => `${name} 逐行编号，边长最大为 2^16。`,
  },
  badInput: "这不是该题的一组输入，或者这个棋盘无法覆盖。",
  linkCopied: "链接已复制。",
  linkNotCopied: "浏览器不允许复制，请从地址栏复制。",
  badAddress: "地址中有一部分无法识别，已忽略。",
  trapped: "求解器意外停止，已重新启动。",
  refused: "无法完成。",
  size,
  tileCount,
  summary: (sides, tiles) => `${size(sides)} · ${tileCount(tiles)}`,
  holeAt: (cell) => `特殊方格 · ${at(cell)}`,
  tileAt: (id, cells) => `骨牌 ${id} · ${cells.map(at).join(" ")}`,
  labelAt: (label, cell) => (label ? `${label} · ${at(cell)}` : at(cell)),
  mendFirst: "请先改正上面标出的问题。",
  saved: (name, hasCommand) =>
    `已保存为 ${name}。${hasCommand ? "下面的命令写出相同的字节：" : ""}`,
  notCopied: "浏览器不允许复制。请保存文本，或使用下面的命令：",
  copied: "已复制。下面的命令写出相同的字节：",
  tooLargeToCopy: "本页最多复制 16 MiB，最多保存 256 MiB。下面的命令没有限制：",
  tooLarge: "本页最多保存 256 MiB 的文本。下面的命令没有限制：",
  tooLargeToDraw: "PNG 约能容纳 2,896 × 2,896 格，每边最多 16,383 格。下面的命令画出棋盘的一部分：",
  tooLargeForSvg: "SVG 最多容纳 65,536 格，PNG 能容纳更多。下面的命令画出棋盘的一部分：",

  tooManySteps: "步骤演示最大支持 64 × 64 的棋盘。",
  shrink: "改为 16 × 16",
  stepCount: (step, last) => `${step} / ${last}`,
  tile: "骨牌",
  inHand: "正在处理",
  part: ([rows, cols], origin) => `${at(origin)} 处的 ${rows}×${cols}`,
  beginning: "栈里是整个棋盘。请按播放。",
  splitting: ([rows, cols], origin) => `分割 ${at(origin)} 处的 ${rows} × ${cols}，各部分入栈。`,
  laying: (id) => `放置骨牌 ${id}。`,
  sharing: "每个象限都已知道自己的编号，互不等待。",
  centreWaits: "每个象限都已知道自己的编号。中心骨牌等它们全部完成后再放。",
  cannotShare: "这个棋盘是整块覆盖的，没有可以分头处理的象限。",
  finished: "这是最后一块骨牌，棋盘覆盖完毕。",
  nothingToLay: "唯一的格子就是特殊方格，不需要骨牌。",
  moreBelow: (entries) => `↓ 还有 ${entries} 项`,

  pasted: "粘贴的文本",
  bytes: (bytes) => `${count(bytes)} 字节`,
  remove: "移除",
  fileTooLarge: "本页最多接受 64 MiB。更大的文件请用命令 tromino verify。",
  isAPicture: "这是一张图片。本页只能读文字，请复制输出的文字再粘贴。",
  cannotOpen: "无法打开。它可能是文件夹，或者文件已被改动。",
  roles: (checked, expected) => `${checked} 作为你的输出接受检查，${expected} 作为期望输出。`,
  onlyTwoFiles: (names) => `只使用了两个文件：${names.join(" 和 ")}。`,
  cancelled: "已取消。",
  again: "重新检查",
  valid: "这是正确的覆盖。",
  lastIsValid: (boards) => `共 ${boards} 个棋盘，最后一个是正确的覆盖。`,
  onlyTheLast: (boards) => `只检查了 ${boards} 个棋盘中的最后一个。要检查其他棋盘，请单独粘贴。`,
  noBoard: "没有找到棋盘。",
  whatABoardIs: "棋盘的每一行占一行文字，每个格子写一个数。",
  unreadable: {
    limit: "内容超出了本页能读取的范围。",
    unreadable: "这不是纯文本。请直接粘贴输出的文字。",
  },
  validBoard: (sides, hole) =>
    `大小为 ${size(sides)}，${hole ? `特殊方格在 ${at(hole)}，行列从 0 起` : "没有特殊方格"}。`,
  faultAt: (label, cells, hasMore) =>
    `${label ? `“${label}”位于` : "请看"} ${cells.map(at).join(" ")}${hasMore ? " 等处" : ""}，行列从 0 起。`,
  seeLine: (line) => `请看第 ${line} 行。`,
  holeShouldBe: (found, wanted) => `它在 ${at(found)}，应该在 ${at(wanted)}。`,
  looksSwapped: "行和列像是写反了。",
  looksOffByOne: "可能一边从 0 数起，另一边从 1 数起。",
  sizeShouldBe: (found, wanted) =>
    `${found ? `读到的是 ${size(found)}。` : ""}应该是${wanted ? ` ${size(wanted)}` : "边长为 2^k 的正方形"}。`,
  passedOver: (lines, parts) => {
    const listed = lines.slice(0, 8).map(range).join("、");
    const whole = lines.length ? [`第 ${listed} 行${lines.length > 8 ? "等" : ""}`] : [];
    return `已忽略${[...whole, ...parts.map((line) => `第 ${line} 行的一部分`)].join("，以及")}。`;
  },
  shaded: "有底色的行是读到的棋盘。",
  notDrawn: "最大只能画出 2,048 × 2,048 的棋盘。",
  invalid: "这不是正确的覆盖。",
  faults: {
    "wrong-shape": "有一块骨牌的三个格子不成 L 形。",
    "too-few-cells": "有一块骨牌不足三格。",
    "too-many-cells": "有一块骨牌超过三格。",
    "id-used-twice": "两块骨牌用了同一个编号。",
    "no-hole": "特殊方格被骨牌盖住了。",
    "several-holes": "不止一个格子没有被覆盖。",
    "misplaced-hole": "特殊方格的位置不对。",
    "wrong-hole-mark": "特殊方格的标记不对。",
    "wrong-size": "棋盘的大小不对。",
    overlap: "两块骨牌盖住了同一个格子。",
    "off-board": "有一块骨牌超出了棋盘。",
    ragged: "有一行的数字太多或太少。",
    "cut-off": "输出提前结束了。",
    "run-together": "数字之间没有分隔，连在了一起。",
    "stray-text": "有不属于答案的文字。",
    "unknown-label": "出现了不允许的颜色或形状。",
    "wrong-yes-or-no": "对是否有解的判断是错的。",
    "missing-file": "缺少一个文件。",
    "damaged-file": "有一个文件的内容不对。",
  },
  remedies: {
    loose: () => "忽略其他行",
    size: () => "允许任意大小的矩形",
    width: (width) => `每 ${width} 个字符为一格`,
    "tile-mark": (mark) => `把格子里的内容当作${mark === "colour" ? "颜色" : "形状"}`,
    alphabet: (letters) => `使用 ${letters} 这些符号`,
    base: (base) => `行列从 ${base} 起`,
    format: (format) => (format === "tiles" ? "每行是一块骨牌" : "当作二进制数"),
    dtype: () => "当作另一种宽度的二进制数",
  },
  wouldFitBetter: (changes) => `换一种读法，大部分是对的：${changes.join("，")}。`,
  wouldPass: (changes) => `换一种读法就能通过：${changes.join("，")}。`,
  readAs: (changes) => `已换一种读法：${changes.join("，")}。`,
  takeRemedy: "按这种读法检查",
  undo: "按原来的方式读",
  showFault: "前往出错处",
  showCell: "前往该格",
  sideHas: (isOurs, facts) => `${isOurs ? "你的输出" : "标准输出"}：${facts}`,
  numbered: ({ name, quadrants, first }, example) => {
    const corners = quadrants.split(",").map((corner) => CORNERS[corner]);
    const order = name === "row-major" ? "" : `，象限顺序为${corners.join("、")}`;
    return `${NUMBERINGS[name]}${order}，从 ${first} 开始。例如 ${example}`;
  },
  otherTiles: (cell) => `两者都正确，但盖住 ${at(cell)} 的骨牌不同。同一个棋盘有很多种覆盖。`,
  firstOtherLine: (line) => `从第 ${line} 行开始不同。`,
  inCase: (number) => `出在第 ${number} 组数据。`,
  noSuchLine: "文本已经结束",
  aspects: {
    "same-bytes": "两者逐字节相同。",
    "same-text": "两者的文字相同。要连换行符一起比较，请把两者都作为文件打开。",
    "line-ends": "严格的评测机会判错：只有换行符或编码不同。",
    "broken-expected": "标准输出本身不是正确的覆盖，所以没有与它比较。",
    unreadable: "其中一个不是纯文本，所以没有比较。",
    "case-count": "任何评测机都会判错：两者的棋盘个数不同。",
    "broken-answer": "任何评测机都会判错：你的输出不是正确的覆盖。",
    size: "评测机会判错：棋盘大小不同。",
    hole: "评测机会判错：特殊方格的位置不同。",
    tiling: "比较文本的评测机会判错：骨牌的摆法不同。",
    numbering: "比较文本的评测机会判错：编号不同。",
    "hole mark": "评测机会判错：特殊方格的标记不同。",
    spacing: "严格的评测机会判错：数字以外的文本不同。",
  },
};
