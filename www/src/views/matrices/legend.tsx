import { t } from "../../locales";
import { number } from "../../locales/format";
import { lockedPeak, logarithmic, shareOf } from "../../state/scale";
import { Check } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { Raster } from "../../ui/raster";
import { rem } from "../../ui/size";
import { paintShares, palette } from "../parts/colours";

const STEPS = 101;

export function Legend({ peak }: { peak: number }) {
  const share = shareOf(1);
  const paint = (pixels: Uint32Array) =>
    paintShares(
      pixels,
      Array.from(pixels, (_, i) => (2 * i) / (STEPS - 1) - 1),
      share,
    );
  const box = { left: 0, top: 0, width: 5.5 * rem.value, height: 0.75 * rem.value };
  const text = number(peak || 1, 2);
  const label = (
    <>
      <span class="unseen">{t("scale.label")}</span>
      <span>−{text}</span>
      <span class="ramp">
        <Raster
          smooth
          columns={STEPS}
          rows={1}
          box={box}
          paint={paint}
          inputs={[logarithmic.value, palette.value]}
        />
      </span>
      <span>+{text}</span>
      {peak === lockedPeak.value && <span>{t("scale.locked")}</span>}
      {logarithmic.value && <span>{t("scale.isLog")}</span>}
    </>
  );
  return (
    <Menu class="legend quiet" label={label}>
      {() => (
        <>
          <Check
            label="scale.lock"
            on={lockedPeak.value !== undefined}
            set={(on) => (lockedPeak.value = on ? peak : undefined)}
          />
          <Check label="scale.log" on={logarithmic.value} set={(on) => (logarithmic.value = on)} />
        </>
      )}
    </Menu>
  );
}
