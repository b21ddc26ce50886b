// One way to hear taps, drags and pinches, from a mouse, a pen or fingers.

import { useRef } from "preact/hooks";

export type Pixel = [number, number];

export interface Gesture {
  /** Released without having moved. */
  tap?(at: Pixel): void;
  drag?(at: Pixel, last: Pixel): void;
  end?(): void;
  /** Whether it began on something that moves. A finger that did must not scroll the page. */
  holds?: boolean;
}

interface Handlers {
  press(at: Pixel, event: PointerEvent): Gesture;
  pinch?(centre: Pixel, shift: Pixel, factor: number): void;
}

export function pixelOf(event: MouseEvent): Pixel {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

export const distance = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The browser may have closed a menu already, but its button hears of that only after the press. */
const isMenuOpen = () => document.querySelector('.menu-button[aria-expanded="true"]') !== null;

export function usePointer({ press, pinch }: Handlers) {
  const state = useRef({ down: new Map<number, Pixel>(), gesture: {} as Gesture, moved: false }).current;

  function finish() {
    state.gesture.end?.();
    state.gesture = {};
  }

  function release(event: PointerEvent) {
    const at = state.down.get(event.pointerId);
    state.down.delete(event.pointerId);
    if (at && !state.moved && event.type === "pointerup") state.gesture.tap?.(at);
    finish();
  }

  return {
    onPointerDown(event: PointerEvent) {
      // A press that closes a menu does nothing else.
      if (event.button !== 0 || isMenuOpen()) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      finish();
      state.down.set(event.pointerId, pixelOf(event));
      state.moved = false;
      if (state.down.size === 1) state.gesture = press(pixelOf(event), event);
    },
    onPointerMove(event: PointerEvent) {
      const [at, last] = [pixelOf(event), state.down.get(event.pointerId)];
      // A hand is never quite still during a click.
      if (!last || (!state.moved && distance(at, last) < (event.pointerType === "touch" ? 8 : 4))) return;
      state.moved = true;
      state.down.set(event.pointerId, at);
      const other = [...state.down.values()].find((pixel) => pixel !== at);
      if (!other) return state.gesture.drag?.(at, last);
      const centre: Pixel = [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2];
      const shift: Pixel = [(at[0] - last[0]) / 2, (at[1] - last[1]) / 2];
      pinch?.(centre, shift, Math.max(1, distance(at, other)) / Math.max(1, distance(last, other)));
    },
    onTouchStart(event: TouchEvent) {
      if (event.cancelable && (state.gesture.holds || (pinch && event.touches.length > 1)))
        event.preventDefault();
    },
    onPointerUp: release,
    onPointerCancel: release,
  };
}

/** For a drawing that only hears taps. */
export const useTap = (tap?: (at: Pixel) => void) => usePointer({ press: () => ({ tap }) });
