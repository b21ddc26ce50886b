import { signal } from "@preact/signals";
import type { Preset } from "curvature-lab";
import { call, summary } from "../../engine/client";
import { t } from "../../locales";
import { act, preset } from "../../state/act";
import { openFile } from "../../state/open";
import { Choice, counting, FileButton, Slider } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";

const SIZES = [4, 8, 12, 20, 30, 45, 60, 100, 200, 500, 1000, 2000];
const NOISES = counting(0, 50).map((n) => n / 50);

const presets = signal<Preset[]>([]);
call("presets").then(({ value = [] }) => {
  presets.value = value;
  preset.value ??= value[0];
});

function Sampling({ current }: { current: Preset }) {
  const vary = (change: Partial<Preset>, gesture?: number) =>
    act({ type: "preset", preset: { ...current, ...change }, keepModel: true }, gesture);
  return (
    <>
      <Slider
        whole
        label="data.size"
        stops={SIZES}
        value={current.size}
        set={(size, gesture) => vary({ size }, gesture)}
      />
      <Slider
        label="data.noise"
        stops={NOISES}
        value={current.noise}
        set={(noise, gesture) => vary({ noise }, gesture)}
      />
      <button type="button" onClick={() => vary({ seed: current.seed + 1 })}>
        <T k="data.another" />
      </button>
    </>
  );
}

export function DataMenu() {
  const current = preset.value;
  const label = current
    ? t(`shape.${current.shape}`)
    : t("data.own", { count: summary.value.points.length / 3 });
  return (
    <Menu label={<span>{label}</span>} name={`${t("data.label")}: ${label}`}>
      {(close) => (
        <>
          <div class="choices">
            {presets.value.map((option) => (
              <Choice
                key={option.shape}
                on={option.shape === current?.shape}
                pick={() => act({ type: "preset", preset: option, keepModel: false })}
              >
                <T k={`shape.${option.shape}`} />
              </Choice>
            ))}
          </div>
          {current && <Sampling current={current} />}
          <hr />
          <div class="choices">
            <FileButton label="data.open" open={(file) => [openFile(file), close()]} />
            <button type="button" onClick={() => act({ type: "clear" }).then(close)}>
              <T k="data.clear" />
            </button>
          </div>
        </>
      )}
    </Menu>
  );
}
