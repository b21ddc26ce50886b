// An inspection as TeX. Every number in it is the engine's.

import type { Inspection, Summand } from "curvature-lab";
import { texNumber, texOperand } from "../../locales/format";
import { factorTex, type Notation, pointIndex } from "./notation";

function subject({ entry, labels: [row, column] }: Inspection) {
  const pair = `(${row},${column})`;
  const prior = entry.row === entry.column ? "{+}A" : "";
  const sum = (name: string) => (prior ? `(${name}${prior})${pair}` : name + pair);
  switch (entry.matrix) {
    case undefined:
      return `\\frac{\\partial\\ln p}{\\partial ${row}}`;
    case "hessian":
      return `-\\frac{\\partial^2\\ln p}{\\partial ${row}\\,\\partial ${column}}`;
    case "fisher":
      return sum("F");
    case "residual":
      return `R${pair}`;
    case "unitwise":
      return sum("F_{\\text{unit}}");
    case "empirical":
      return sum("F_{\\text{emp}}");
  }
}

const joiner = ({ sign }: Summand, first: boolean) => (sign < 0 ? "-" : first ? "" : "+");

export function entryTex(inspection: Inspection, notation: Notation) {
  const parts = inspection.summands.map((summand, i) => {
    const { role, bracket, factors, value } = summand;
    const product = factors.map((factor) => factorTex(factor, notation, inspection.labels)).join(" ");
    const condition = bracket ? `[${bracket.join("{=}")}]` : "";
    const body = role === "prior" ? product : `${condition}\\sum_${pointIndex(notation)} ${product}`;
    const name = { fisher: "F\\,=\\,", residual: "R\\,=\\,", prior: "", data: "" }[role];
    return `${joiner(summand, i === 0)}{\\underbrace{${body}}_{\\textstyle\\small ${name}${texNumber(value)}}}`;
  });
  return [
    subject(inspection),
    ...(parts.length > 0 ? [parts.join("")] : []),
    texNumber(inspection.value),
  ].join("=");
}

/** The selected point's term, multiplied out. */
export function ownTex({ summands, own }: Inspection) {
  const written = summands.filter((summand) => summand.numbers.length > 0);
  const products = written.map(
    (summand, i) => joiner(summand, i === 0) + [...summand.numbers].map(texOperand).join("{\\cdot}"),
  );
  return `${products.length > 0 ? `${products.join("")}=` : ""}${texNumber(own?.[1] ?? 0)}`;
}

const r = String.raw;

/** What the heatmaps show, before any cell is chosen. */
export const OVERVIEW = {
  fishers: r`\mathbf F=\sum_p E\big[\nabla l_p\nabla l_p^\top\big],\qquad\allowbreak\mathbf F_{\text{emp}}=\sum_p\nabla l_p\nabla l_p^\top`,
  basis: r`-\mathbf H=-\nabla\nabla\ln p=\underbrace{\sum_n y_n(1-y_n)\,\boldsymbol\phi_n\boldsymbol\phi_n^\top}_{\textstyle\small\mathbf F\,=\,\boldsymbol\Phi^\top\mathbf B\boldsymbol\Phi}+\mathbf A`,
  network: r`-\mathbf H=\underbrace{\sum_{p,k}\omega_{pk}\nabla u_{pk}\nabla u_{pk}^\top}_{\textstyle\small\mathbf F}+\mathbf A-\underbrace{\sum_{p,k}\delta_{pk}\nabla\nabla u_{pk}}_{\textstyle\small\mathbf R}`,
};
