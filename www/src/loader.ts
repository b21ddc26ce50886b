// The only script in the page as it is saved. It unpacks the rest, which xz makes a quarter smaller
// than gzip can. The same script unpacks the engine in a worker, while the page starts up.

import { XzReadableStream } from "xz-decompress";

function unpack(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

const textOf = (selector: string) => document.querySelector(selector)?.textContent ?? "";
const urlOf = (script: BlobPart) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

async function load() {
  const helper = new Worker(urlOf(textOf("script[type=module]")));
  helper.postMessage(textOf("#packed-engine"));
  window.engineModule = new Promise<MessageEvent>((onmessage, onerror) =>
    Object.assign(helper, { onmessage, onerror }),
  )
    .then(({ data }) => WebAssembly.compile(data))
    .finally(() => helper.terminate());
  const page = unpack(textOf("#packed-page")).then((script) =>
    document.body.append(Object.assign(document.createElement("script"), { src: urlOf(script) })),
  );
  await Promise.all([page, window.engineModule]);
}

if ("document" in self) load().catch(() => document.getElementById("unsupported")?.removeAttribute("hidden"));
else
  addEventListener("message", ({ data }) =>
    unpack(data).then((bytes) => postMessage(bytes, { transfer: [bytes] }), reportError),
  );
