// The one dialog that is open, if any.

import { signal } from "@preact/signals";
import type { ComponentChild } from "preact";

export const dialog = signal<ComponentChild>();

export function closeDialog() {
  dialog.value = undefined;
}
