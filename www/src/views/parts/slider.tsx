// A slider with a box beside it. One drag of its handle is one gesture, and so is undone as one.

import { useRef, useState } from "preact/hooks";
import { newId } from "../../engine/client";
import { type Args, type Key, t } from "../../locales";
import { T } from "../../ui/text";
import { NumberBox, type NumberProps } from "./number-box";

interface SliderProps extends Omit<NumberProps, "name" | "set"> {
  label: Key;
  args?: Args;
  /** The values that the handle stops at. Any other can be typed. */
  stops: number[];
  set(value: number, gesture: number): void;
}

export function Slider({ label, args, stops, set, ...box }: SliderProps) {
  const gesture = useRef(newId());
  const [held, setHeld] = useState<number>();
  const index = stops.findLastIndex((stop) => stop <= (box.value ?? 0));
  const slide = (to: number) => {
    setHeld(to);
    set(stops[to] ?? 0, gesture.current);
  };
  const release = () => {
    gesture.current = newId();
    setHeld(undefined);
  };
  return (
    <div class="slider">
      <T k={label} {...args} />
      <input
        type="range"
        aria-label={t(label, args)}
        aria-valuetext={String(box.value ?? box.placeholder)}
        max={stops.length - 1}
        value={held ?? Math.max(0, index)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        onPointerUp={release}
        onBlur={release}
        onKeyUp={release}
      />
      <NumberBox name={t(label, args)} set={(value) => set(value, newId())} {...box} />
    </div>
  );
}
