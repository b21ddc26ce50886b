// Keyboard shortcuts that work anywhere outside a text field.

import { activity, stop } from "../engine/client";
import { advance } from "../lessons/player";
import { saveScene } from "../share/work";
import { act } from "../state/act";
import { dialog } from "../state/dialog";
import { blanked, canEnlarge, enlarged, tab, tabs } from "../state/layout";
import { playing } from "../state/lesson/progress";
import { presenting, togglePresenting, toggleTheme } from "../state/preferences";
import { startRun } from "../state/run";
import { clearSelection, selectedPoint } from "../state/selection";
import { reveal } from "./derivation/reveal";
import { Help } from "./dialogs/help";
import { pageScrolls } from "./parts/wheel";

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

function blank() {
  document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
  blanked.value = true;
}

function enlargeNext() {
  if (canEnlarge.peek())
    enlarged.value = enlarged.value === "plot" ? "views" : enlarged.value ? undefined : "plot";
}

const PLAIN: Record<string, (event: KeyboardEvent) => unknown> = {
  s: ({ shiftKey }) => act({ type: shiftKey ? "back" : "step" }),
  r: () => (activity.peek().running ? stop() : startRun()),
  p: togglePresenting,
  t: toggleTheme,
  e: enlargeNext,
  b: blank,
  ".": blank,
  "?": () => (dialog.value = <Help />),
  escape: () => (presenting.peek() ? togglePresenting() : clearSelection()),
  delete: removeSelected,
  backspace: removeSelected,
};

const PAGES: Record<string, 1 | -1> = { PageDown: 1, PageUp: -1 };
const ARROWS: Record<string, 1 | -1> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const TEXT_FIELDS = "input[type=text], textarea, select";
const USES_ARROWS =
  "[role=application], [role=tab], input[type=range], [tabindex='0']:not(button), :popover-open *";

const isIn = ({ target }: Event, selector: string) => target instanceof Element && target.matches(selector);

/** Whether the focus was last moved with Tab, by someone who then wants the arrows for what has it. */
let hasTabbed = false;

/** Some clickers send arrows. A lecturer's last click must not have given those to a heatmap. */
function isClickerArrow(event: KeyboardEvent) {
  if (event.shiftKey || isIn(event, TEXT_FIELDS)) return false;
  if (presenting.peek() && !hasTabbed) return true;
  const scrolls = (event.key === "ArrowUp" || event.key === "ArrowDown") && pageScrolls();
  return !scrolls && !isIn(event, USES_ARROWS);
}

/** What a clicker's key does. It comes before whatever has the focus. */
function clickerAction(event: KeyboardEvent) {
  const { key } = event;
  if (blanked.peek()) return () => (blanked.value = false);
  // Play sends F5 and Esc in turn. Ctrl+R still reloads.
  if (key === "F5") return () => presenting.peek() || togglePresenting();
  const by = PAGES[key] ?? (isClickerArrow(event) ? ARROWS[key] : undefined);
  return by && !dialog.peek() ? () => page(by) : undefined;
}

function onClickerKey(event: KeyboardEvent) {
  if (event.key === "Tab") hasTabbed = true;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = clickerAction(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

function onKey(event: KeyboardEvent) {
  const key = event.key?.toLowerCase() ?? "";
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.altKey) return;
  if (isCommand && key === "s") {
    event.preventDefault();
    return void saveScene();
  }
  const inMenu = key === "escape" && document.querySelector(":popover-open");
  if (dialog.peek() || event.defaultPrevented || inMenu || isIn(event, TEXT_FIELDS)) return;
  if (!isCommand) {
    tab.value = tabs.peek()[Number(key) - 1] ?? tab.peek();
    PLAIN[key]?.(event);
  } else if (key === "z" || key === "y") {
    event.preventDefault();
    act({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  }
}

export function listenForKeys() {
  addEventListener("keydown", onClickerKey, true);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (hasTabbed = false), true);
  presenting.subscribe(() => (hasTabbed = false));
}
