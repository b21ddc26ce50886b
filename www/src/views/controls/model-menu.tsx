import type { ModelSpec } from "curvature-lab";
import { setup } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { modelName } from "../../state/status";
import { Choice, counting, decades } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { Slider } from "../parts/slider";

const MODELS: ModelSpec[] = [
  { kind: "linear" },
  { kind: "polynomial", degree: 2 },
  { kind: "gaussian", width: 1 },
  { kind: "network", hidden: 2 },
];
const WIDTHS = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10];
const HIDDEN = [...counting(1, 8), 10, 12, 16, 24, 32, 48, 64];

const setModel = (model: ModelSpec, gesture?: number) => act({ type: "setModel", model }, gesture);

function ModelSize({ model }: { model: ModelSpec }) {
  const set = (field: string) => (value: number, gesture: number) =>
    setModel({ ...model, [field]: value }, gesture);
  switch (model.kind) {
    case "linear":
      return null;
    case "polynomial":
      return (
        <Slider whole label="model.degree" stops={counting(1, 12)} value={model.degree} set={set("degree")} />
      );
    case "gaussian":
      return <Slider label="model.width" stops={WIDTHS} value={model.width} set={set("width")} />;
    case "network":
      return <Slider whole label="model.hidden" stops={HIDDEN} value={model.hidden} set={set("hidden")} />;
  }
}

export function ModelMenu() {
  const { model, activeWeights, outputs } = setup.value;
  const { key, args } = modelName(model);
  return (
    <Menu label={<span>{t(key, args)}</span>} name={`${t("model.label")}: ${t(key, args)}`}>
      {() => (
        <>
          <div class="choices">
            {MODELS.map((option) => (
              <Choice
                key={option.kind}
                on={option.kind === model.kind}
                pick={() => option.kind !== model.kind && setModel(option)}
              >
                <T k={`model.${option.kind}`} />
              </Choice>
            ))}
          </div>
          <ModelSize model={model} />
          <p class="hint">
            <T k="model.weights" count={activeWeights} />{" "}
            {outputs > 1 && <T k="model.outputs" count={outputs} />}
          </p>
        </>
      )}
    </Menu>
  );
}

export function Prior() {
  return (
    <Slider
      label="model.alpha"
      stops={[0, ...decades(-4, 2)]}
      value={setup.value.alpha}
      placeholder={t("model.alphaEach")}
      set={(alpha, gesture) => act({ type: "setAlpha", alpha }, gesture)}
    />
  );
}
