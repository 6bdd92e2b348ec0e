// The Undo and Redo buttons, and their keys.

import { find } from "./elements";
import { discardTyping, isABoardField } from "./fields";
import type { History } from "./history";

export function undoControls(history: History): () => void {
  find("undo").addEventListener("click", () => history.undo());
  find("redo").addEventListener("click", () => history.redo());
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    const key = event.key.toLowerCase();
    const isInText = target instanceof Element && target.matches("input:not([type]), textarea");
    const isForUs = ((ctrlKey || metaKey) && key === "z") || (ctrlKey && key === "y");
    if (!isForUs || (isInText && !isABoardField(target))) return;
    // The browser would undo the last typing, and leave the board as it is.
    event.preventDefault();
    if (shiftKey || key === "y") history.redo();
    else if (!discardTyping()) history.undo();
  });

  // A button that is truly disabled would lose the focus.
  return () => {
    find("undo").ariaDisabled = `${!history.canUndo}`;
    find("redo").ariaDisabled = `${!history.canRedo}`;
  };
}
