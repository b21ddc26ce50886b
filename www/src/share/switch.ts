// Moving on to other work without saving over what was there.

import { playing } from "../lessons/progress";
import { changeSlot, save } from "./autosave";
import { openWork, type Work } from "./work";

/** Leaves the present work among the earlier work, and ends any lesson. */
export async function putAside() {
  await save();
  changeSlot();
  playing.value = undefined;
}

export async function switchTo(work: Work) {
  await putAside();
  return openWork(work);
}
