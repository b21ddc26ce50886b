import { formulas } from "../formulas";
import { comparing } from "./comparing";
import { controls } from "./controls";
import { derivation } from "./derivation";
import { evidence } from "./evidence";
import { inspector } from "./inspector";
import { matrices } from "./matrices";
import { refusals } from "./refusals";
import { sharing } from "./sharing";
import { status } from "./status";
import { tables } from "./tables";
import { teaching } from "./teaching";

export const en = {
  ...comparing,
  ...controls,
  ...derivation,
  ...evidence,
  ...formulas,
  ...inspector,
  ...matrices,
  ...refusals,
  ...sharing,
  ...tables,
  ...status,
  ...teaching,
};
