// A box for one number. It is a text box, because a number box drops what an input method types.

import { useLayoutEffect, useRef } from "preact/hooks";
import { message } from "../../locales";
import { refuse } from "../../state/status";

export interface NumberProps {
  name: string;
  value?: number;
  placeholder?: string;
  whole?: boolean;
  /** Shows every digit. */
  exact?: boolean;
  set(value: number): void;
}

/** What the user meant by `text`, or NaN. A Japanese keyboard gives 。 and ー for the point and the minus. */
function numberIn(text: string, whole?: boolean) {
  const plain = text.normalize("NFKC").trim().replace("。", ".").replace("、", ",").replace(/[−ー]/g, "-");
  // "1,500" is a count, or else could be either of two numbers. Any other comma is a decimal mark.
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(plain))
    return whole ? Number(plain.replaceAll(",", "")) : Number.NaN;
  return /^[-+\d.,e]+$/i.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
}

export function NumberBox({ name, value, placeholder, whole, exact, set }: NumberProps) {
  const box = useRef<HTMLInputElement>(null);
  const typing = useRef({ edited: false, entered: false }).current;
  // Writing to the box while the user types would swallow a decimal point or a minus sign.
  const show = () => {
    if (!box.current || typing.edited) return;
    box.current.value =
      value === undefined ? "" : String(whole || exact ? value : Number(value.toPrecision(4)));
  };
  useLayoutEffect(show);

  function commit() {
    const text = box.current?.value.trim();
    if (!typing.edited) return;
    typing.edited = false;
    typing.entered = false;
    if (text) {
      const number = numberIn(text, whole);
      if (whole ? Number.isInteger(number) && number >= 0 && number < 2 ** 32 : Number.isFinite(number))
        set(number);
      else refuse(message(whole ? "refusal.notACount" : "refusal.notTyped", { text }));
    }
    // If the value is refused, the old one stays.
    show();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    // The Enter that ends an input method's text comes before that text is final.
    if (event.isComposing) typing.entered = event.key === "Enter" || event.code.endsWith("Enter");
    else if (event.key === "Enter") commit();
    else if (step && value !== undefined && !typing.edited) {
      event.preventDefault();
      set(whole ? Math.max(0, value + step) : Number((value + step).toPrecision(15)));
    }
  }

  return (
    <input
      ref={box}
      class="number"
      type="text"
      role="spinbutton"
      inputMode={whole ? "numeric" : undefined}
      autocomplete="off"
      aria-label={name}
      aria-valuenow={value}
      placeholder={placeholder}
      onInput={() => (typing.edited = true)}
      onChange={commit}
      onBlur={commit}
      onKeyDown={onKeyDown}
      onCompositionEnd={() => typing.entered && setTimeout(commit)}
    />
  );
}
