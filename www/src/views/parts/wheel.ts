// The wheel and the trackpad, as zoom.

import { embedded } from "../../state/layout";

/** The pixels in a pixel, a line and a page, which are the units that a wheel event may come in. */
const UNITS = [1, 33, 400];

export const pageScrolls = () => document.documentElement.scrollHeight > innerHeight + 1;

/**
 * How much `event` magnifies, in proportion to how far the wheel went. Where there is a page to
 * scroll, this one or one around it, the wheel does that, and only Ctrl or a pinch zooms.
 */
export function zoomOf(event: WheelEvent) {
  const isInFrame = window.parent !== window || embedded.peek() !== undefined;
  if (!event.ctrlKey && !event.metaKey && (isInFrame || pageScrolls())) return undefined;
  event.preventDefault();
  const pixels = event.deltaY * (UNITS[event.deltaMode] ?? 1);
  return Math.exp(-Math.max(-100, Math.min(100, pixels)) / 450);
}
