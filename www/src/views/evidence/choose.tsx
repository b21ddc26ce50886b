import type { Candidate, Command, Setting } from "curvature-lab";
import { summary } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { type Key, message, t } from "../../locales";
import { openHeldOut } from "../../share/import";
import { act, actAll, dataRevision } from "../../state/act";
import { varying } from "../../state/evidence";
import { modelName, say } from "../../state/status";
import { Choice, FileButton, Select } from "../../ui/fields";
import { setting } from "../../ui/format";
import { Menu } from "../../ui/menu";
import { Pending } from "../../ui/pending";
import { Swatch } from "../../ui/swatch";
import { T } from "../../ui/text";
import { Chart, linePath } from "../charts/chart";

const SETTINGS: Setting[] = ["width", "degree", "alpha", "hidden"];
const OWN = { linear: "degree", polynomial: "degree", gaussian: "width", network: "hidden" } as const;

async function adopt({ model, alpha, weights }: Candidate) {
  const fit: Command[] =
    alpha === undefined
      ? [{ type: "learnRelevance", warm: false }]
      : [
          { type: "setAlpha", alpha },
          { type: "setWeights", weights: [...weights] },
          { type: "fit", steps: 500 },
        ];
  await actAll([{ type: "setModel", model }, ...fit]);
  if (alpha !== undefined) say(message("choose.adopted", { model: modelName(model), alpha: setting(alpha) }));
}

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
  [
    "choose.error",
    [
      ["choose.training", "by-gradient", (c) => 100 * c.trainingError],
      [
        "choose.heldOut",
        "by-newton",
        (c) => (c.heldOutError === undefined ? undefined : 100 * c.heldOutError),
      ],
    ],
  ],
];

function Panel({
  title,
  series,
  candidates,
  varied,
}: {
  title: Key;
  series: Series[];
  candidates: Candidate[];
  varied: Setting;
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
        pick={pick}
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
      <div class="row wrap key">
        {drawn.length === 0 && <T k="choose.noEvidence" />}
        {drawn.map(({ name, line }) => (
          <span key={name} class="row">
            <Swatch line={line} />
            <T k={name} />
          </span>
        ))}
      </div>
    </div>
  );
}

function HeldOut() {
  const count = summary.value.heldOut.length / 3;
  const score = useAnswer(count > 0 && { type: "score" }).value;
  return (
    <Menu
      label={
        <T
          k={count > 0 ? "heldOut.count" : "heldOut.none"}
          count={count}
          wrong={score?.heldOutMistakes ?? "…"}
        />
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
  const { model, alpha } = summary.value;
  const varied = varying.value ?? OWN[model.kind];
  // Adopting a value changes the setting that is varied, which leaves the sweep as it was.
  const fixed = JSON.stringify([dataRevision.value, varied === "alpha" ? model : alpha]);
  const asked = useAnswer({ type: "sweep", setting: varied }, fixed);
  const current = varied === "alpha" ? alpha : (model as Partial<Record<Setting, number>>)[varied];
  return (
    <>
      <div class="row wrap">
        <Select
          name={t("choose.vary")}
          value={varied}
          options={SETTINGS.map((name) => [name, t(`choose.vary.${name}`)])}
          set={(name) => (varying.value = name)}
        />
        <HeldOut />
      </div>
      <div class="charts figure">
        {asked.value &&
          PANELS.map(([title, series]) => (
            <Panel key={title} title={title} series={series} candidates={asked.value ?? []} varied={varied} />
          ))}
        <Pending asked={asked} />
      </div>
      <div class="row wrap adopt">
        <span class="hint">{asked.value && <T k="choose.adopt" />}</span>
        {asked.value?.map((candidate) => (
          <Choice key={candidate.value} on={candidate.value === current} pick={() => adopt(candidate)}>
            {setting(candidate.value)}
          </Choice>
        ))}
      </div>
    </>
  );
}
