import { rem } from "../../ui/size";
import { classColour, classSymbol } from "../parts/colours";

/** Whether the names are short enough for the toolbar's buttons. */
export const areBrief = (classes: string[]) => classes.every((name) => /^[-+]?\d{1,2}$/.test(name));

/** The classes' names inside the plot, where an exported figure keeps them. */
export function ClassKey({ classes, width }: { classes: string[]; width: number }) {
  if (classes.every((name, i) => name === String(i)) && classes.length === 2) return null;
  const em = rem.value;
  return (
    <g class="class-key" transform={`translate(${width - em} ${3.2 * em})`}>
      {classes.map((name, i) => (
        <g key={i} transform={`translate(0 ${1.15 * em * i})`}>
          <path d={classSymbol(i, 0.35 * em)() ?? ""} fill={classColour(i)} />
          <text x={-0.7 * em} y={0.35 * em} text-anchor="end">
            {name.length > 16 ? `${name.slice(0, 15)}…` : name}
          </text>
        </g>
      ))}
    </g>
  );
}
