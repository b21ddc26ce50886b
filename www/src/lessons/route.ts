// The commands that lead to a screen, and whether its conditions are met.

import type { Command, Method } from "curvature-lab";
import type { Condition, Lesson, Screen } from "../state/lesson/format";

const FIRST_METHODS: Method[] = [
  "gradient",
  "newton",
  "natural-gradient",
  "unitwise",
  "saddle-free",
  "empirical-fisher",
];

export const expand = (commands: Screen["commands"] = []) =>
  commands.flatMap(({ times = 1, ...command }) => Array<Command>(times).fill(command as Command));

/** Under a scene of format 1, these commands gave each of three classes its own sigmoid. */
function withSigmoids(command: Command): Command[] {
  const bringsSoftmax =
    command.type === "addClass" || (command.type === "preset" && command.preset?.shape === "threeClasses");
  return bringsSoftmax ? [command, { type: "setLikelihood", likelihood: "bernoulli" }] : [command];
}

/** Under a scene of format 1, its six methods shared one rate. */
function withSharedRate(command: Command): Command[] {
  if (command.type !== "setOptimiser" || command.rate === undefined) return [command];
  const { rate } = command;
  return [...FIRST_METHODS.map((method): Command => ({ type: "setRate", method, rate })), command];
}

/** How to reach screen `index`, whatever the student has done meanwhile, and perhaps to do its task. */
export function route({ screens }: Lesson, index: number, withTask = false) {
  const first = Math.max(
    0,
    screens.findLastIndex((screen, i) => i <= index && screen.scene),
  );
  const commands: Command[] = [];
  const view: Record<string, unknown> = {};
  for (const [i, { scene, task, ...screen }] of screens.slice(first, index + 1).entries()) {
    if (scene) commands.push({ type: "open", json: JSON.stringify(scene) });
    for (const part of (withTask || first + i < index) && task ? [screen, task] : [screen]) {
      commands.push(...expand(part.commands));
      Object.assign(view, part.view);
    }
  }
  const isFormatOne = (screens[first]?.scene?.version ?? 1) === 1;
  return { commands: isFormatOne ? commands.flatMap(withSigmoids).flatMap(withSharedRate) : commands, view };
}

export const holds = ({ least = -Infinity, most = Infinity }: Condition, value?: number) =>
  value !== undefined && value >= least && value <= most;
