import { rem } from "../../ui/size";
import { classColour, classSymbol } from "../parts/colours";
import { PlotKey, type Surroundings } from "./plot-key";

/** Whether the names are short enough for the toolbar's buttons. */
export const areBrief = (classes: string[]) => classes.every((name) => /^[-+]?\d{1,2}$/.test(name));

export function ClassKey({ classes, ...surroundings }: { classes: string[] } & Surroundings) {
  if (classes.every((name, i) => name === String(i)) && classes.length === 2) return null;
  return (
    <PlotKey
      {...surroundings}
      entries={classes.map((name, i) => [
        name.length > 16 ? `${name.slice(0, 15)}…` : name,
        <path key={i} d={classSymbol(i, 0.35 * rem.value)() ?? ""} fill={classColour(i)} />,
      ])}
    />
  );
}
