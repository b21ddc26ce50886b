// The page itself, with some work inside, as one HTML file.

import type { Lesson } from "../state/lesson/format";
import type { Work } from "../state/work";

const ID = "handout";

type Handout = Work & { lesson?: Lesson };

/** The JSON of what was handed out inside a page. */
export const handoutText = (page = document) => page.getElementById(ID)?.textContent ?? undefined;

export function handedOut(): Handout | undefined {
  return JSON.parse(handoutText() ?? "null") ?? undefined;
}

export function handout(work: Handout) {
  const page = document.createElement("html");
  page.append(document.head.cloneNode(true), document.createElement("body"));
  page.querySelector(`#${ID}`)?.remove();
  // With no "<" in it, nothing in the data can end its element.
  const textContent = JSON.stringify(work).replaceAll("<", "\\u003c");
  page.firstElementChild?.append(
    Object.assign(document.createElement("script"), { type: "application/json", id: ID, textContent }),
  );
  const parts = [...document.querySelectorAll("body > :not(script)")];
  page.lastElementChild?.append(...parts.map((part) => part.cloneNode(part.id !== "app")));
  return `<!doctype html>\n${page.outerHTML}\n`;
}
