import type { Surface } from "curvature-lab";
import { classTints } from "../parts/colours";
import type { Frame } from "./frame";
import { GridLayer } from "./grid-layer";

export function SurfaceLayer({ surface, frame }: { surface: Surface; frame: Frame }) {
  const { grid, classes, lead } = surface;
  // A curve has no classes to colour.
  if (classes.length === 0) return null;
  const ramps = classTints.value;
  const paint = (pixels: Uint32Array) => {
    for (let i = 0; i < pixels.length; i++) {
      pixels[i] = ramps[classes[i] as number]?.[lead[i] as number] as number;
    }
  };
  return <GridLayer grid={grid} frame={frame} paint={paint} inputs={[surface, ramps]} />;
}
