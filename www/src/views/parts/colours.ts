// Colours that are computed with. The rest are in styles/theme.css.

import { computed } from "@preact/signals";
import { rgb } from "d3-color";
import { interpolateNumber, interpolateRgb, piecewise } from "d3-interpolate";
import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3-shape";
import { lookOf } from "../../state/classes";
import { theme } from "../../state/preferences";

const LIGHT = {
  paper: "#ffffff",
  // Blue and vermilion stay apart in every common kind of colour blindness.
  classes: ["#0072b2", "#d55e00", "#a98a00", "#3b4048", "#2fa3dc", "#c9568f", "#7a4a21", "#008d8a"],
  // Purple for negative and green for positive: never a class's colours.
  heights: ["#b9c2cf", "#e9ecef", "#fffbe3"],
  diverging: ["#40004b", "#8a4c9b", "#c9aed4", "#f1f1f1", "#a9dba3", "#3c9450", "#00441b"],
};

const DARK: typeof LIGHT = {
  paper: "#171b22",
  classes: ["#5cb8f5", "#ff9440", "#f0e442", "#e4e8ee", "#8f9dff", "#f58fc4", "#c99b6d", "#3fd6cf"],
  heights: ["#0c0f14", "#2b323e", "#5a5434"],
  diverging: ["#f0d3fa", "#bb80d6", "#69407d", "#262a31", "#2c6b3d", "#5cbf73", "#cdf5cf"],
};

export const palette = computed(() => (theme.value === "dark" ? DARK : LIGHT));

export const classColour = (index: number) => palette.value.classes[lookOf(index) % 8] as string;

const SHAPES = [
  symbolCircle,
  symbolTriangle,
  symbolSquare,
  symbolDiamond,
  symbolCross,
  symbolStar,
  symbolWye,
];

/** A class's mark, centred on the origin, about as heavy as a disc of `radius`. */
export function classSymbol(index: number, radius: number) {
  const shape = lookOf(index) % SHAPES.length;
  return symbol(SHAPES[shape], Math.PI * radius ** 2 * (shape ? 0.85 : 1));
}

/** `count` colours through `stops`, packed for ImageData. */
function ramp(stops: string[], count: number) {
  const [bytes, colours] = [new Uint8ClampedArray(4 * count).fill(255), stops.map((stop) => rgb(stop))];
  for (const [offset, channel] of (["r", "g", "b"] as const).entries()) {
    const level = piecewise(
      interpolateNumber,
      colours.map((colour) => colour[channel]),
    );
    for (let i = 0; i < count; i++) bytes[4 * i + offset] = level(i / (count - 1));
  }
  return new Uint32Array(bytes.buffer);
}

/** For each colour of class, 256 tints from undecided to certain. */
const tints = computed(() => {
  const { paper, classes } = palette.value;
  return classes.map((colour) => ramp([paper, interpolateRgb(paper, colour)(0.34)], 256));
});

/** The same, for each class that a scene can have. */
export const classTints = computed(() =>
  Array.from({ length: 16 }, (_, index) => tints.value[lookOf(index) % 8]),
);

export const heightRamp = computed(() => ramp(palette.value.heights, 256));

const diverging = computed(() => ramp(palette.value.diverging, 255));

/** Colours values that run from −1 to 1 once `scale` has multiplied or mapped them. */
export function paintShares(
  pixels: Uint32Array,
  values: ArrayLike<number>,
  scale: number | ((value: number) => number),
) {
  const [colours, share] = [
    diverging.value,
    typeof scale === "number" ? (value: number) => scale * value : scale,
  ];
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = colours[
      Math.round(127 + 127 * Math.max(-1, Math.min(1, share(values[i] as number))))
    ] as number;
  }
}
