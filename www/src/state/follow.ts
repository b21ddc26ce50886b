// Keeps the selection, the camera and the menus true to the scene as it changes.

import { effect, untracked } from "@preact/signals";
import type { Command, Report, Summary } from "curvature-lab";
import { latest, summary } from "../engine/client";
import { showAll } from "./camera";
import { chosenClass, classLooks, followAddedClass, followRemovedClass } from "./classes";
import { comparison } from "./comparison";
import { selectedMode, trial, trialBasis } from "./landscape";
import { preset } from "./preset";
import { clearSelection, selectedEntry, selectedPoint } from "./selection";

/** The scene that the selection was made in. */
let followed: Summary | undefined;

/** Where point `index` of `before` now stands, if it is still there. */
function placeOf(index: number, before: Float64Array, after: Float64Array) {
  const isSame = (old: number, now: number) =>
    before[3 * old] === after[3 * now] && before[3 * old + 1] === after[3 * now + 1];
  if (isSame(index, index)) return index;
  const places = Array.from({ length: after.length / 3 }, (_, place) => place);
  const onlyItMoved =
    before.length === after.length && places.every((place) => place === index || isSame(place, place));
  return onlyItMoved ? index : places.find((place) => isSame(index, place));
}

/** What decides which weight stands in each place. */
const weightsOf = ({ activeWeights, model, hidden, likelihood }: Summary) => [
  activeWeights,
  model.kind,
  hidden,
  likelihood,
];

/** What follows from the scene alone, whatever changed it. */
export function followScene() {
  const [before, after] = [followed, summary.peek()];
  followed = after;
  if (!before || before === after) return;
  const point = selectedPoint.peek();
  if (point !== undefined) selectedPoint.value = placeOf(point, before.points, after.points);
  if (JSON.stringify(weightsOf(before)) !== JSON.stringify(weightsOf(after))) {
    selectedEntry.value = undefined;
    selectedMode.value = undefined;
  }
  if (JSON.stringify(trialBasis(before)) !== JSON.stringify(trialBasis(after))) trial.value = undefined;
}

// A run or a refit changes the scene too, with no command to follow.
effect(() => {
  if (latest.value) untracked(followScene);
});

export function follow(command: Command, { replaced, dataChanged }: Report) {
  followScene();
  const scene = summary.peek();
  if (replaced) {
    showAll(scene);
    clearSelection();
    classLooks.value = undefined;
    if (chosenClass.peek() >= scene.classes.length) chosenClass.value = 0;
    if (comparison.peek() === "redrawn") comparison.value = "split";
  }
  if (command.type === "setScaling") showAll(scene);
  if (command.type === "removeClass") followRemovedClass(command.class, scene.classes.length + 1);
  if (command.type === "addClass") followAddedClass(scene.classes.length - 1);
  if (command.type === "preset") preset.value = command.preset;
  else if (dataChanged || replaced) preset.value = undefined;
}
