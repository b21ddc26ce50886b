import type { Grid, Surface } from "curvature-lab";
import { tints } from "../../ui/colours";
import { type Box, Raster } from "../../ui/raster";
import type { Frame } from "./frame";

/** Where a grid lies in the frame, which may have been panned since the grid was asked for. */
export function boxOf(grid: Grid, { x, y }: Frame): Box {
  const [left, top] = [x(grid.left), y(grid.top)];
  return { left, top, width: x(grid.right) - left, height: y(grid.bottom) - top };
}

export function SurfaceLayer({ surface, frame }: { surface: Surface; frame: Frame }) {
  const { grid, classes, lead } = surface;
  const ramps = tints.value;
  const paint = (pixels: Uint32Array) => {
    for (let i = 0; i < pixels.length; i++) {
      pixels[i] = ramps[(classes[i] as number) % ramps.length]?.[lead[i] as number] as number;
    }
  };
  return (
    <Raster
      smooth
      columns={grid.columns}
      rows={grid.rows}
      box={boxOf(grid, frame)}
      paint={paint}
      inputs={[surface, ramps]}
    />
  );
}
