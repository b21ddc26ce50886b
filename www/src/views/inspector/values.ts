import type { SymbolValues } from "curvature-lab";

/** A symbol's values in a line, with semicolons between the rows of a matrix. */
export function listed({ values, count, columns }: SymbolValues, write: (value: number) => string) {
  const gap = (n: number) => (n === 0 ? "" : n % columns === 0 ? "; " : ", ");
  const written = Array.from(values, (value, n) => gap(n) + write(value)).join("");
  return count > values.length ? `${written}, …` : written;
}
