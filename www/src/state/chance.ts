// When a fit ends no better than chance, or far worse than its noise: the reason, and the button that cures it.

import type { Command } from "curvature-lab";
import { summary } from "../engine/client";
import { askOnce } from "../engine/use-answer";
import { message } from "../locales";
import { setting } from "../locales/format";
import { modelName } from "./models";
import { both, say, status } from "./status";

/** Adds to what the status line says, unless something else has happened by the time it is known. */
export async function explainPoorFit(kind: "chance" | "misfit", carryOut: (command: Command) => void) {
  const said = status.peek();
  const { value: cure } = await askOnce({ type: "cure" });
  if (status.peek() !== said) return;
  // The points may just be that noisy, and the button for that is there already.
  if (!cure && kind === "misfit") return;
  if (!cure) return say(both(said.message, message("obstacle.unknown")), ...(said.remedies ?? []));
  const { obstacle, model, alpha, weights } = cure;
  const shape = message(summary.peek().nature.isCurve ? "obstacle.curve" : "obstacle.boundary");
  const args = { alpha: setting(alpha), model: modelName(model), shape };
  const others = kind === "misfit" ? (said.remedies ?? []) : [];
  say(
    both(said.message, message(`obstacle.${obstacle}`, args)),
    {
      label: message(`cure.${obstacle}`, args),
      apply: () => carryOut({ type: "adopt", model, alpha, weights: [...weights] }),
    },
    ...others,
  );
}
