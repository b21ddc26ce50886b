// Language, theme and presenting. They belong to the reader, not to a scene.

import { effect, signal } from "@preact/signals";

export const LANGUAGES = ["en", "ja"] as const;
export type Language = (typeof LANGUAGES)[number];

/** `initial`, unless the user once chose otherwise. Only a choice is remembered. */
function preference<T extends string>(name: string, options: readonly [T, T], initial: T) {
  const key = `curvature-lab:${name}`;
  const value = signal(initial);
  // Storage may be blocked; the choice then lasts until the page is closed.
  const attempt = (use: () => void) => {
    try {
      use();
    } catch {}
  };
  attempt(() => (value.value = options.find((option) => option === localStorage.getItem(key)) ?? initial));
  const toggle = () => {
    value.value = options[value.value === options[0] ? 1 : 0];
    attempt(() => localStorage.setItem(key, value.value));
  };
  return [value, toggle] as const;
}

const spoken = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.startsWith(known)))
  .find(Boolean);
export const [language, toggleLanguage] = preference("language", LANGUAGES, spoken ?? "en");

const dark = matchMedia("(prefers-color-scheme: dark)").matches;
export const [theme, toggleTheme] = preference("theme", ["light", "dark"], dark ? "dark" : "light");

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const presenting = signal(false);

export function togglePresenting() {
  presenting.value = !presenting.value;
  // Full screen can be refused, as in an iframe; the larger type still helps.
  if (presenting.value) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});

effect(() => {
  const root = document.documentElement;
  root.lang = language.value;
  root.dataset.theme = theme.value;
  root.toggleAttribute("data-presenting", presenting.value);
});
