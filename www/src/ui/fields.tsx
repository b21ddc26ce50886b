// Form controls. They send a value and show whatever the engine then holds.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { newId } from "../engine/client";
import { type Key, t } from "../locales";
import { T } from "./text";

export function Check({ label, on, set }: { label: Key; on: boolean; set(on: boolean): void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        role="switch"
        aria-checked={on}
        checked={on}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      <T k={label} />
    </label>
  );
}

interface ChoiceProps {
  on: boolean;
  pick(): void;
  children: ComponentChildren;
}

export function Choice({ on, pick, children }: ChoiceProps) {
  return (
    <button type="button" aria-pressed={on} onClick={pick}>
      {children}
    </button>
  );
}

interface SelectProps<T> {
  name: string;
  value: T;
  options: [T, string][];
  set(value: T): void;
}

export function Select<T>({ name, value, options, set }: SelectProps<T>) {
  const choose = (index: number) => set((options[index] as [T, string])[0]);
  return (
    <select
      aria-label={name}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {options.map(([, text], i) => (
        <option key={i} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface NumberProps {
  name: string;
  value?: number;
  placeholder?: string;
  whole?: boolean;
  /** Shows every digit. */
  exact?: boolean;
  set(value: number): void;
}

export function NumberBox({ name, value, placeholder, whole, exact, set }: NumberProps) {
  const box = useRef<HTMLInputElement>(null);
  const edited = useRef(false);
  // Writing to the box while the user types would swallow a decimal point or a minus sign.
  const show = () => {
    if (!box.current || edited.current) return;
    box.current.value =
      value === undefined ? "" : String(whole || exact ? value : Number(value.toPrecision(4)));
  };
  useLayoutEffect(show);
  const commit = ({ currentTarget: { value: text } }: { currentTarget: HTMLInputElement }) => {
    if (!edited.current) return;
    edited.current = false;
    if (text !== "") set(whole ? Math.max(0, Math.round(Number(text))) : Number(text));
    // If the value is refused, the old one stays.
    show();
  };
  return (
    <input
      ref={box}
      type="number"
      step={whole ? 1 : "any"}
      aria-label={name}
      placeholder={placeholder}
      onInput={() => (edited.current = true)}
      onChange={commit}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit(event)}
    />
  );
}

export function TextBox({ name, value, set }: { name: string; value: string; set(text: string): void }) {
  return (
    <input
      type="text"
      key={value}
      aria-label={name}
      defaultValue={value}
      onChange={(event) => set(event.currentTarget.value)}
    />
  );
}

interface SliderProps extends Omit<NumberProps, "name" | "set"> {
  label: Key;
  /** The values that the handle stops at. Any other can be typed. */
  stops: number[];
  set(value: number, gesture: number): void;
}

export function Slider({ label, stops, set, ...box }: SliderProps) {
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
      <T k={label} />
      <input
        type="range"
        aria-label={t(label)}
        aria-valuetext={String(box.value ?? box.placeholder)}
        max={stops.length - 1}
        value={held ?? Math.max(0, index)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        onPointerUp={release}
        onBlur={release}
        onKeyUp={release}
      />
      <NumberBox name={t(label)} set={(value) => set(value, newId())} {...box} />
    </div>
  );
}

export const counting = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** 1, 2 and 5 times each power of ten, up to and including the last. */
export const decades = (from: number, to: number) =>
  counting(from, to)
    .flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)))
    .slice(0, -2);

export function FileButton({ label, open }: { label: Key; open(file: File): void }) {
  const choose = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    if (file) open(file);
    input.value = "";
  };
  return (
    <label class="button">
      <T k={label} />
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}
