import { useState } from "preact/hooks";
import { act } from "../../state/act";
import { counting } from "../../ui/fields";
import { Slider } from "../parts/slider";

/** Drags or types one weight. */
export function WeightEditor({ place, value }: { place: number; value: number }) {
  // The range is fixed when the weight is chosen, or it would run away from the handle.
  const [step] = useState(() => 10 ** Math.ceil(Math.log10(Math.max(5, Math.abs(value)))) / 100);
  const stops = counting(-100, 100).map((n) => Number((n * step).toPrecision(3)));
  return (
    <Slider
      label="inspect.weight"
      stops={stops}
      value={value}
      set={(value, gesture) => act({ type: "setWeight", place, value }, gesture)}
    />
  );
}
