// An inspection as TeX. Every formula and number in an entry's equation is the engine's.

import type { Inspection, Summand } from "curvature-lab";
import { texNumber, texOperand } from "../../locales/format";

const joiner = ({ sign }: Summand, first: boolean) => (sign < 0 ? "-" : first ? "" : "+");

export function entryTex({ subject, summands, value }: Inspection) {
  const parts = summands.map((summand, i) => {
    const name = { fisher: "F\\,=\\,", residual: "R\\,=\\,", prior: "", data: "" }[summand.role];
    const caption = `\\textstyle\\small ${name}${texNumber(summand.value)}`;
    return `${joiner(summand, i === 0)}{\\underbrace{${summand.tex}}_{${caption}}}`;
  });
  return [subject, ...(parts.length > 0 ? [parts.join("")] : []), texNumber(value)].join("=");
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
