import { useLayoutEffect } from "preact/hooks";
import { useSize } from "./size";
import { Tex } from "./text";

/** An equation at full size, broken after a relation or sign, and shrunk only if that is not enough. */
export function Equation({ tex, oneLine }: { tex: string; oneLine?: boolean }) {
  const [ref, { width }] = useSize();
  // Live numbers change on every frame of a drag, but the width hardly does.
  const shape = tex.replace(/\d/g, "0");
  useLayoutEffect(() => {
    const box = ref.current;
    const fit = () => {
      if (!box || width === 0) return;
      box.style.fontSize = "";
      const excess = box.scrollWidth / Math.max(1, box.clientWidth);
      if (excess > 1) box.style.fontSize = `${0.985 / excess}rem`;
    };
    fit();
    if (document.fonts.status === "loading") document.fonts.ready.then(fit);
  }, [shape, width]);
  return (
    <div class={oneLine ? "equation one-line" : "equation"} ref={ref}>
      <Tex tex={tex} display />
    </div>
  );
}
