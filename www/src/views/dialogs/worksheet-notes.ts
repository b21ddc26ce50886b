// What a student must be told before a worked example's numbers can be reproduced.

import type { Summary } from "curvature-lab";
import { type Message, message } from "../../locales";
import { ROUNDING, setting } from "../../locales/format";
import { axisNames } from "../../state/axes";
import { both } from "../../state/status";

/** More than the answers have, so that rounding what is given does not show in them. */
export const GIVEN_DIGITS = 7;

function modelNote({ model, derivation, likelihood, nature, beta }: Summary) {
  return [
    derivation === likelihood && message(nature.isLinear ? "sheet.basis" : "sheet.layers"),
    model.kind === "network" && message(`sheet.${model.activation ?? "sigmoid"}`),
    beta !== undefined && message("sheet.curve", { beta: setting(beta, GIVEN_DIGITS) }),
  ];
}

function scalingNote(scene: Summary) {
  const names = axisNames(scene);
  const scaled = scene.axes.map(
    ({ centre, scale }, i) =>
      (centre !== 0 || scale !== 1) &&
      message("sheet.axis", {
        name: names[i] ?? "",
        centre: setting(Math.abs(centre) < ROUNDING * scale ? 0 : centre, GIVEN_DIGITS),
        scale: setting(scale, GIVEN_DIGITS),
      }),
  );
  return [scaled.some(Boolean) && message("sheet.scaled"), ...scaled];
}

/** One message for each paragraph. */
export function sheetNotes(scene: Summary): Message[] {
  return [modelNote(scene), scalingNote(scene)]
    .map((sentences) => sentences.filter((sentence) => sentence !== false))
    .filter((sentences) => sentences.length > 0)
    .map((sentences) => sentences.reduce((first, second) => both(first, second)));
}
