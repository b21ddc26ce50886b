import { signal } from "@preact/signals";
import { failure } from "../engine/client";
import { t } from "../locales";
import { storageFailed } from "../share/storage/tab";
import { saveScene } from "../share/work";
import { announcement } from "../state/announce";
import { dialog } from "../state/dialog";
import { blanked, canEnlarge, diagramShown, enlarged, shows, started, tabs } from "../state/layout";
import { IconButton } from "../ui/icon";
import { T } from "../ui/text";
import { Footer } from "./controls/footer";
import { Header } from "./controls/header";
import { ModelDiagram } from "./diagram/diagram";
import { Failure } from "./failure";
import { LessonCard } from "./lessons/card";
import { Plot } from "./plot/plot";
import { Toolbar } from "./plot/toolbar";
import { Tabs } from "./tabs";

const dismissed = signal(false);

function StorageNote() {
  if (!storageFailed.value || dismissed.value) return null;
  return (
    <div class="row storage-note" role="alert">
      <T k="work.notKept" />
      <button type="button" onClick={saveScene}>
        <T k="work.save" />
      </button>
      <IconButton icon="close" label="app.close" onClick={() => (dismissed.value = true)} />
    </div>
  );
}

export function App() {
  if (failure.value?.final) return <Failure />;
  if (!started.value) return null;
  const alone = canEnlarge.value && enlarged.value;
  const plot = shows("plot") && alone !== "views";
  const views = tabs.value.length > 0 && alone !== "plot";
  return (
    <>
      {shows("setup") && <Header />}
      <main>
        <StorageNote />
        <div class={plot && views ? "panels" : "panels single"}>
          {plot && (
            <section class="data">
              <LessonCard />
              <Toolbar />
              <Plot />
              {diagramShown.value && <ModelDiagram />}
            </section>
          )}
          {!plot && <LessonCard />}
          {views && <Tabs />}
        </div>
        <div class="unseen" aria-live="polite">
          {announcement}
        </div>
      </main>
      <Footer />
      {dialog.value}
      {blanked.value && (
        <button
          type="button"
          class="blank"
          aria-label={t("present.unblank")}
          onClick={() => (blanked.value = false)}
        />
      )}
    </>
  );
}
