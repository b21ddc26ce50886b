// The document that this tab is saving its work in.

import { signal } from "@preact/signals";

export interface DocumentName {
  id: string;
  name: string;
}

// `crypto.randomUUID` is missing on plain http.
export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const newDocument = (name: string): DocumentName => ({ id: randomId(), name });

/** An empty name stands for "Untitled". */
export const currentDocument = signal(newDocument(""));
