// A source's lines have no values on a scene that they are not about. This offers one that they are.

import type { Command, ModelSpec } from "curvature-lab";
import { setup } from "../../engine/client";
import { t } from "../../locales";
import { tryOut } from "../../share/switch";
import { actAll } from "../../state/act";
import { type Family, opened } from "../../state/derivation";
import { presets } from "../../state/preset";
import { T } from "../../ui/text";

type Source = Exclude<Family, "general">;

/** The source's model that is nearest to the scene's, unless the scene's will do. */
function nearestModel(source: Source): ModelSpec | undefined {
  const { model, nature, hidden } = setup.value;
  if (source === "basis") return nature.isLinear ? undefined : { kind: "linear" };
  const hasSigmoids = "activation" in model && model.activation === "sigmoid";
  return hasSigmoids && hidden.length === 1 ? undefined : { kind: "network", hidden: [hidden[0] ?? 2] };
}

/** A curve has no classes for the source's model to tell apart, so it is left as it is. */
async function openClasses(source: Source) {
  const preset = presets.value.find(({ shape }) => shape === (source === "basis" ? "blobs" : "xor"));
  if (preset) await tryOut({ type: "preset", preset, keepModel: false }, t(`shape.${preset.shape}`));
}

function changeModel(model?: ModelSpec) {
  const commands: Command[] = [];
  if (setup.value.likelihood !== "bernoulli")
    commands.push({ type: "setLikelihood", likelihood: "bernoulli" });
  if (model) commands.push({ type: "setModel", model });
  return actAll(commands);
}

export function OtherModel({ source }: { source: Source }) {
  const [model, { isCurve }] = [nearestModel(source), setup.value.nature];
  const use = async () => {
    await (isCurve ? openClasses(source) : changeModel(model));
    opened.value = undefined;
  };
  return (
    <>
      <T k={`derive.needs.${source}`} />
      <button type="button" class="remedy" onClick={use}>
        <T k={isCurve ? "derive.use.classes" : `derive.use.${model ? source : "sigmoids"}`} />
      </button>
    </>
  );
}
