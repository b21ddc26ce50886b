import type { Columns } from "curvature-lab";
import { useState } from "preact/hooks";
import { t } from "../../locales";
import { Dialog } from "../../ui/dialog";
import { Select } from "../../ui/fields";
import { Scroller } from "../../ui/scroller";
import { T } from "../../ui/text";

const ROLES = ["x1", "x2", "label"] as const;

interface Props {
  names: string[];
  preview: string[][];
  choose(columns: Columns): void;
}

export function ColumnChooser({ names, preview, choose }: Props) {
  const all = names.map((_, i) => i);
  // A first suggestion, for the user to confirm or change.
  const numeric = all.filter((i) => preview.some((row) => /^[-+−]?[.,]?\d/.test(row[i] ?? "")));
  const label = all.find((i) => !numeric.includes(i)) ?? names.length - 1;
  const [columns, setColumns] = useState({ x1: numeric[0] ?? 0, x2: numeric[1] ?? 1, label });
  const title = (i: number) => names[i] || t("import.column", { number: i + 1 });
  const style = (i: number) => (Object.values(columns).includes(i) ? "taken" : "");
  return (
    <Dialog title="import.choose" wide>
      <Scroller label="import.preview">
        <table class="sheet">
          <thead>
            <tr>
              {all.map((i) => (
                <th key={i} scope="col" class={style(i)}>
                  {title(i)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.map((row, n) => (
              <tr key={n}>
                {all.map((i) => (
                  <td key={i} class={style(i)}>
                    {row[i]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row wrap">
        {ROLES.map((role) => (
          <span key={role} class="row">
            <T k={`import.${role}`} />
            <Select
              name={t(`import.${role}`)}
              value={columns[role]}
              options={all.map((i) => [i, title(i)])}
              set={(i) => setColumns({ ...columns, [role]: i })}
            />
          </span>
        ))}
        <button type="button" class="primary" onClick={() => choose(columns)}>
          <T k="import.read" />
        </button>
      </div>
    </Dialog>
  );
}
