import type { Grid } from "curvature-lab";
import { Raster, type RasterProps } from "../../ui/raster";
import type { Frame } from "./frame";

type Props = { grid: Grid; frame: Frame } & Pick<RasterProps, "paint" | "inputs">;

/** Colours on a grid, placed in a frame that may have been panned since the grid was asked for. */
export function GridLayer({ grid, frame: { x, y }, ...painting }: Props) {
  const [left, top] = [x(grid.left), y(grid.top)];
  const box = { left, top, width: x(grid.right) - left, height: y(grid.bottom) - top };
  return <Raster smooth columns={grid.columns} rows={grid.rows} box={box} {...painting} />;
}
