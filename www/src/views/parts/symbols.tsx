import { classColour, classSymbol } from "./colours";

export function ClassMark({ index }: { index: number }) {
  return (
    <svg class="class-mark" viewBox="-10 -10 20 20" aria-hidden="true">
      <path d={classSymbol(index, 7)() ?? ""} fill={classColour(index)} />
    </svg>
  );
}

/** A weight's TeX name, such as a_{10}, as its letter and its subscript. */
export function splitLabel(label: string) {
  return [label.charAt(0), label.slice(3, -1)] as const;
}

/** A weight's name inside an SVG `text`. */
export function WeightName({ label }: { label: string }) {
  const [letter, subscript] = splitLabel(label);
  return (
    <>
      <tspan class="letter">{letter}</tspan>
      <tspan class="subscript" dy="0.25em">
        {subscript}
      </tspan>
    </>
  );
}
