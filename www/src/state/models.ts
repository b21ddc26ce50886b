// Naming a model, and changing its layers.

import type { ModelSpec } from "curvature-lab";
import { summary } from "../engine/client";
import { message } from "../locales";
import { setting } from "../locales/format";

export const MOST_LAYERS = 4;

/** By default, as the model of the present scene. */
export function modelName(model: ModelSpec, outputs = summary.peek().outputs) {
  switch (model.kind) {
    case "slopes":
      if (model.inputs > 1) return message("model.noBias.full");
      return message(outputs > 1 ? "model.oneWeight.each" : "model.oneWeight.full");
    case "linear":
      return message("model.linear.full");
    case "polynomial":
      return message("model.polynomial.full", { size: model.degree });
    case "gaussian":
      return message("model.gaussian.full", { size: setting(model.width) });
    case "network": {
      const { hidden, activation = "sigmoid" } = model;
      // With hyphens, it would be read as including the inputs and the output.
      const size = [hidden].flat().join("+");
      return activation === "sigmoid"
        ? message("model.network.full", { size })
        : message("model.layers.full", { size, activation: message(`activation.${activation}`) });
    }
  }
}

/** A network with these layers, and the model's activation if it has one. With no layer, the linear model. */
export function withLayers(model: ModelSpec, hidden: number[]): ModelSpec {
  if (hidden.length === 0) return { kind: "linear" };
  return { kind: "network", hidden, activation: "activation" in model ? model.activation : undefined };
}

/** New layers are as wide as the last. */
export const deepened = (hidden: number[], depth: number) =>
  Array.from({ length: depth }, (_, layer) => hidden[layer] ?? hidden.at(-1) ?? 2);
