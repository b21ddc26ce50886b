import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const measure = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** The root font size in pixels. Everything drawn scales with it. */
export const rem = signal(16);

/** How many elements have changed size and have yet to be drawn at the new one. */
export const resizing = signal(0);

export function whileResizing(work: Promise<unknown>) {
  resizing.value++;
  work.then(() => setTimeout(() => resizing.value--));
}

export interface Size {
  width: number;
  height: number;
}

/** The size of an element, which is 0 until it has been laid out. */
export function useSize<E extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<E>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const update = () => {
      const [width, height] = [element.clientWidth, element.clientHeight];
      rem.value = measure();
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    update();
    const observer = new ResizeObserver(() => {
      // Drawing before this frame is painted is safe only where it cannot change the size again,
      // which browsers report as an error.
      if (getComputedStyle(element).contain.includes("size")) return update();
      whileResizing(new Promise(requestAnimationFrame).then(update));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
