// Everything about the page that is not the scene, as plain data for links, autosaves and lessons.

import { batch, type Signal } from "@preact/signals";
import * as v from "valibot";
import { summary } from "../engine/client";
import { camera } from "./camera";
import { chosenClass, classLooks } from "./classes";
import { comparison, draws, MATRICES, zoomed } from "./comparison";
import { FAMILIES, misprint, opened, revealed } from "./derivation";
import { EVIDENCE_PAGES, evidencePage, varying } from "./evidence";
import { proposing, racers, raceSteps, selectedMode, span, stretch, trial } from "./landscape";
import { diagramShown, enlarged, TABS, tab } from "./layout";
import { METHODS } from "./methods";
import { CLASS_SHAPES, CURVE_SHAPES, preset } from "./preset";
import { lockedPeak, logarithmic } from "./scale";
import { selectedEntry, selectedPoint } from "./selection";
import { keepFitted, mostSteps, untilClassified } from "./stepping";

const between = (low: number, high: number) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
const whole = (low = 0, high = 1e6) => v.pipe(between(low, high), v.integer());
const pair = <T extends v.GenericSchema>(item: T) => v.strictTuple([item, item]);
const method = v.picklist(METHODS);
/** Views of format 1 have shorter names for two of the matrices. */
const shortName = v.pipe(
  v.picklist(["unitwise", "empirical"]),
  v.transform((name) => `${name}-fisher` as const),
);
const shown = v.union([v.picklist(MATRICES), shortName]);
const mode = v.object({ matrix: shown, index: whole() });
const shape = v.picklist([...CLASS_SHAPES, ...CURVE_SHAPES]);

function part<T>(signal: Signal<T>, schema: v.GenericSchema<unknown, T>) {
  return { signal, schema, initial: signal.peek() };
}

export const VIEW_PARTS = {
  camera: part(camera, v.object({ centre: pair(between(-1e50, 1e50)), radius: pair(between(1e-50, 1e50)) })),
  tab: part(tab, v.picklist(TABS)),
  enlarged: part(enlarged, v.picklist(["plot", "views"])),
  diagram: part(diagramShown, v.boolean()),
  preset: part(preset, v.object({ shape, size: whole(), noise: between(0, 100), seed: whole() })),
  brush: part(chosenClass, whole(0, 15)),
  looks: part(classLooks, v.pipe(v.array(whole(0, 15)), v.maxLength(16))),
  keepFitted: part(keepFitted, v.boolean()),
  mostSteps: part(mostSteps, whole(1)),
  untilClassified: part(untilClassified, v.boolean()),
  point: part(selectedPoint, whole()),
  entry: part(
    selectedEntry,
    v.object({ matrix: v.optional(shown), row: whole(), column: whole(), weight: v.optional(v.boolean()) }),
  ),
  comparison: part(comparison, v.picklist(["split", "fishers", "redrawn"])),
  draws: part(draws, whole(1, 100_000)),
  crop: part(zoomed, v.object({ size: whole(), span: whole(1), row: whole(), column: whole() })),
  peak: part(lockedPeak, between(0, Number.MAX_VALUE)),
  logarithmic: part(logarithmic, v.boolean()),
  derivation: part(opened, v.picklist(FAMILIES)),
  lines: part(
    revealed,
    v.object({ general: v.optional(whole(1, 7), 1), basis: whole(1, 18), network: whole(1, 20) }),
  ),
  misprint: part(misprint, v.boolean()),
  span: part(
    span,
    v.union([
      v.strictObject({ weights: pair(whole()) }),
      v.strictObject({ modes: pair(mode) }),
      v.strictObject({ steps: pair(method) }),
    ]),
  ),
  mode: part(selectedMode, mode),
  proposing: part(proposing, v.boolean()),
  racers: part(racers, v.pipe(v.array(method), v.maxLength(METHODS.length))),
  raceSteps: part(raceSteps, whole(1, 10_000)),
  stretch: part(stretch, between(1e-6, 1e6)),
  trial: part(
    trial,
    v.object({
      entrants: v.pipe(
        v.array(
          v.object({
            method,
            rate: v.optional(v.number()),
            damping: v.number(),
            safeguard: v.boolean(),
            batch: v.optional(whole(1)),
            iterations: v.optional(whole(1)),
          }),
        ),
        v.maxLength(METHODS.length),
      ),
      starts: whole(1),
      steps: whole(1),
      goal: v.picklist(["classified", "converged", "smallError"]),
      uniform: v.boolean(),
    }),
  ),
  evidence: part(evidencePage, v.picklist(EVIDENCE_PAGES)),
  varying: part(varying, v.picklist(["width", "degree", "alpha", "hidden"])),
};

export type View = { [Name in keyof typeof VIEW_PARTS]?: (typeof VIEW_PARTS)[Name]["initial"] };

const parts = Object.entries(VIEW_PARTS) as [
  keyof View,
  { signal: Signal<unknown>; schema: v.GenericSchema; initial: unknown },
][];

/** What differs from a fresh page, and the camera, which a scene would otherwise set. */
export function currentView(): View {
  const differs = parts.filter(
    ([name, { signal, initial }]) => signal.value !== initial || name === "camera",
  );
  return Object.fromEntries(differs.map(([name, { signal }]) => [name, signal.value]));
}

/** A view may come from another scene, and select what this one does not have. */
function dropMissing() {
  const [{ points, activeWeights }, entry] = [summary.peek(), selectedEntry.peek()];
  if (3 * (selectedPoint.peek() ?? 0) >= points.length) selectedPoint.value = undefined;
  if (entry && Math.max(entry.row, entry.column) >= activeWeights) selectedEntry.value = undefined;
}

/** A part that is missing or makes no sense goes back to its default; the camera stays. */
export function applyView(view: unknown) {
  const given: Record<string, unknown> = Object(view);
  batch(() => {
    for (const [name, { signal, schema, initial }] of parts) {
      const { success, output } = v.safeParse(schema, given[name]);
      if (success || name !== "camera") signal.value = success ? output : initial;
    }
    dropMissing();
  });
}
