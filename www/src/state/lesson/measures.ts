// The numbers that a lesson can check. Each is read from the engine or from the view.

import type { Method, Query, Summary } from "curvature-lab";
import type { AnswerTo } from "../../engine/use-answer";
import { entrant } from "../methods";
import type { View } from "../view";

export interface Situation {
  view: View;
  summary: Summary;
  /** Gives nothing if the engine refuses. */
  ask<Q extends Query>(query: Q): Promise<AnswerTo<Q["type"]> | undefined>;
}

type Reader = (situation: Situation) => Promise<number | boolean | undefined> | number | boolean | undefined;

const viewport = { resolution: 32 };

const cell = async ({ ask, view: { entry } }: Situation) => entry && (await ask({ type: "inspect", entry }));
const spectra = ({ ask }: Situation) => ask({ type: "spectra" });

/** Of a method in the race that the view sets up. */
const raced =
  (method: Method, pick: (logPosteriors: Float64Array) => number | undefined): Reader =>
  async ({ ask, view: { raceSteps: steps = 50, stretch = 1 }, summary }) => {
    const [runner] =
      (await ask({
        type: "race",
        plan: { entrants: [entrant(summary.optimiser, method)], steps, stretch },
      })) ?? [];
    return runner && pick(runner.logPosteriors);
  };

const medianSteps =
  (method: Method): Reader =>
  async ({ ask, view: { trial: plan, stretch } }) =>
    plan &&
    (await ask({ type: "trials", plan: { ...plan, stretch } }))?.find((tally) => tally.method === method)
      ?.median;

export const MEASURES = {
  steps: ({ summary }) => summary.frames[summary.cursor],
  points: ({ summary }) => summary.points.length / 3,
  classOne: ({ summary }) => summary.points.filter((value, i) => i % 3 === 2 && value === 1).length,
  weights: ({ summary }) => summary.activeWeights,
  vectors: ({ summary }) => (summary.sparse ? summary.vectors.length : undefined),
  logPosterior: async ({ ask }) => (await ask({ type: "score" }))?.logPosterior,
  mistakes: async ({ ask }) => (await ask({ type: "score" }))?.mistakes,
  /** The largest size in the gradient, and in R. */
  gradient: async ({ ask }) =>
    Math.max(...((await ask({ type: "heatmaps", shown: [], viewport }))?.gradient ?? []).map(Math.abs)),
  residual: async ({ ask }) => (await ask({ type: "heatmaps", shown: ["residual"], viewport }))?.peak,
  negatives: async (now) => (await spectra(now))?.[0].negatives,
  condition: async (now) => (await spectra(now))?.[1].condition,
  /** How many eigenvalues of F + A are zero. */
  nullity: async (now) => (await spectra(now))?.[1].values.filter((value) => value === 0).length,

  row: ({ view }) => view.entry?.row,
  column: ({ view }) => view.entry?.column,
  inGradient: ({ view: { entry } }) => entry && !entry.matrix,
  inMatrix: ({ view }) => Boolean(view.entry?.matrix),
  inEmpirical: ({ view }) => view.entry?.matrix === "empirical-fisher",
  cell: async (now) => (await cell(now))?.value,
  cellSize: async (now) => Math.abs((await cell(now))?.value ?? Number.NaN),
  equation: async (now) => Number((await cell(now))?.number),
  /** Whether the cell's Fisher term is switched off by its bracket. */
  bracketed: async ({ ask, view: { entry } }) =>
    entry?.matrix &&
    (await ask({ type: "inspect", entry: { ...entry, matrix: "fisher" } }))?.summands.some(
      ({ vanishes }) => vanishes,
    ),
  /** The number of the point whose term of the cell is largest. */
  leadingPoint: async (now) => {
    const [bar] =
      (await cell(now))?.bars.toSorted((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from)) ?? [];
    return bar?.point === undefined ? undefined : bar.point + 1;
  },

  draws: ({ view }) => (view.comparison === "redrawn" ? (view.draws ?? 1) : 0),
  drawError: async ({ ask, view }) =>
    (await ask({ type: "resample", draws: view.draws ?? 1, viewport }))?.errors.at(-1),
  onLandscape: ({ view }) => view.tab === "landscape",
  stretch: ({ view }) => view.stretch ?? 1,
  starts: ({ view }) => view.trial?.starts,
  scoringMedian: medianSteps("natural-gradient"),
  gradientMedian: medianSteps("gradient"),
  unitwiseMedian: medianSteps("unitwise"),
  naturalSteps: raced("natural-gradient", (values) => values.length - 1),
  naturalScore: raced("natural-gradient", (values) => values.at(-1)),
  gradientScore: raced("gradient", (values) => values.at(-1)),
  largestVariance: async ({ ask }) => Math.max(...((await ask({ type: "precisions" }))?.variances ?? [])),
} satisfies Record<string, Reader>;

export type Measure = keyof typeof MEASURES;

export async function measure(name: Measure, situation: Situation) {
  const value = await (MEASURES[name] as Reader)(situation);
  return value === undefined ? value : Number(value);
}
