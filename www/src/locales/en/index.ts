import { controls } from "./controls";
import { matrices } from "./matrices";
import { refusals } from "./refusals";
import { status } from "./status";

export const en = { ...controls, ...matrices, ...refusals, ...status };
