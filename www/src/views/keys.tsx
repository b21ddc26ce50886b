// Keyboard shortcuts that work anywhere outside a text field.

import { activity, stop } from "../engine/client";
import { advance } from "../lessons/player";
import { playing } from "../lessons/progress";
import { act } from "../state/act";
import { dialog } from "../state/dialog";
import { enlarged, tab, tabs } from "../state/layout";
import { presenting, togglePresenting, toggleTheme } from "../state/preferences";
import { startRun } from "../state/run";
import { clearSelection, selectedPoint } from "../state/selection";
import { reveal } from "./derivation/state";
import { Help } from "./dialogs/help";

/** A clicker's two buttons. */
function page(by: 1 | -1) {
  if (playing.peek()) advance(by);
  else if (tab.peek() === "derivation") reveal(by);
  else act({ type: by > 0 ? "step" : "back" });
}

function removeSelected() {
  const index = selectedPoint.peek();
  if (index !== undefined) act({ type: "removePoint", index });
}

const PLAIN: Record<string, () => unknown> = {
  s: () => act({ type: "step" }),
  b: () => act({ type: "back" }),
  r: () => (activity.peek().running ? stop() : startRun()),
  p: togglePresenting,
  t: toggleTheme,
  e: () => (enlarged.value = enlarged.value === "plot" ? "views" : enlarged.value ? undefined : "plot"),
  "?": () => (dialog.value = <Help />),
  escape: () => (presenting.peek() ? togglePresenting() : clearSelection()),
  delete: removeSelected,
  backspace: removeSelected,
};

export function onKey(event: KeyboardEvent) {
  const key = event.key?.toLowerCase() ?? "";
  if (dialog.peek() || event.altKey) return;
  if ((key === "pagedown" || key === "pageup") && !event.ctrlKey) {
    event.preventDefault();
    return page(key === "pagedown" ? 1 : -1);
  }
  const inMenu = key === "escape" && document.querySelector(":popover-open");
  if (
    event.defaultPrevented ||
    inMenu ||
    (event.target as Element).matches?.("input[type=number], input[type=text], textarea, select")
  )
    return;
  if (!event.ctrlKey && !event.metaKey) {
    tab.value = tabs.peek()[Number(key) - 1] ?? tab.peek();
    PLAIN[key]?.();
  } else if (key === "z" || key === "y") {
    event.preventDefault();
    act({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  }
}
