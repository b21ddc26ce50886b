// The selected point's term, as numbers to multiply out.

import type { Inspection } from "curvature-lab";
import { texNumber } from "../../locales/format";
import { Equation } from "../../ui/equation";
import { Menu } from "../../ui/menu";
import { Scroller } from "../../ui/scroller";
import { T, Tex } from "../../ui/text";
import { ownTex } from "./equations";

/** There is room under the equation for a matrix with this many rows. A larger one waits behind a button. */
const MOST_ROWS = 3;

export function OwnTerm({
  inspection,
  own: [point, term],
}: {
  inspection: Inspection;
  own: [number, number];
}) {
  const rows = Math.max(...inspection.summands.flatMap(({ shapes }) => shapes.flat()));
  return (
    <div class={rows > 1 ? "own-term tall" : "own-term"}>
      <T k="inspect.own" number={point + 1} />
      {rows > MOST_ROWS ? (
        <div class="row">
          <Tex tex={texNumber(term)} />
          <Menu label={<T k="inspect.factors" />}>
            {() => (
              <Scroller label="inspect.factors">
                <Tex tex={ownTex(inspection)} display />
              </Scroller>
            )}
          </Menu>
        </div>
      ) : (
        <Equation tex={ownTex(inspection)} oneLine />
      )}
    </div>
  );
}
