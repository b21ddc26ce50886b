// Other models than the current one, drawn in the plot for another panel.

import { spotlight } from "../../state/selection";
import { paintShares, palette } from "../parts/colours";
import { type Frame, pathOf } from "./frame";
import { GridLayer } from "./grid-layer";

export function ChangeLayer({ frame }: { frame: Frame }) {
  const { grid, change } = spotlight.value.effect ?? {};
  if (!grid || !change?.length) return null;
  const paint = (pixels: Uint32Array) => paintShares(pixels, change, 0.7);
  return <GridLayer grid={grid} frame={frame} paint={paint} inputs={[change, palette.value]} />;
}

export function Ghosts({ frame }: { frame: Frame }) {
  return (
    <g class="ghosts">
      {spotlight.value.ghosts?.map(({ line, boundary }, i) => (
        <path key={i} class={`series ${line}`} d={pathOf(boundary, frame)} />
      ))}
    </g>
  );
}
