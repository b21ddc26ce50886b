// The page itself, with some work inside, as one HTML file.

import type { Lesson } from "../lessons/format";
import type { Work } from "./work";

const ID = "handout";

type Handout = Work & { lesson?: Lesson };

export function handedOut(): Handout | undefined {
  return JSON.parse(document.getElementById(ID)?.textContent ?? "null") ?? undefined;
}

export function handout(work: Handout) {
  const head = document.head.cloneNode(true) as HTMLElement;
  head.querySelector(`#${ID}`)?.remove();
  // With no "<" in it, nothing in the data can end its element.
  const data = `<script type="application/json" id="${ID}">${JSON.stringify(work).replaceAll("<", "\\u003c")}</${"script"}>`;
  return `<!doctype html>\n<html lang="en"><head>${head.innerHTML}${data}</head><body><div id="app"></div></body></html>\n`;
}
