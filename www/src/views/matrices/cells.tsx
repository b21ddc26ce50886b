// A grid of coloured cells, with their numbers where they fit.

import type { ComponentChildren, SVGAttributes } from "preact";
import { compact, ROUNDING } from "../../locales/format";
import { logarithmic, shareOf } from "../../state/scale";
import { Raster } from "../../ui/raster";
import { rem, type Size } from "../../ui/size";
import { paintShares, palette } from "../parts/colours";

export interface CellsProps extends Size {
  /** Row by row. */
  values: ArrayLike<number>;
  columns: number;
  peak: number;
  name: string;
  svg?: SVGAttributes<SVGSVGElement>;
  children?: ComponentChildren;
}

/** Digits are about this many ems wide. */
const DIGIT = 0.54;

export function Cells({ values, columns, peak, width, height, name, svg, children }: CellsProps) {
  const rows = values.length / Math.max(1, columns);
  const [across, down] = [width / columns, height / rows];
  const share = shareOf(peak);
  const paint = (pixels: Uint32Array) => paintShares(pixels, values, share);
  const font = Math.max(0.75 * rem.value, Math.min(1.5 * rem.value, across / 3.7, down / 1.5));
  const room = Math.floor((across - 2) / (DIGIT * font));
  const numbered = room >= 5 && down >= font;
  const lines = (count: number, line: (at: number) => string) =>
    Array.from({ length: count - 1 }, (_, i) => line(i + 1)).join("");
  return (
    <div class="cells-box" style={{ width: `${width}px`, height: `${height}px` }}>
      <Raster
        columns={columns}
        rows={rows}
        box={{ left: 0, top: 0, width, height }}
        paint={paint}
        inputs={[values, peak, logarithmic.value, palette.value]}
      />
      <svg width={width} height={height} role="img" aria-label={name} {...svg}>
        {Math.min(across, down) >= 8 && rows > 0 && (
          <path
            class="rules"
            d={
              lines(columns, (i) => `M${i * across} 0V${height}`) +
              lines(rows, (i) => `M0 ${i * down}H${width}`)
            }
          />
        )}
        {numbered && (
          <g class="numbers" font-size={font}>
            {Array.from(values, (value, i) => (
              <text
                key={i}
                class={Math.abs(share(value)) > 0.62 ? "on-strong" : ""}
                x={((i % columns) + 0.5) * across}
                y={(Math.floor(i / columns) + 0.5) * down + 0.35 * font}
              >
                {value !== 0 && Math.abs(value) < ROUNDING * peak ? "≈0" : compact(value, room)}
              </text>
            ))}
          </g>
        )}
        <rect class="outline" width={width} height={height} />
        {children}
      </svg>
    </div>
  );
}
