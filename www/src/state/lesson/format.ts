// The format of a lesson: the same for the built-in ones and a lecturer's own.

import * as v from "valibot";
import { MEASURES, type Measure } from "./measures";

const few = <T extends v.GenericSchema>(item: T, most: number) => v.pipe(v.array(item), v.maxLength(most));
const words = v.pipe(v.string(), v.maxLength(2000));
const TEXT = v.union([words, v.object({ en: words, ja: words })]);
const VIEW = v.record(v.string(), v.unknown());

/** The engine checks the rest of a command. `times` repeats it. */
const COMMANDS = few(
  v.looseObject({
    type: v.string(),
    times: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(500))),
  }),
  30,
);

/** A measure lies from `least` to `most`. */
const CONDITION = v.strictObject({
  measure: v.picklist(Object.keys(MEASURES) as Measure[]),
  least: v.optional(v.number()),
  most: v.optional(v.number()),
});

const SCREEN = v.strictObject({
  phase: v.optional(v.picklist(["predict", "act", "see", "explain", "question"])),
  text: TEXT,
  /** Without one, the screen carries on from the one before, with its task done. */
  scene: v.optional(v.looseObject({})),
  commands: v.optional(COMMANDS),
  view: v.optional(VIEW),
  choices: v.optional(few(TEXT, 4)),
  /** The student makes `until` true. `commands` and `view` are one way to. */
  task: v.optional(
    v.strictObject({ until: few(CONDITION, 8), commands: v.optional(COMMANDS), view: v.optional(VIEW) }),
  ),
  /** What the text says of the scene. The tests assert these for the built-in lessons. */
  claims: v.optional(few(CONDITION, 8)),
});

export const LESSON = v.strictObject({
  lesson: v.literal(1),
  title: TEXT,
  /** Whether *, ** and $ in the texts are markup. */
  markup: v.optional(v.boolean()),
  screens: few(SCREEN, 100),
});

export type Lesson = v.InferOutput<typeof LESSON>;
export type Screen = v.InferOutput<typeof SCREEN>;
export type Condition = v.InferOutput<typeof CONDITION>;
export type Text = v.InferOutput<typeof TEXT>;
