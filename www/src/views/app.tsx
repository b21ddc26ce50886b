import { useLayoutEffect } from "preact/hooks";
import { ready, summary } from "../engine/client";
import { announcement } from "../state/announce";
import { showAll } from "../state/camera";
import { diagramShown, enlarged } from "../state/layout";
import { Footer } from "./controls/footer";
import { Header } from "./controls/header";
import { ModelDiagram } from "./diagram/diagram";
import { Plot } from "./plot/plot";
import { Toolbar } from "./plot/toolbar";
import { Tabs } from "./tabs";

export function App() {
  useLayoutEffect(() => {
    if (ready.value) showAll(summary.peek());
  }, [ready.value]);
  if (!ready.value) return null;
  return (
    <>
      <Header />
      <main>
        <div class={enlarged.value ? "panels single" : "panels"}>
          {enlarged.value !== "views" && (
            <section class="data">
              <Toolbar />
              <Plot />
              {diagramShown.value && <ModelDiagram />}
            </section>
          )}
          {enlarged.value !== "plot" && <Tabs />}
        </div>
        <div class="unseen" aria-live="polite">
          {announcement}
        </div>
      </main>
      <Footer />
    </>
  );
}
