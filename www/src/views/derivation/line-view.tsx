import type { CheckedLine } from "curvature-lab";
import { number } from "../../locales/format";
import { misprint } from "../../state/derivation";
import { Equation } from "../../ui/equation";
import { Check } from "../../ui/fields";
import { T, Tex, TexHeading } from "../../ui/text";
import { CommandButton } from "../parts/command-button";
import { Verdict } from "../parts/verdict";
import { MISPRINTED_226 } from "./kurita";
import type { Line } from "./line";
import { ProductFigure } from "./product";

/** A number, a row of them under their weights' names, or a block. */
function Values({ line: { rows, columns, values } }: { line: CheckedLine }) {
  const [sides, tops] = columns.length > 0 ? [rows, columns] : [[""], rows];
  const count = Math.max(1, tops.length);
  return (
    <table class="values">
      <tbody>
        {tops.length > 0 && (
          <tr>
            {columns.length > 0 && <td />}
            {tops.map((label) => (
              <TexHeading key={label} scope="col" tex={label} />
            ))}
          </tr>
        )}
        {sides.map((label, i) => (
          <tr key={label}>
            {label && <TexHeading scope="row" tex={label} />}
            {Array.from(values.slice(i * count, (i + 1) * count), (value, j) => (
              <td key={j}>{number(value)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Misprint({ checked }: { checked?: CheckedLine }) {
  // The term is a sum of errors, which a fit has nearly cancelled.
  const hidden = misprint.value && checked?.check && checked.check.difference < 0.05;
  return (
    <div class="row wrap">
      <Check label="derive.misprint" on={misprint.value} set={(on) => (misprint.value = on)} />
      {hidden && <CommandButton label="derive.unfit" command={{ type: "redraw" }} />}
    </div>
  );
}

interface Props {
  line: Line;
  checked?: CheckedLine;
  /** Whether 226 was evaluated as its source prints it. */
  misprinted: boolean;
  stale: boolean;
}

export function LineView({ line, checked, misprinted, stale }: Props) {
  const rows = line.id === "e226" && misprinted ? [MISPRINTED_226] : line.rows;
  return (
    <li class="line" data-line={line.id}>
      <div class="heading">
        <T k={`reason.${line.id}`} />
        <span class="tag">{line.tag}</span>
      </div>
      {rows.map((row) => (
        <Equation key={row} tex={row} />
      ))}
      {line.note && (
        <p class="note">
          <T k={line.note} />
        </p>
      )}
      {line.id === "e226" && <Misprint checked={checked} />}
      {checked?.product && <ProductFigure line={checked} product={checked.product} />}
      {checked && checked.values.length > 0 && (
        <div class="live" data-stale={stale}>
          <T k="derive.here" />
          <span class="row quantity">
            <Tex tex={`${line.quantity}=`} />
            <Values line={checked} />
          </span>
          {checked.check && <Verdict check={checked.check} />}
        </div>
      )}
    </li>
  );
}
