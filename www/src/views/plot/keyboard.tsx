// The plot from the keyboard: a cursor that places points, and arrows that move the selected one.

import { useRef, useState } from "preact/hooks";
import { newId, summary } from "../../engine/client";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { act } from "../../state/act";
import { announce } from "../../state/announce";
import { chosenClass } from "../../state/classes";
import { selectedPoint } from "../../state/selection";
import { arrowOf } from "../../ui/arrows";
import type { Pixel } from "../../ui/pointer";
import { rem } from "../../ui/size";
import type { Frame } from "./frame";
import { pixelOfPoint } from "./marks";
import { positionOf, press } from "./tools";

function announcePoint(index: number, at?: [number, number]) {
  const { points, classes, nature } = summary.peek();
  const [x1 = 0, x2 = 0] = at ?? points.subarray(3 * index);
  announce(
    t(nature.isCurve ? "plot.spokenPlain" : "plot.spoken", {
      number: index + 1,
      name: classes[points[3 * index + 2] ?? 0] ?? "",
      x1: number(x1),
      x2: number(x2),
    }),
  );
}

export function useKeyboard(frame: Frame) {
  const [cursor, setCursor] = useState<Pixel>();
  const gesture = useRef(newId());

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { points, classes, nature } = summary.peek();
    const [index, count, key] = [selectedPoint.peek(), points.length / 3, event.key.toLowerCase()];
    const here =
      index === undefined
        ? (cursor ?? [frame.width / 2, frame.height / 2])
        : pixelOfPoint(points, index, frame);
    const move = arrowOf(event);
    if (move) {
      const stride = rem.peek() * (event.shiftKey ? 0.15 : 1);
      const along = (axis: 0 | 1, most: number) =>
        Math.max(0, Math.min(most, here[axis] + stride * move[axis]));
      const to: Pixel = [along(0, frame.width), along(1, frame.height)];
      const [x1, x2] = positionOf(frame, to);
      setCursor(to);
      if (index === undefined) return announce(`${number(x1)}, ${number(x2)}`);
      act({ type: "movePoint", index, x1, x2 }, gesture.current);
      return announcePoint(index, [x1, x2]);
    }
    gesture.current = newId();
    if (key === "enter") {
      setCursor(here);
      press(frame, here, false).tap?.(here);
    } else if (key === "n" && count > 0) {
      selectedPoint.value = ((index ?? (event.shiftKey ? 0 : -1)) + (event.shiftKey ? count - 1 : 1)) % count;
      announcePoint(selectedPoint.value);
    } else if (key === "c" && !nature.isCurve && index !== undefined) {
      act({ type: "setClass", index, class: ((points[3 * index + 2] ?? 0) + 1) % classes.length });
    } else if (key === "c" && !nature.isCurve) {
      chosenClass.value = (chosenClass.value + 1) % classes.length;
      announce(t("tool.class", { name: classes[chosenClass.value] ?? "" }));
    }
  }

  const arm = rem.value * 0.7;
  const crosshair = cursor && selectedPoint.value === undefined && (
    <path class="ring" d={`M${cursor}m${-arm} 0h${2 * arm}m${-arm} ${-arm}v${2 * arm}`} />
  );
  return { crosshair, handlers: { tabindex: 0, onKeyDown, onBlur: () => setCursor(undefined) } };
}
