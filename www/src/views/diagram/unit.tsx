import type { Unit } from "curvature-lab";
import { t } from "../../locales";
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

export function UnitButtons({ unit, left, top }: { unit: number; left: number; top: number }) {
  return (
    <div class="unit-buttons" style={{ left: `${left}px`, top: `${top}px` }}>
      {(["cloneUnit", "silenceUnit"] as const).map((type) => (
        <button
          key={type}
          type="button"
          aria-label={t(`diagram.${type}`, { unit })}
          title={t(`diagram.${type}`, { unit })}
          onClick={() => act({ type, unit })}
        >
          <Icon name={type} />
        </button>
      ))}
    </div>
  );
}
