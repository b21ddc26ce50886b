#!/usr/bin/env node
// The `curvature-lab` command, which serves the page or saves it.

import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { parseArgs } from "node:util";

const HOST = "127.0.0.1";
// A browser keeps saved work for one address, so the port never changes unasked.
const PORT = "7111";

const HELP = `Usage: curvature-lab [--port NUMBER | --save FILE]

Serves Curvature Lab to this computer alone, and prints its address.

  --port NUMBER  the port: ${PORT} by default, or 0 for any that is free.
                 The browser keeps each port's work apart.
  --save FILE    writes the page as one HTML file instead of serving it
  -h, --help     shows this`;

function fail(message) {
  console.error(`curvature-lab: ${message}`);
  process.exit(1);
}

function attempt(action, explain) {
  try {
    return action();
  } catch (error) {
    fail(explain(error.message));
  }
}

const readPage = () =>
  attempt(
    () => readFileSync(new URL("../dist/index.html", import.meta.url)),
    () => "The page has not been built. Install the package with its scripts allowed, or run: npm run build",
  );

function save(file) {
  attempt(
    () => writeFileSync(file, readPage()),
    (why) => `Could not write "${file}": ${why}`,
  );
  console.log(`Saved the page as ${file}`);
}

function serve(port) {
  if (!/^\d+$/.test(port) || Number(port) > 65535) fail(`--port takes a number up to 65535, not "${port}".`);
  const page = readPage();
  const server = createServer((request, response) => {
    if (request.url.split("?")[0] !== "/") response.writeHead(404).end("Not found");
    else response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(page);
  });
  server.on("error", ({ code, message }) =>
    fail(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. If the page is not already at http://${HOST}:${port}/, choose another with --port.`
        : `Could not serve on port ${port}: ${message}`,
    ),
  );
  server.listen(Number(port), HOST, () =>
    console.log(`Curvature Lab is at http://${HOST}:${server.address().port}/ (Ctrl+C stops it)`),
  );
}

const options = { port: { type: "string" }, save: { type: "string" }, help: { type: "boolean", short: "h" } };
const { values } = attempt(
  () => parseArgs({ options }),
  (why) => `${why}\n\n${HELP}`,
);

if (values.help) console.log(HELP);
else if (values.save === undefined) serve(values.port ?? PORT);
else if (values.port === undefined) save(values.save);
else fail("--save does not serve the page, so it takes no --port.");
