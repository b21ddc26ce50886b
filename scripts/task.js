// Runs an npm script, once it is known that the tools for it are there.

import { unmetNeeds } from "./prerequisites.js";

const unmet = unmetNeeds();
if (unmet.length > 0) {
  console.error(unmet.join("\n"));
  process.exit(1);
}

// An old Node cannot parse the tasks, so they are read only now.
import("./tasks.js").then(({ tasks }) => tasks[process.argv[2]]());
