// What a press on the plot does.

import { computed, signal } from "@preact/signals";
import { newId, setup, summary } from "../../engine/client";
import { act } from "../../state/act";
import { chosenClass } from "../../state/classes";
import { selectedPoint } from "../../state/selection";
import type { Gesture, Pixel } from "../../ui/pointer";
import { rem } from "../../ui/size";
import { type Frame, inUnits, panAndZoom } from "./frame";
import { markRadius, nearestPoint, pixelOfPoint } from "./marks";

export const tool = signal<"place" | "spray" | "erase">("place");
export const brushClass = computed(() => Math.min(chosenClass.value, setup.value.classes.length - 1));

/** The place under a pixel, rounded to the digits that a pixel can tell apart. */
export function positionOf(frame: Frame, [left, top]: Pixel): [number, number] {
  const round = (value: number, pixel: number) => {
    const decimals = Math.ceil(-Math.log10(pixel / 2));
    return decimals >= 0 && decimals <= 20 ? Number(value.toFixed(decimals)) : value;
  };
  const [across, up] = inUnits(frame, 1);
  return [round(frame.x.invert(left), across), round(frame.y.invert(top), up)];
}

function brush(frame: Frame, at: Pixel): Gesture {
  const gesture = newId();
  const stroke = (pixel: Pixel, count: number) => {
    const [centre, radius] = [positionOf(frame, pixel), inUnits(frame, rem.peek())];
    if (tool.peek() === "erase") act({ type: "erase", centre, radius }, gesture);
    else act({ type: "spray", centre: [...centre, brushClass.peek()], spread: radius, count }, gesture);
  };
  let last = at;
  stroke(at, 6);
  return {
    holds: true,
    drag(pixel) {
      if (Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < rem.peek() / 2) return;
      last = pixel;
      stroke(pixel, 2);
    },
  };
}

function grab(frame: Frame, index: number, at: Pixel): Gesture {
  const gesture = newId();
  const [x, y] = pixelOfPoint(summary.peek().points, index, frame);
  const within = (value: number, most: number) => Math.max(0, Math.min(most, value));
  return {
    holds: true,
    tap: () => {
      selectedPoint.value = selectedPoint.peek() === index ? undefined : index;
    },
    drag([left, top]) {
      const to: Pixel = [within(x + left - at[0], frame.width), within(y + top - at[1], frame.height)];
      const [x1, x2] = positionOf(frame, to);
      act({ type: "movePoint", index, x1, x2 }, gesture);
    },
  };
}

export function press(frame: Frame, at: Pixel, touch: boolean): Gesture {
  if (tool.peek() !== "place") return brush(frame, at);
  const { points } = summary.peek();
  const reach = markRadius(points.length / 3) + rem.peek() * (touch ? 0.8 : 0.3);
  const index = nearestPoint(points, frame, at, reach);
  if (index !== undefined) return grab(frame, index, at);
  return {
    tap() {
      if (selectedPoint.peek() !== undefined) selectedPoint.value = undefined;
      else act({ type: "addPoint", point: [...positionOf(frame, at), brushClass.peek()] });
    },
    drag: (to, from) => panAndZoom(frame, to, [to[0] - from[0], to[1] - from[1]], 1),
  };
}
