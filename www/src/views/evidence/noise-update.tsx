// A curve's noise, and PRML 7.88 for it in symbols and then in numbers.

import type { Noise, Precisions } from "curvature-lab";
import { summary } from "../../engine/client";
import { setting, texNumber } from "../../locales/format";
import { Equation } from "../../ui/equation";
import { T } from "../../ui/text";

const IN_SYMBOLS = "1/\\beta^{\\text{new}}=\\|\\mathbf t-\\mathbf u\\|^2/(N-{\\textstyle\\sum_i}\\gamma_i)";

function inNumbers({ error, determined, beta }: Noise, count: number) {
  const fraction = `=${texNumber(error)}/(${count}-${texNumber(determined)})`;
  // The engine holds β back where no noise is left to measure, and then the fraction is not its value.
  const isHeld = !(Math.abs((beta * error) / (count - determined) - 1) < 1e-6);
  return isHeld ? "" : `${fraction}=${texNumber(1 / beta)}`;
}

export function NoiseUpdate({ precisions: { noise, atMaximum } }: { precisions: Precisions }) {
  const { beta, axes, points } = summary.value;
  if (beta === undefined) return null;
  const { scale } = axes[1];
  const numbers = atMaximum && noise ? inNumbers(noise, points.length / 3) : "";
  return (
    <div class="noise-update">
      <p class="hint">
        <T k="alpha.noise" beta={setting(beta)} noise={setting(scale / Math.sqrt(beta), 2)} />
      </p>
      <Equation oneLine tex={`${IN_SYMBOLS}${numbers}\\quad(7.88)`} />
    </div>
  );
}
