// Which keys are for typing a board, wherever the focus is.

import { takesText } from "../dom.ts";
import { CELL_KEY } from "./typing.ts";

/** People type these between digits. */
const SEPARATORS = [" ", ","];

/** `type` is given digits, Backspace, Enter, and any other character that comes among them, while the board `isOpen` to them. */
export function onBoardKey(
  section: HTMLElement,
  board: HTMLElement,
  isOpen: () => boolean,
  type: (key: string) => void,
): void {
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as Element;
    const isElsewhere = section.hidden || takesText(target) || target.closest("dialog");
    if (isElsewhere || !isOpen() || ctrlKey || metaKey || altKey) return;
    const isEditing = section.dataset.mode === "edit";

    const isForBoard =
      CELL_KEY.test(key) ||
      (target === board && (key.length === 1 || key === "Enter" || key === "Backspace")) ||
      (isEditing && key === "Backspace");
    if (!isForBoard) return;
    event.preventDefault();
    board.focus({ preventScroll: true });
    if (!SEPARATORS.includes(key)) type(key);
  });
}
