// What the status line says of a change to a method's rate, batches or iterations.

import type { Command, Report } from "curvature-lab";
import { summary } from "../engine/client";
import { message } from "../locales";
import { setting } from "../locales/format";
import { hasInertia } from "./methods";

/** Nothing unless the command sets how a method steps. */
export function describeSetting(command: Command, { tuned }: Report) {
  const { optimiser, points } = summary.peek();
  const named = (method = optimiser.method) => message(`method.${method}`);
  switch (command.type) {
    case "tuneRate":
      return message("did.tuneRate", {
        method: named(command.method),
        rate: setting(tuned ?? optimiser.rate),
      });
    case "setRate":
      return command.rate === undefined
        ? message("did.usualRate", { method: named(command.method) })
        : message("did.setRate", { method: named(command.method), rate: setting(command.rate) });
    case "setBatch":
      return command.batch !== undefined && command.batch < points.length / 3
        ? message("did.setBatch", { count: command.batch, rate: setting(optimiser.rate) })
        : message("did.wholeBatch", { rate: setting(optimiser.rate) });
    case "setIterations":
      return command.iterations === undefined
        ? message("did.freeIterations")
        : message("did.setIterations", { count: command.iterations });
    case "setOptimiser":
      return hasInertia(optimiser.method) && !command.method
        ? message("did.setRate", { method: named(), rate: setting(optimiser.rate) })
        : undefined;
    default:
      return undefined;
  }
}
