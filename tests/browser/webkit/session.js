// A new WebKitGTK on a screen of its own, spoken to in classic WebDriver. Under automation it keeps
// its storage in memory, so each one starts with none.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { webkit } from "../../../scripts/browser.js";

const SETTINGS = {
  GDK_BACKEND: "x11",
  LC_ALL: "C.UTF-8",
  // The screen has no GPU, and imitating one is several times slower than doing without.
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function request(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Lends `use` a function that sends a command. */
export async function withSession(use) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "2560x1600x24", "-nolisten", "tcp"]);
  const DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
  const port = await freePort();
  const driver = spawn(webkit, [`--port=${port}`], {
    env: { ...process.env, ...SETTINGS, DISPLAY },
    stdio: "ignore",
  });
  try {
    const address = `http://127.0.0.1:${port}`;
    await expect(() => request("GET", `${address}/status`)).toPass({ intervals: [20], timeout: 15_000 });
    const { sessionId } = await request("POST", `${address}/session`, {
      capabilities: { alwaysMatch: { "webkitgtk:browserOptions": { args: ["--automation"] } } },
    });
    const send = (method, path, body) => request(method, `${address}/session/${sessionId}${path}`, body);
    await use(send);
  } finally {
    driver.kill();
    // The browser ends with its screen, even if its page has hung.
    screen.kill();
  }
}
