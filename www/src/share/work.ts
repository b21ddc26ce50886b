// Takes the work from the page, and puts it back.

import { call, callInTurn, forgetHistory, newId } from "../engine/client";
import type { Calls } from "../engine/worker/calls";
import { act } from "../state/act";
import { currentDocument, type DocumentName } from "../state/document";
import { type Playing, playing } from "../state/lesson/progress";
import { restoreSideEffects, sideEffectsOf } from "../state/side-effects";
import { applyView, currentView } from "../state/view";
import type { Work } from "../state/work";
import { download } from "./download";

/** What a link, a hand-out and a lesson's screen hold. */
export async function currentWork(): Promise<Work> {
  const scene = (await call("sceneText")).value as string;
  return { view: currentView(), scene };
}

/** A scene file, with the view in it. */
export function saveFile({ scene, view }: Work, name = "scene") {
  download(`${name.replace(/\.json$/, "")}.json`, JSON.stringify({ ...JSON.parse(scene), view }));
}

export const saveScene = async () => saveFile(await currentWork());

export interface Whole {
  work: Work & { document: DocumentName };
  playing?: Playing;
  about: ReturnType<Calls["keep"]>["about"];
}

/** All that it takes to carry on later, as it is once the commands sent so far have ended. */
export function wholeWork() {
  return new Promise<Whole | undefined>((resolve) =>
    callInTurn("keep", [], (result) => {
      if (result === "dropped" || !result.value) return resolve(undefined);
      // The page is read here, and not after an await, while it still matches this scene.
      const { scene, history, moments, about } = result.value;
      const page = {
        view: currentView(),
        sideEffects: sideEffectsOf(moments),
        document: currentDocument.peek(),
      };
      resolve({ work: { scene, history, ...page }, playing: playing.peek(), about });
    }),
  );
}

/** Carries on from `work`, in place of the present and its history. False if its scene is refused. */
export async function resume({ scene, view, history, sideEffects, document }: Work, lesson?: Playing) {
  const arrived = () => {
    applyView(view);
    playing.value = lesson;
    if (document) currentDocument.value = document;
  };
  if (history && (await act({ type: "resume", history }, newId(), arrived))) {
    restoreSideEffects(sideEffects);
    return true;
  }
  if (!(await act({ type: "open", json: scene }, newId(), arrived))) return false;
  restoreSideEffects([]);
  await forgetHistory();
  return true;
}
