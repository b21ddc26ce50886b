// Language, theme and presenting. They belong to the reader, not to a scene.

import { effect, type Signal, signal } from "@preact/signals";
import { LANGUAGES, language, languageOfTag } from "../locales/languages";

/** Storage may be blocked; a choice then lasts until the page is closed. */
function attempt<T>(use: () => T) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Sets `choice` to what a link chose for this tab, or the user once did for all, or else to `initial`. */
function preference<T extends string>(name: string, choice: Signal<T>, options: T[], initial: T) {
  const key = `curvature-lab:${name}`;
  const stored = attempt(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
  choice.value = options.find((option) => option === stored) ?? initial;
  const next = () => options[(options.indexOf(choice.value) + 1) % options.length] ?? initial;
  const toggle = () => {
    choice.value = next();
    attempt(() => sessionStorage.removeItem(key));
    attempt(() => localStorage.setItem(key, choice.value));
  };
  const keepForTab = () => attempt(() => sessionStorage.setItem(key, choice.value));
  return { next, toggle, keepForTab };
}

const spoken = navigator.languages
  .map((tag) => LANGUAGES.find((known) => known === languageOfTag(tag)))
  .find(Boolean);
export const {
  next: nextLanguage,
  toggle: toggleLanguage,
  keepForTab: keepLanguageForTab,
} = preference("language", language, LANGUAGES, spoken ?? "en");

const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
export const theme = signal<"light" | "dark">(systemTheme);
export const { toggle: toggleTheme } = preference("theme", theme, ["light", "dark"], systemTheme);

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
