// Form controls. They send a value and show whatever their owner then holds.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Key } from "../locales";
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
  disabled?: boolean;
  pick(): void;
  children: ComponentChildren;
}

export function Choice({ on, disabled, pick, children }: ChoiceProps) {
  return (
    <button type="button" aria-pressed={on} disabled={disabled} onClick={pick}>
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

interface TextProps {
  name: string;
  value: string;
  /** Takes the focus when it appears. */
  focused?: boolean;
  set(text: string): void;
}

export function TextBox({ name, value, focused, set }: TextProps) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!focused) return;
    box.current?.focus();
    box.current?.select();
  }, []);
  return (
    <input
      ref={box}
      type="text"
      key={value}
      aria-label={name}
      defaultValue={value}
      onChange={(event) => set(event.currentTarget.value)}
    />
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
