import { signal } from "@preact/signals";
import { failure } from "../engine/client";
import { storageFailed } from "../share/autosave";
import { started } from "../share/startup";
import { announcement } from "../state/announce";
import { dialog } from "../state/dialog";
import { diagramShown, enlarged, shows, tabs } from "../state/layout";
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
      <IconButton icon="close" label="app.close" onClick={() => (dismissed.value = true)} />
    </div>
  );
}

export function App() {
  if (failure.value?.final) return <Failure />;
  if (!started.value) return null;
  const plot = shows("plot") && enlarged.value !== "views";
  const views = tabs.value.length > 0 && enlarged.value !== "plot";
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
    </>
  );
}
