// A curve's noise, and PRML 7.88 for it in symbols and then in numbers.

import type { Precisions } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { setting, texNumber } from "../../locales/format";
import { Equation } from "../../ui/equation";
import { T } from "../../ui/text";

const IN_SYMBOLS = "1/\\beta^{\\text{new}}=\\|\\mathbf t-\\mathbf u\\|^2/(N-{\\textstyle\\sum_i}\\gamma_i)";

/** `error` is the root mean square, in the model's units. */
function inNumbers(error: number, count: number, { gammas }: Precisions) {
  const [squares, determined] = [count * error ** 2, gammas.reduce((sum, gamma) => sum + gamma, 0)];
  // Where the weights take up every point, nothing is left to measure the noise by.
  if (count - determined < 1e-9) return "";
  return `=${texNumber(squares)}/(${count}-${texNumber(determined)})=${texNumber(squares / (count - determined))}`;
}

export function NoiseUpdate({ precisions }: { precisions: Precisions }) {
  const { beta, axes, points } = summary.value;
  const error = useAnswer(beta !== undefined && { type: "score" }).value?.rmsError;
  if (beta === undefined) return null;
  const { scale } = axes[1];
  const numbers =
    precisions.atMaximum && error !== undefined
      ? inNumbers(error / scale, points.length / 3, precisions)
      : "";
  return (
    <div class="noise-update">
      <p class="hint">
        <T k="alpha.noise" beta={setting(beta)} noise={setting(scale / Math.sqrt(beta), 2)} />
      </p>
      <Equation oneLine tex={`${IN_SYMBOLS}${numbers}\\quad(7.88)`} />
    </div>
  );
}
