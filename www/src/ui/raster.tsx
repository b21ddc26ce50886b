import { useLayoutEffect, useRef } from "preact/hooks";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface RasterProps {
  columns: number;
  rows: number;
  box: Box;
  smooth?: boolean;
  /** Writes packed colours, row by row. It is called again when `inputs` change. */
  paint(pixels: Uint32Array): void;
  inputs: unknown[];
}

/** A grid of colours stretched over `box`, to lie beneath an SVG. */
export function Raster({ columns, rows, box, smooth, paint, inputs }: RasterProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (columns * rows === 0) return;
    const image = new ImageData(columns, rows);
    paint(new Uint32Array(image.data.buffer));
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [columns, rows, ...inputs]);
  const style = Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));
  return (
    <canvas
      ref={canvas}
      class={smooth ? "raster" : "raster cells"}
      width={columns}
      height={rows}
      style={style}
    />
  );
}
