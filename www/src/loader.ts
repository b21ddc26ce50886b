// The only script in the page as it is saved. It unpacks the rest, which xz makes a quarter smaller
// than gzip can, or says why it cannot. The same script unpacks the engine in a worker, while the
// page starts up.

import { XzReadableStream } from "xz-decompress";
import { blocked, damaged, lacking, noEngine, type Reason, unexpected } from "./unopened";

/** The newest things that the page uses. A browser that has these has all the others. */
const FEATURES = {
  popover: () => "showPopover" in HTMLElement.prototype,
  checkVisibility: () => "checkVisibility" in Element.prototype,
};

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

async function unpack(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  // WebKit cannot read a Blob in a worker of a page that was opened as a file.
  return new Response(new XzReadableStream(new Response(bytes).body as ReadableStream)).arrayBuffer();
}

const textOf = (selector: string) => document.querySelector(selector)?.textContent ?? "";
const urlOf = (script: BlobPart) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
const because = (reason: Reason) => () => Promise.reject(reason);

async function checkSurroundings() {
  // It is the last thing in the file.
  if (!document.getElementById("app")) throw damaged;
  for (const [feature, present] of Object.entries(FEATURES)) if (!present()) throw lacking(feature);
  if (!("WebAssembly" in self)) throw noEngine;
  if (!document.querySelector("style")?.sheet) throw blocked("style-src 'unsafe-inline'");
  await WebAssembly.instantiate(EMPTY_MODULE).catch(because(blocked("script-src 'wasm-unsafe-eval'")));
}

async function compileEngine(loader: string) {
  const { data } = await new Promise<MessageEvent>((onmessage, onerror) =>
    Object.assign(new Worker(urlOf(loader)), { onmessage, onerror }).postMessage(textOf("#packed-engine")),
  ).catch(because(blocked("worker-src blob:")));
  if (!data) throw damaged;
  return WebAssembly.compile(data).catch(because(noEngine));
}

function base64(bytes: Uint8Array) {
  let text = "";
  // A function takes only so many arguments.
  for (let i = 0; i < bytes.length; i += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 8192));
  return btoa(text);
}

async function addFonts() {
  const bytes = new Uint8Array(await unpack(textOf("#packed-fonts")).catch(because(damaged)));
  const source = (_: string, from: string, to: string) =>
    `url(data:font/ttf;base64,${base64(bytes.subarray(Number(from), Number(to)))})`;
  const textContent = textOf("#font-rules").replace(/bytes\((\d+),(\d+)\)/g, source);
  // Outside the head and the body, it is not copied into a hand-out, which unpacks its own.
  document.documentElement.append(Object.assign(document.createElement("style"), { textContent }));
}

async function runPage() {
  await addFonts();
  const src = urlOf(await unpack(textOf("#packed-page")).catch(because(damaged)));
  await new Promise((onload, reject) => {
    // A page that was opened as a file may be told no name for the script.
    addEventListener("error", ({ filename, message }) => (filename || src) === src && reject(message));
    const onerror = () => reject(blocked("script-src blob:"));
    document.body.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

function explain(fault: unknown) {
  const reason = "ja" in Object(fault) ? (fault as Reason) : unexpected(String(fault));
  const notice = Object.assign(document.createElement("div"), { className: "unopened" });
  notice.setAttribute("role", "alert");
  for (const [lang, textContent] of Object.entries(reason))
    notice.append(Object.assign(document.createElement("p"), { lang, textContent }));
  for (const part of document.querySelectorAll<HTMLElement>("body > *")) part.style.display = "none";
  document.body.append(notice);
}

/** In another font, an equation can read as a different one, so the page does not carry on. */
const watchFonts = () =>
  new Promise((_, reject) =>
    addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
      if (disposition === "enforce" && effectiveDirective === "font-src" && blockedURI.startsWith("data"))
        reject(blocked("font-src data:"));
    }),
  );

async function load(loader: string) {
  // This hides the message for a loader that never ran, before it can be drawn.
  document.documentElement.setAttribute("data-loader", "");
  const fonts = watchFonts();
  await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  await checkSurroundings();
  window.engineModule = compileEngine(loader);
  await Promise.all([runPage(), window.engineModule, fonts]);
}

if ("document" in self) load(document.currentScript?.textContent ?? "").catch(explain);
else {
  addEventListener("message", async ({ data }) => {
    const bytes = await unpack(data).catch(() => undefined);
    postMessage(bytes, { transfer: bytes ? [bytes] : [] });
    close();
  });
}
