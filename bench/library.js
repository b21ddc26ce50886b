// Every job on every scene, through the crate and through the JavaScript API.

import { execFileSync } from "node:child_process";
import * as engine from "../tests/api/engine.js";
import { JOBS, SCENES, sceneOf } from "./cases.js";
import { hostPage, table } from "./host.js";

async function timeInBrowser({ scene, calls }) {
  const { default: init, Lab } = await import("/pkg/curvature_lab.js");
  await init();
  const ask = (lab, query) => {
    const question = lab.ask(query);
    question.advance(Infinity);
    question.free();
  };
  let least = Infinity;
  for (const end = performance.now() + 300; performance.now() < end; ) {
    const lab = new Lab(scene);
    const start = performance.now();
    for (const call of calls) {
      if (call.matrix) lab.matrix(call.matrix);
      if (call.apply) lab.apply(call.apply);
      if (call.ask) ask(lab, call.ask);
    }
    least = Math.min(least, performance.now() - start);
    lab.free();
  }
  return least;
}

export async function library(browser, only = /./) {
  const page = await hostPage(browser);
  const scenes = Object.values(SCENES).map((recipe) => sceneOf(engine, recipe));
  const rows = [];
  for (const [job, calls] of Object.entries(JOBS).filter(([job]) => only.test(job))) {
    const cases = scenes.map((scene) => ({
      scene,
      calls: typeof calls === "function" ? calls(scene) : calls,
    }));
    const input = JSON.stringify(cases.filter(({ calls }) => calls));
    const native = execFileSync("cargo", ["bench", "--quiet", "--bench", "crate"], {
      input,
      encoding: "utf8",
    });
    const times = native.trim().split("\n").map(Number);
    const row = { job };
    for (const [i, name] of Object.keys(SCENES).entries()) {
      const both = cases[i].calls && [times.shift(), await page.evaluate(timeInBrowser, cases[i])];
      row[name] = both ? both.map((time) => Number(time.toPrecision(2)) || "<0.005").join(" / ") : "–";
    }
    rows.push(row);
  }
  table("Crate / JavaScript API, ms", rows);
  await page.close();
}
