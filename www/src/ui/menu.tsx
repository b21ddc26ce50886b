import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Key } from "../locales";
import { Icon } from "./icon";
import { T } from "./text";

interface Props {
  label: ComponentChildren;
  /** The accessible name, where the label alone does not say what the menu is for. */
  name?: string;
  class?: string;
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a panel of controls beside it. */
export function Menu({ label, name, class: style = "", children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (open && button.current && panel.current) place(panel.current, button.current);
  });
  return (
    <>
      <button
        type="button"
        ref={button}
        class={`menu-button ${style}`}
        popovertarget={id}
        aria-label={name}
        aria-expanded={open}
      >
        {label}
        <Icon name="down" />
      </button>
      <div
        id={id}
        ref={panel}
        class="menu"
        popover="auto"
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}

function place(panel: HTMLElement, opener: HTMLElement) {
  const button = opener.getBoundingClientRect();
  // The status line says what the footer's menu did, so it must not be covered.
  const status = opener.closest("footer")?.querySelector("[role=status]")?.getBoundingClientRect();
  const top = Math.min(button.top, status?.top ?? Infinity);
  const [gap, above] = [6, button.top > innerHeight / 2];
  const left = Math.min(button.left, document.documentElement.clientWidth - panel.offsetWidth - gap);
  Object.assign(panel.style, {
    left: `${Math.max(gap, left)}px`,
    top: above ? "auto" : `${button.bottom + gap}px`,
    bottom: above ? `${innerHeight - top + gap}px` : "auto",
    maxHeight: `${(above ? top : innerHeight - button.bottom) - 2 * gap}px`,
  });
}

/** Buttons that each do something and close their menu. */
export function Items({ items, close }: { items: [Key, () => unknown][]; close(): void }) {
  return items.map(([label, apply]) => (
    <button key={label} type="button" class="listed" onClick={() => [close(), apply()]}>
      <T k={label} />
    </button>
  ));
}
