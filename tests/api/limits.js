// For each limit, a job just inside it and one just past it.

import { Lab, readPoints } from "./engine.js";

const points = (count, classes = 2) =>
  Array.from({ length: count }, (_, n) => [
    Math.sin(n),
    Math.cos(3 * n),
    Math.floor(((Math.sin(n) + 1) * classes) / 2.001),
  ]);
const lab = (count, model, classes) => new Lab({ version: 1, points: points(count, classes), model });
const [linear, kernels] = [{ kind: "linear" }, { kind: "gaussian", width: 1 }];
const climbs = ({ before, after }) => after > before;
const padded = (size) => new TextEncoder().encode("1.5,2,0\n2.5,1,1\n".padEnd(size, "\n"));

/** Each takes how far past the limit to go, and gives true if the job worked. */
export const LIMITS = {
  "20,000 points": (past) => climbs(lab(20_000 + past, linear).step()),
  "16 classes": (past) => climbs(lab(200, linear, 16 + past).step()),
  "64 hidden units": (past) => climbs(lab(200, { kind: "network", hidden: 64 + past }, 16).step()),
  "degree 12": (past) => climbs(lab(200, { kind: "polynomial", degree: 12 + past }, 16).step()),
  "2,048 active weights": (past) => climbs(lab(2047 + past, kernels).step()),
  "6,000 points": (past) => lab(6000 + past, kernels).learnRelevance().vectors.length > 0,
  "20 MB": (past) => readPoints(padded(20 * 2 ** 20 + past)).points.length === 2,
};
