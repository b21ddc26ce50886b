// A block of the Fisher matrix as a product of three small heatmaps.

import type { CheckedLine, Product } from "curvature-lab";
import { summary } from "../../engine/client";
import { t } from "../../locales";
import { rem, useSize } from "../../ui/size";
import { T, Tex } from "../../ui/text";
import { Cells } from "../matrices/cells";

const NAMES: Record<string, string[]> = {
  outer: ["\\boldsymbol\\Phi^\\top", "\\mathbf B", "\\boldsymbol\\Phi"],
  e229: ["x_{pl}", "\\nu\\chi\\nu", "x_{pi}"],
  e230: ["x_{pl}", "\\nu b\\omega", "y_{pj}"],
  e231: ["y_{pm}", "\\omega b\\nu", "x_{pi}"],
  e232: ["y_{pm}", "\\omega", "y_{pj}"],
};

export function ProductFigure({ line, product }: { line: CheckedLine; product: Product }) {
  const [ref, { width }] = useSize();
  const [rows, columns, points] = [line.rows.length, line.columns.length, product.diagonal.length];
  const side = Math.max(0, Math.min(8 * rem.value, (width - 5.5 * rem.value) / 3));
  const thin = side / 9;
  const diagonal = Array.from({ length: points ** 2 }, (_, i) =>
    i % (points + 1) ? 0 : (product.diagonal[i / (points + 1)] as number),
  );
  const parts: [ArrayLike<number>, number, number, number][] = [
    [product.left, points, side, rows * thin],
    [diagonal, points, side, side],
    [product.right, columns, columns * thin, side],
    [line.values, columns, columns * thin * 1.5, rows * thin * 1.5],
  ];
  const names = [...(NAMES[line.id] ?? []), "\\mathbf F"];
  return (
    <div ref={ref}>
      <div class="product figure">
        {rows * columns * side > 0 &&
          parts.map(([values, across, width, height], i) => (
            <div class="row" key={i}>
              {i > 0 && <Tex tex={i < 3 ? "\\times" : "="} />}
              <div class="factor">
                <Cells
                  name={t("derive.factor", { number: i + 1 })}
                  values={values}
                  columns={across}
                  width={width}
                  height={height}
                  peak={Math.max(...Array.from(values, Math.abs))}
                />
                <Tex tex={names[i] ?? ""} />
              </div>
            </div>
          ))}
      </div>
      <p class="hint">
        <T
          k={3 * points < summary.value.points.length ? "derive.productSome" : "derive.product"}
          count={points}
        />
      </p>
    </div>
  );
}
