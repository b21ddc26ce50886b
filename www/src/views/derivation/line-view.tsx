import type { CheckedLine, LineText } from "curvature-lab";
import type { Key } from "../../locales";
import { numbers } from "../../locales/format";
import { misprint } from "../../state/derivation";
import { Equation } from "../../ui/equation";
import { Check } from "../../ui/fields";
import { T, Tex, TexHeading } from "../../ui/text";
import { CommandButton } from "../parts/command-button";
import { Verdict } from "../parts/verdict";
import { ProductFigure } from "./product";

/** A number, a row of them under their weights' names, or a block. */
function Values({ line: { rows, columns, values } }: { line: CheckedLine }) {
  const [sides, tops] = columns.length > 0 ? [rows, columns] : [[""], rows];
  const count = Math.max(1, tops.length);
  const cells = numbers(values);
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
            {cells.slice(i * count, (i + 1) * count).map((cell, j) => (
              <td key={j}>{cell}</td>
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
  line: LineText;
  checked?: CheckedLine;
  /** Whether a line that its source prints wrongly was evaluated as printed. */
  misprinted: boolean;
  stale: boolean;
}

export function LineView({ line, checked, misprinted, stale }: Props) {
  const hasMisprint = line.misprint.length > 0;
  const rows = hasMisprint && misprinted ? line.misprint : line.rows;
  return (
    <li class="line" data-line={line.id}>
      <div class="heading">
        <T k={`reason.${line.id}` as Key} />
        <span class="tag">{line.tag}</span>
      </div>
      {rows.map((row) => (
        <Equation key={row} tex={row} />
      ))}
      {line.hasNote && (
        <p class="note">
          <T k={`note.${line.id}` as Key} />
        </p>
      )}
      {hasMisprint && <Misprint checked={checked} />}
      {checked?.product && <ProductFigure line={checked} product={checked.product} />}
      {checked && checked.values.length > 0 && (
        <div class="live" data-stale={stale}>
          <T k="derive.here" />
          <span class="row quantity">
            <Tex tex={`${line.quantity}=`} />
            <Values line={checked} />
          </span>
          <Verdict check={checked.check} atKink={checked.atKink} />
        </div>
      )}
    </li>
  );
}
