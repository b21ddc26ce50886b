import type { ActivationKind, LikelihoodKind, ModelSpec } from "curvature-lab";
import { setup } from "../../engine/client";
import { type Key, t } from "../../locales";
import { act } from "../../state/act";
import { deepened, MOST_LAYERS, modelName, withLayers } from "../../state/models";
import { describeLikelihood } from "../../state/status";
import { Choice, counting, decades } from "../../ui/fields";
import { Menu } from "../../ui/menu";
import { Says, T } from "../../ui/text";
import { Slider } from "../parts/slider";

const MODELS = [
  { kind: "linear" },
  { kind: "polynomial", degree: 2 },
  { kind: "gaussian", width: 1 },
  { kind: "network", hidden: 2 },
] satisfies ModelSpec[];
const WIDTHS = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10];
const HIDDEN = [...counting(1, 8), 10, 12, 16, 24, 32, 48, 64];
const ACTIVATIONS: ActivationKind[] = ["sigmoid", "tanh", "relu"];
const LIKELIHOODS: LikelihoodKind[] = ["bernoulli", "softmax", "gaussian"];

const setModel = (model: ModelSpec, gesture?: number) => act({ type: "setModel", model }, gesture);

function LinearWeights({ model }: { model: ModelSpec }) {
  // A curve has one input, so without its bias it has one weight.
  const { isCurve } = setup.value.nature;
  const inputs = "inputs" in model ? model.inputs : undefined;
  const option = (label: Key, on: boolean, spec: ModelSpec) => (
    <Choice on={on} pick={() => setModel(spec)}>
      <T k={label} />
    </Choice>
  );
  return (
    <div class="segments">
      {option("model.withBias", inputs === undefined, { kind: "linear" })}
      {!isCurve && option("model.noBias", inputs === 2, { kind: "slopes", inputs: 2 })}
      {option("model.oneWeight", inputs === 1 || (isCurve && inputs === 2), { kind: "slopes", inputs: 1 })}
    </div>
  );
}

function Layers({ model }: { model: ModelSpec & { kind: "network" } }) {
  const { hidden } = setup.value;
  const set = (widths: number[], gesture: number) => setModel(withLayers(model, widths), gesture);
  return (
    <>
      <Slider
        whole
        label="model.depth"
        stops={counting(1, MOST_LAYERS)}
        value={hidden.length}
        // One too many is enough for the engine to name its limit.
        set={(depth, gesture) => set(deepened(hidden, Math.min(depth, MOST_LAYERS + 1)), gesture)}
      />
      {hidden.map((width, layer) => (
        <Slider
          key={layer}
          whole
          label={hidden.length > 1 ? "model.hiddenIn" : "model.hidden"}
          args={{ layer: layer + 1 }}
          stops={HIDDEN}
          value={width}
          set={(to, gesture) => set(hidden.with(layer, to), gesture)}
        />
      ))}
      <div class="segments">
        {ACTIVATIONS.map((activation) => (
          <Choice
            key={activation}
            on={activation === model.activation}
            pick={() => setModel({ ...model, activation })}
          >
            <T k={`activation.${activation}`} />
          </Choice>
        ))}
      </div>
    </>
  );
}

function ModelSize({ model }: { model: ModelSpec }) {
  const set = (field: string) => (value: number, gesture: number) =>
    setModel({ ...model, [field]: value }, gesture);
  switch (model.kind) {
    case "slopes":
    case "linear":
      return <LinearWeights model={model} />;
    case "polynomial":
      return (
        <Slider whole label="model.degree" stops={counting(1, 12)} value={model.degree} set={set("degree")} />
      );
    case "gaussian":
      return <Slider label="model.width" stops={WIDTHS} value={model.width} set={set("width")} />;
    case "network":
      return <Layers model={model} />;
  }
}

function Outputs() {
  const { likelihood: chosen, beta, activeWeights } = setup.value;
  return (
    <>
      <div class="segments">
        {LIKELIHOODS.map((likelihood) => (
          <Choice
            key={likelihood}
            on={likelihood === chosen}
            pick={() => act({ type: "setLikelihood", likelihood })}
          >
            <T k={`likelihood.${likelihood}`} />
          </Choice>
        ))}
      </div>
      {beta !== undefined && (
        <Slider
          label="model.beta"
          stops={decades(-1, 4)}
          value={beta}
          set={(beta, gesture) => act({ type: "setBeta", beta }, gesture)}
        />
      )}
      <p class="hint">
        <Says message={describeLikelihood(setup.value)} /> <T k="model.weights" count={activeWeights} />
      </p>
    </>
  );
}

export function ModelMenu() {
  const { model } = setup.value;
  const { key, args } = modelName(model);
  const family = model.kind === "slopes" ? "linear" : model.kind;
  return (
    <Menu label={<span>{t(key, args)}</span>} name={`${t("model.label")}: ${t(key, args)}`}>
      {() => (
        <div class="model-menu">
          <div class="choices">
            {MODELS.map((option) => (
              <Choice
                key={option.kind}
                on={option.kind === family}
                pick={() => option.kind !== family && setModel(option)}
              >
                <T k={`model.${option.kind}`} />
              </Choice>
            ))}
          </div>
          <ModelSize model={model} />
          <hr />
          <Outputs />
        </div>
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
