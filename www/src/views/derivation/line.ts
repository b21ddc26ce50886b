// A line of a derivation, as data, and the two marks that its TeX can carry.

import type { LineId } from "curvature-lab";
import type { Key } from "../../locales";
import type { SymbolName } from "./symbols";

export interface Line {
  id: LineId;
  /** Its number in the source, or in the order of teaching. */
  tag?: string;
  rows: string[];
  /** In TeX, what the numbers beside the line are. */
  quantity: string;
  /** Where a student with the source open will stumble. */
  note?: Key;
}

export const tex = String.raw;

/** The part that is new in this line. */
export const changed = (part: string) => `\\htmlClass{changed}{${part}}`;

/** A symbol that explains itself when chosen. */
export const symbol = (name: SymbolName, part: string) => `\\htmlData{symbol=${name}}{${part}}`;

export function symbolsOf({ rows }: Line) {
  return [...new Set([...rows.join().matchAll(/symbol=(\w+)/g)].map(([, name]) => name as SymbolName))];
}
