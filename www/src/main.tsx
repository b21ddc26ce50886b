import "katex/dist/katex.min.css";
import "./styles/index.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { busy } from "./engine/client";
import { listenForData } from "./share/listen";
import { start } from "./share/startup";
import { App } from "./views/app";
import { onKey } from "./views/keys";

const root = document.getElementById("app") as HTMLElement;
addEventListener("keydown", onKey);
effect(() => void root.toggleAttribute("data-busy", busy.value));
listenForData();
render(<App />, root);
start();
