import type { Unit } from "curvature-lab";
import { message, t } from "../../locales";
import { act } from "../../state/act";
import { Icon } from "../../ui/icon";
import { type Box, Raster } from "../../ui/raster";
import { paintShares, palette } from "../parts/colours";

export const THUMBNAIL = 24;

/** What a unit computes, over the part of the plane that the plot shows. */
export function Thumbnail({ unit: { picture }, box }: { unit: Unit; box: Box }) {
  const paint = (pixels: Uint32Array) => paintShares(pixels, picture, 0.75);
  return (
    <Raster
      smooth
      columns={THUMBNAIL}
      rows={THUMBNAIL}
      box={box}
      paint={paint}
      inputs={[picture, palette.value]}
    />
  );
}

/** A curve's unit has one row of values, and is drawn as its own small curve. */
export const isCurve = ({ picture }: Unit) => picture.length === THUMBNAIL;

export function Sparkline({ unit: { picture }, box }: { unit: Unit; box: Box }) {
  const spot = (value: number, i: number) =>
    `${box.left + (box.width * i) / (THUMBNAIL - 1)} ${box.top + box.height * (0.5 - 0.42 * value)}`;
  return <path class="series model" d={`M${Array.from(picture, spot).join("L")}`} />;
}

interface Props {
  unit: Unit;
  /** Whether there are several layers, so that the buttons' names must say which. */
  isDeep: boolean;
  inRow: boolean;
  left: number;
  top: number;
}

export function UnitButtons({ unit: { layer, index }, isDeep, inRow, left, top }: Props) {
  const name = { unit: isDeep ? message("diagram.unitOf", { unit: index, layer }) : index };
  return (
    <div
      class={inRow ? "unit-buttons side-by-side" : "unit-buttons"}
      style={{ left: `${left}px`, top: `${top}px` }}
    >
      {(["cloneUnit", "silenceUnit"] as const).map((type) => (
        <button
          key={type}
          type="button"
          aria-label={t(`diagram.${type}`, name)}
          title={t(`diagram.${type}`, name)}
          onClick={() => act({ type, unit: index, layer })}
        >
          <Icon name={type} />
        </button>
      ))}
    </div>
  );
}
