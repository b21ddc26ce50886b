import "katex/dist/katex.min.css";
import "./styles/index.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { busy, startEngine } from "./engine/client";
import { unsavedDrafts } from "./lessons/drafts";
import { saving } from "./share/autosave";
import { start } from "./startup";
import { resizing } from "./ui/size";
import { App } from "./views/app";
import { listenForKeys } from "./views/keys";
import { listenForData } from "./views/opening/listen";

startEngine();
const root = document.getElementById("app") as HTMLElement;
listenForKeys();
effect(() => {
  root.toggleAttribute("data-busy", busy.value || saving.value || unsavedDrafts.value + resizing.value > 0);
});
listenForData();
render(<App />, root);
start();
