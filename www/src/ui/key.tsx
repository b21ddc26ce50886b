import type { Key as Words } from "../locales";
import { Swatch } from "./swatch";
import { T } from "./text";

/** The class that styles a line, and its name. */
export type Line = [string, Words];

/** Says which line is which. It stands inside its figure, so that an export has it too. */
export function Key({ lines }: { lines: Line[] }) {
  return (
    <div class="row wrap key">
      {lines.map(([line, name]) => (
        <span key={name} class="row">
          <Swatch line={line} />
          <T k={name} />
        </span>
      ))}
    </div>
  );
}
