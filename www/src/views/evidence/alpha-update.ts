// PRML 7.116 for one weight, in symbols and then in numbers.

import type { Precisions } from "curvature-lab";
import { texNumber, texOperand } from "../../locales/format";
import { splitLabel } from "../parts/symbols";

export function alphaUpdateTex(precisions: Precisions, place: number) {
  const weightName = precisions.labels[place] ?? "";
  const [, subscript] = splitLabel(weightName);
  const alphaName = `\\alpha_{${subscript}}`;
  const gammaName = `\\gamma_{${subscript}}`;

  const alpha = texNumber(precisions.alphas[place] ?? 0);
  const variance = texNumber(precisions.variances[place] ?? 0);
  const gamma = texNumber(precisions.gammas[place] ?? 0);
  const weight = texOperand(precisions.weights[place] ?? 0);
  const nextAlpha = precisions.next[place] ?? 0;

  const gammaLine = `${gammaName}=1-${alphaName}\\Sigma_{ii}=1-${alpha}{\\cdot}${variance}=${gamma}`;
  const alphaInSymbols = `\\frac{${gammaName}}{${weightName}^2}`;
  const alphaInNumbers = `\\frac{${gamma}}{${weight}^2}`;
  // An infinite α is a weight that the next round prunes.
  const result = Number.isFinite(nextAlpha) ? `=${texNumber(nextAlpha)}` : "\\to\\infty";
  const alphaLine = `${alphaName}^{\\text{new}}=${alphaInSymbols}=${alphaInNumbers}${result}`;
  return `${gammaLine},\\quad\\allowbreak${alphaLine}\\quad(7.116)`;
}
