// The only script in the page as it is saved. It unpacks the rest, which xz makes a quarter smaller
// than gzip can.

import { XzReadableStream } from "xz-decompress";

function unpack(id: string) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

async function load() {
  const script = new Blob([await unpack("packed-page")], { type: "text/javascript" });
  // The page starts up while the engine is unpacked.
  window.engineModule = unpack("packed-engine").then(WebAssembly.compile);
  const element = Object.assign(document.createElement("script"), { src: URL.createObjectURL(script) });
  document.body.append(element);
  await window.engineModule;
}

load().catch(() => document.getElementById("unsupported")?.removeAttribute("hidden"));
