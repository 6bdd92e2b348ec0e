// The field that takes the map to a cell.

import type { App } from "./app";
import { find } from "./elements";
import { showProblem } from "./fields";
import { plainCell } from "./typing";
import { words } from "./words";

export function goToField({ map }: App): () => void {
  const field = find<HTMLInputElement>("cell");
  const go = () => {
    const [, row, col] = /^(\d+),(\d+)$/.exec(plainCell(field.value)) ?? [];
    const [rows, cols] = map.size ?? [0, 0];
    const isOnBoard = Number(row) < rows && Number(col) < cols;
    const reason = row ? "off-board" : "hole";
    showProblem("cell-problem", isOnBoard ? "" : (words().refusals[reason]?.([rows, cols]) ?? ""));
    if (!isOnBoard) return;
    find("map").scrollIntoView({ block: "nearest" });
    map.visit([Number(row), Number(col)]);
  };
  find("go").addEventListener("click", go);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && go());

  return () => {
    showProblem("cell-problem", "");
    find("go-to").hidden = !map.size || document.body.dataset.view === "steps";
  };
}
