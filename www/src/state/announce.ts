// Values read out to a screen reader as the keyboard reaches them, apart from the status line.

import { signal } from "@preact/signals";

export const announcement = signal("");

export function announce(text: string) {
  announcement.value = text;
}
