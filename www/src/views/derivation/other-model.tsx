// A source's lines have no values on a scene that they are not about. This offers one that they are.

import type { Command, ModelSpec } from "curvature-lab";
import { setup } from "../../engine/client";
import { actAll } from "../../state/act";
import { type Family, opened } from "../../state/derivation";
import { T } from "../../ui/text";

type Source = Exclude<Family, "general">;

/** The source's model that is nearest to the scene's, unless the scene's will do. */
function nearestModel(source: Source): ModelSpec | undefined {
  const { model, nature, hidden } = setup.value;
  if (source === "basis") return nature.isLinear ? undefined : { kind: "linear" };
  const hasSigmoids = "activation" in model && model.activation === "sigmoid";
  return hasSigmoids && hidden.length === 1 ? undefined : { kind: "network", hidden: [hidden[0] ?? 2] };
}

export function OtherModel({ source }: { source: Source }) {
  const model = nearestModel(source);
  const use = async () => {
    const commands: Command[] = [];
    if (setup.value.likelihood !== "bernoulli")
      commands.push({ type: "setLikelihood", likelihood: "bernoulli" });
    if (model) commands.push({ type: "setModel", model });
    await actAll(commands);
    opened.value = undefined;
  };
  return (
    <>
      <T k={`derive.needs.${source}`} />
      <button type="button" class="remedy" onClick={use}>
        <T k={`derive.use.${model ? source : "sigmoids"}`} />
      </button>
    </>
  );
}
