// What the built-in lessons say of their scenes, against the engine. No page is needed.

import { expect, test } from "@playwright/test";
import * as v from "valibot";
import { expand, holds, route } from "../../www/src/lessons/route.ts";
import { LESSON } from "../../www/src/state/lesson/format.ts";
import { measure } from "../../www/src/state/lesson/measures.ts";
import { Lab } from "../api/engine.js";
import { lessons } from "./lessons.js";

async function failures(conditions, commands, view) {
  const lab = Lab.opening();
  for (const command of commands) lab.apply(command);
  const situation = {
    view,
    summary: lab.summary(),
    ask: async (query) => lab.ask(query).advance(Infinity).value,
  };
  const values = await Promise.all(conditions.map((condition) => measure(condition.measure, situation)));
  return conditions.flatMap((condition, i) =>
    holds(condition, values[i]) ? [] : `${JSON.stringify(condition)} is ${values[i]}`,
  );
}

for (const data of lessons) {
  test(data.title.en, async () => {
    const lesson = v.parse(LESSON, data);
    expect([lesson.screens[0].phase, lesson.screens.at(-1).phase]).toEqual(["predict", "question"]);
    for (const [i, { claims = [], task, text, choices = [] }] of lesson.screens.entries()) {
      const { commands, view } = route(lesson, i);
      for (const words of [text, ...choices]) expect(Object.keys(words)).toEqual(["en", "ja"]);
      expect.soft(await failures(claims, commands, view), `screen ${i + 1}`).toEqual([]);
      if (!task) continue;
      expect
        .soft(await failures(task.until, commands, view), `screen ${i + 1} is not done already`)
        .not.toEqual([]);
      const solved = await failures(task.until, [...commands, ...expand(task.commands)], {
        ...view,
        ...task.view,
      });
      expect.soft(solved, `screen ${i + 1} can be done`).toEqual([]);
    }
  });
}
