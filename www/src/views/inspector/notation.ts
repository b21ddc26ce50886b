// The engine's symbols in each source's notation. `y` is PRML's output but Kurita's hidden unit.

import type { Factor, Summary } from "curvature-lab";

export type Notation = Pick<Summary, "model" | "outputs">;

export const pointIndex = ({ model }: Notation) => (model.kind === "network" ? "p" : "n");

function subscript(...indices: (string | number)[]) {
  const crowded = indices.some((index) => String(index).length > 1);
  return `_{${indices.join(crowded ? "," : "")}}`;
}

/** `labels` name the weights of the selected entry's row and column. */
export function factorTex(factor: Factor, notation: Notation, labels: string[] = []): string {
  const p = pointIndex(notation);
  if (factor.name === "w") return labels[0] ?? "w";
  if (factor.name === "alpha") return "\\alpha";
  if (factor.name === "penalty") return "\\mathbf w^\\top\\mathbf{Aw}";
  if (factor.name === "phi") return `\\phi${subscript(p, factor.i)}`;
  if (factor.name === "x") return `x${subscript(p, factor.i)}`;
  if (factor.name === "b") return `b${subscript(factor.k, factor.j)}`;
  if (factor.name === "chi") return `\\chi${subscript(p, factor.m, factor.j)}`;
  if (factor.name === "bend") return `(1{-}2y${subscript(p, factor.j)})`;
  if ("j" in factor) return `${factor.name === "y" ? "y" : `\\${factor.name}`}${subscript(p, factor.j)}`;
  if (p === "p") return `\\${factor.name}${subscript(p, factor.k)}`;
  const at = notation.outputs > 1 ? subscript(p, factor.k) : subscript(p);
  return factor.name === "delta" ? `(t${at}-y${at})` : `y${at}(1-y${at})`;
}

/** The name of a whole row of values at a point. */
export function rowTex({ name }: Factor, notation: Notation) {
  const prml: Record<string, string> = { z: "y", delta: "t-y", omega: "B" };
  const own = pointIndex(notation) === "n" ? prml[name] : undefined;
  return own ?? (name.length > 1 ? `\\${name}` : name);
}
