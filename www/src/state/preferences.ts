// Language, theme and presenting. They belong to the reader, not to a scene.

import { effect, signal } from "@preact/signals";

export const LANGUAGES = ["en", "ja"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Storage may be blocked; a choice then lasts until the page is closed. */
function attempt<T>(use: () => T) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** `initial`, unless a link chose otherwise for this tab, or the user once did for all. */
function preference<T extends string>(name: string, options: readonly [T, T], initial: T) {
  const key = `curvature-lab:${name}`;
  const stored = attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
  const value = signal(options.find((option) => option === stored) ?? initial);
  const toggle = () => {
    value.value = options[value.value === options[0] ? 1 : 0];
    attempt(() => sessionStorage.removeItem(key));
    attempt(() => localStorage.setItem(key, value.value));
  };
  const keepForTab = () => attempt(() => sessionStorage.setItem(key, value.value));
  return [value, toggle, keepForTab] as const;
}

const spoken = navigator.languages
  .map((tag) => LANGUAGES.find((known) => tag.startsWith(known)))
  .find(Boolean);
export const [language, toggleLanguage, keepLanguageForTab] = preference(
  "language",
  LANGUAGES,
  spoken ?? "en",
);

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
