// The document that this tab is saving its work in.

import { signal } from "@preact/signals";
import * as v from "valibot";

export const DOCUMENT_NAME = v.object({
  id: v.string(),
  name: v.string(),
  /** The id of the table that its points were read from. */
  source: v.optional(v.string()),
});

export type DocumentName = v.InferOutput<typeof DOCUMENT_NAME>;

// `crypto.randomUUID` is missing on plain http.
export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const newDocument = (name: string): DocumentName => ({ id: randomId(), name });

/** An empty name stands for "Untitled". */
export const currentDocument = signal(newDocument(""));
