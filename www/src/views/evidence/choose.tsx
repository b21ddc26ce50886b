import type { Candidate, Setting, Summary } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, t } from "../../locales";
import { number, setting } from "../../locales/format";
import { act } from "../../state/act";
import { varying } from "../../state/evidence";
import { Choice, FileButton, Select } from "../../ui/fields";
import { Key as ChartKey } from "../../ui/key";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";
import { openHeldOut } from "../opening/import";
import { Pending } from "../parts/pending";
import { AtChance } from "./at-chance";

const SETTINGS: Setting[] = ["width", "degree", "alpha", "hidden"];
const OWN = {
  slopes: "alpha",
  linear: "degree",
  polynomial: "degree",
  gaussian: "width",
  network: "hidden",
} as const;

const adopt = ({ model, alpha, weights, beta }: Candidate) =>
  act({ type: "adopt", model, alpha, weights: [...weights], beta });

type Series = [Key, string, (candidate: Candidate) => number | undefined];

const PANELS: [Key, Series[]][] = [
  ["choose.evidence", [["evidence.name", "by-natural-gradient", (c) => c.logEvidence]]],
  [
    "choose.criteria",
    [
      ["choose.aic", "by-unitwise", (c) => c.aic],
      ["choose.mdl", "by-saddle-free", (c) => c.mdl],
    ],
  ],
];

/** Mistakes are given in per cent, and a curve's error in its own units. */
function errorPanel(isCurve: boolean): [Key, Series[]] {
  const scaled = (error?: number) => error && (isCurve ? error : 100 * error);
  return [
    isCurve ? "choose.rmsError" : "choose.error",
    [
      ["choose.training", "by-gradient", (c) => scaled(c.trainingError)],
      ["choose.heldOut", "by-newton", (c) => scaled(c.heldOutError)],
    ],
  ];
}

/** The value of a setting in the scene. A network has a width only if its layers are all alike. */
function chosenValue(varied: Setting, { model, alpha, hidden }: Summary) {
  if (varied === "alpha") return alpha;
  if (varied === "hidden") return new Set(hidden).size === 1 ? hidden[0] : undefined;
  return (model as Partial<Record<typeof varied, number>>)[varied];
}

function Panel({
  title,
  series,
  candidates,
  varied,
  stale,
}: {
  title: Key;
  series: Series[];
  candidates: Candidate[];
  varied: Setting;
  stale: boolean;
}) {
  const xs = candidates.map((candidate) => candidate.value);
  const log = varied === "width" || varied === "alpha";
  const away = (candidate: Candidate, at: number) =>
    Math.abs(log ? Math.log(candidate.value / at) : candidate.value - at);
  const pick = (at: number) =>
    adopt(candidates.toSorted((a, b) => away(a, at) - away(b, at))[0] as Candidate);
  const drawn = series
    .map(([name, line, of]) => ({ name, line, ys: candidates.map(of) }))
    .filter(({ ys }) => ys.some((y) => y !== undefined));
  const best = (ys: (number | undefined)[]) =>
    ys.indexOf((title === "choose.evidence" ? Math.max : Math.min)(...ys.filter((y) => y !== undefined)));
  const y = {
    name: t(title),
    values: drawn.flatMap(({ ys }) => ys.filter((y) => y !== undefined)),
    bare: drawn.length === 0,
  };
  return (
    <div class="column">
      <Chart
        label={t(title)}
        x={{ name: t(`choose.axis.${varied}`), values: xs, log, whole: !log }}
        y={y}
        pick={stale ? undefined : pick}
      >
        {(scales) =>
          drawn.map(({ line, ys }) => (
            <g key={line} class={line}>
              <path class="series" d={linePath(scales, xs, ys)} />
              <circle
                class="head"
                cx={scales.x(xs[best(ys)] ?? 0)}
                cy={scales.y(ys[best(ys)] ?? 0)}
                r="0.3em"
              />
            </g>
          ))
        }
      </Chart>
      {drawn.length > 0 ? (
        <ChartKey lines={drawn.map(({ name, line }) => [line, name])} />
      ) : (
        <div class="row key">
          <T k="choose.noEvidence" />
        </div>
      )}
    </div>
  );
}

function HeldOut() {
  const { heldOut, nature } = summary.value;
  const count = heldOut.length / 3;
  const { value: score, stale } = useAnswer(count > 0 && { type: "score" });
  return (
    <Menu
      label={
        <span data-stale={stale}>
          <T
            k={count === 0 ? "heldOut.none" : nature.isCurve ? "heldOut.error" : "heldOut.count"}
            count={score?.heldOut ?? count}
            wrong={score?.heldOutMistakes ?? "…"}
            error={score?.heldOutRmsError === undefined ? "…" : number(score.heldOutRmsError)}
          />
        </span>
      }
    >
      {(close) => (
        <>
          {[0.2, 0.3, 0.5, 0].map((share) => (
            <button key={share} type="button" onClick={() => act({ type: "holdOut", share }).then(close)}>
              <T k={share ? "heldOut.share" : "heldOut.return"} percent={100 * share} />
            </button>
          ))}
          <FileButton label="heldOut.file" open={(file) => openHeldOut(file).then(close)} />
        </>
      )}
    </Menu>
  );
}

export function Choose() {
  const { model, alpha, stamps, seed, hidden, nature } = summary.value;
  const wanted = varying.value ?? OWN[model.kind];
  // Adopting a value changes the setting that is varied, which leaves the sweep as it was.
  const units = wanted === "hidden" && [
    Math.max(1, hidden.length),
    "activation" in model ? model.activation : "sigmoid",
  ];
  // A sweep that learns α learns β with it.
  const noise = (wanted === "alpha" || wanted === "hidden" || alpha !== undefined) && summary.value.beta;
  const basis = [stamps.data, stamps.heldOut, seed, wanted === "alpha" ? model : alpha, units, noise];
  const asked = useAnswer({ type: "sweep", setting: wanted }, basis);
  const { value: candidates = [], stale } = asked;
  const varied = asked.query?.setting ?? wanted;
  const current = chosenValue(varied, summary.value);
  return (
    <>
      <div class="row wrap">
        <Select
          name={t("choose.vary")}
          value={wanted}
          options={SETTINGS.map((name) => [name, t(`choose.vary.${name}`)])}
          set={(name) => (varying.value = name)}
        />
        <HeldOut />
      </div>
      <div class="charts figure" data-stale={stale}>
        {asked.value &&
          [...PANELS, errorPanel(nature.isCurve)].map(([title, series]) => (
            <Panel
              key={title}
              title={title}
              series={series}
              candidates={candidates}
              varied={varied}
              stale={stale}
            />
          ))}
        <Pending asked={asked} />
      </div>
      {!stale && <AtChance candidates={candidates} varied={varied} adopt={adopt} />}
      <div class="row wrap adopt">
        <span class="hint">{asked.value && <T k="choose.adopt" />}</span>
        {candidates.map((candidate) => (
          <Choice
            key={candidate.value}
            on={candidate.value === current}
            disabled={stale}
            pick={() => adopt(candidate)}
          >
            {setting(candidate.value)}
          </Choice>
        ))}
      </div>
    </>
  );
}
