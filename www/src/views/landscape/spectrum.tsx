// The eigenvalues of one matrix, as bars on a logarithmic scale. Negative ones point down.

import type { Spectrum } from "curvature-lab";
import { message, t } from "../../locales";
import { number } from "../../locales/format";
import { announce } from "../../state/announce";
import { selectedMode, span } from "../../state/landscape";
import { arrowOf } from "../../ui/arrows";
import { useTap } from "../../ui/pointer";
import { rem, useSize } from "../../ui/size";
import { T } from "../../ui/text";

interface Props {
  matrix: "hessian" | "fisher";
  spectrum: Spectrum;
  /** The powers of ten at the foot and the top of a bar, shared by both spectra. */
  powers: [number, number];
}

export function powersOf(spectra: Spectrum[]): [number, number] {
  const logs = spectra.flatMap(({ values }) =>
    [...values].filter(Boolean).map((value) => Math.log10(Math.abs(value))),
  );
  return logs.length > 0 ? [Math.floor(Math.min(...logs) - 0.3), Math.ceil(Math.max(...logs))] : [-1, 0];
}

export function SpectrumBars({
  matrix,
  spectrum: { values, negatives, rank, condition },
  powers: [low, high],
}: Props) {
  const [ref, size] = useSize();
  const [em, count] = [rem.value, values.length];
  const left = 2.6 * em;
  const slot = (size.width - left) / Math.max(1, count);
  const reach = (value: number) => (value === 0 ? 0 : (Math.log10(Math.abs(value)) - low) / (high - low));
  const below = reach(Math.min(0, values.at(-1) ?? 0));
  const unit = (size.height - 0.9 * em) / (1 + below);
  const base = 0.5 * em + unit;
  const bars = (accept: (value: number) => boolean) =>
    Array.from(values, (value, i) =>
      accept(value)
        ? `M${(left + (i + 0.1) * slot).toFixed(2)} ${base}v${(-Math.sign(value) * unit * reach(value)).toFixed(1)}h${Math.max(0.5, 0.8 * slot).toFixed(2)}V${base}z`
        : "",
    ).join("");
  const chosen = selectedMode.value?.matrix === matrix ? selectedMode.value.index : undefined;

  function choose(at: number) {
    const index = Math.max(0, Math.min(count - 1, Math.floor(at)));
    selectedMode.value = { matrix, index };
    span.value = {
      modes: [
        { matrix, index },
        { matrix, index: index === 0 ? count - 1 : 0 },
      ],
    };
    announce(t("spectrum.chosen", { number: index + 1, value: number(values[index] ?? 0) }));
  }
  const pointer = useTap(([x]) => choose((x - left) / slot));
  const onKeyDown = (event: KeyboardEvent) => {
    const move = arrowOf(event);
    if (move) choose(chosen === undefined ? 0 : chosen + move[0]);
  };
  return (
    <div class="spectrum">
      <div class="heading">
        <h2>
          <T k={`spectrum.${matrix}`} />
        </h2>
        {negatives > 0 && (
          <strong class="negatives">
            <T k="spectrum.negatives" count={negatives} />
          </strong>
        )}
      </div>
      <p class="hint">
        <T
          k="spectrum.facts"
          rank={rank}
          count={count}
          condition={
            condition
              ? message("spectrum.condition", { value: number(condition, 2) })
              : message("spectrum.singular")
          }
        />
      </p>
      <div class="chart pickable" ref={ref}>
        {unit > 0 && (
          <svg
            role="application"
            aria-label={t(`spectrum.${matrix}`)}
            tabindex={0}
            {...size}
            onKeyDown={onKeyDown}
            {...pointer}
          >
            {chosen !== undefined && (
              <rect class="picked" x={left + chosen * slot - 1} width={slot + 2} height={size.height} />
            )}
            <path class="grid" d={`M${left} ${base - unit}H${size.width}`} />
            <path class="positive" d={bars((value) => value > 0)} />
            <path class="negative" d={bars((value) => value < 0)} />
            <path class="baseline" d={`M${left} ${base}H${size.width}`} />
            {[high, low].map((power, i) => (
              <text key={i} class="tick end" x={left - 0.3 * em} y={base - (1 - i) * unit + 0.25 * em}>
                {Math.abs(power) < 3 ? Number(`1e${power}`) : `1e${power}`.replace("-", "−")}
              </text>
            ))}
          </svg>
        )}
      </div>
    </div>
  );
}
