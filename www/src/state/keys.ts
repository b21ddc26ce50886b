// Keyboard shortcuts that work anywhere outside a text field.

import { act } from "./act";
import { clearSelection, selectedPoint } from "./selection";

export function onKey(event: KeyboardEvent) {
  if (
    event.defaultPrevented ||
    (event.target as Element).matches("input[type=number], input[type=text], textarea")
  )
    return;
  const key = event.key.toLowerCase();
  const index = selectedPoint.peek();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    act({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (key === "escape") clearSelection();
  else if ((key === "delete" || key === "backspace") && index !== undefined)
    act({ type: "removePoint", index });
}
