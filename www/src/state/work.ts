// A piece of work: a scene with its view and, where it is kept in this browser, its history.

import * as v from "valibot";
import { DOCUMENT_NAME } from "./document";

export const WORK = v.object({
  /** The text of a scene file. */
  scene: v.string(),
  view: v.optional(v.unknown()),
  /** The engine's text of the timeline, Undo and Redo. */
  history: v.optional(v.string()),
  sideEffects: v.optional(v.unknown()),
  document: v.optional(DOCUMENT_NAME),
});

export type Work = v.InferOutput<typeof WORK>;
