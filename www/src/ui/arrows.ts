import type { Pixel } from "./pointer";

const ARROWS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The way that an arrow key points, in screen directions. The key then does not scroll. */
export function arrowOf(event: KeyboardEvent) {
  const move = ARROWS[event.key];
  if (move) event.preventDefault();
  return move;
}
