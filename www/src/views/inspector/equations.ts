// An inspection as TeX. Every formula and number in an entry's equation is the engine's.

import type { Inspection, Summand } from "curvature-lab";
import { texNumber, texOperand } from "../../locales/format";

const joiner = ({ sign }: Summand, first: boolean) => (sign < 0 ? "-" : first ? "" : "+");

export function entryTex({ subject, summands, value }: Inspection) {
  const parts = summands.map((summand, i) => {
    const name = { fisher: "F\\,=\\,", residual: "R\\,=\\,", prior: "", data: "" }[summand.role];
    // A term of F that is negative, as between two classes, keeps its sign under the brace.
    const ownSign = summand.role === "fisher" && summand.sign < 0;
    const caption = `\\textstyle\\small ${name}${texNumber(ownSign ? -summand.value : summand.value)}`;
    const [before, within] = ownSign ? ["", "-"] : [joiner(summand, i === 0), ""];
    return `${before}{\\underbrace{${within}${summand.tex}}_{${caption}}}`;
  });
  return [subject, ...(parts.length > 0 ? [parts.join("")] : []), texNumber(value)].join("=");
}

/** Numbers with dots between them. A sum over the outputs is a product of small matrices. */
function productTex({ numbers, shapes }: Summand) {
  const rest = [...numbers];
  const factors = shapes.map(([rows, columns]) => {
    if (rows * columns === 1) return texOperand(rest.shift() ?? 0);
    const row = () => rest.splice(0, columns).map((x) => texNumber(x));
    const cells = Array.from({ length: rows }, () => row().join("&")).join("\\\\");
    return `\\left(\\begin{smallmatrix}${cells}\\end{smallmatrix}\\right)`;
  });
  return factors.join("{\\cdot}").replaceAll("\\right){\\cdot}\\left(", "\\right)\\allowbreak\\!\\left(");
}

/** The selected point's term, multiplied out. */
export function ownTex({ summands, own }: Inspection) {
  const written = summands.filter(({ shapes }) => shapes.length > 0);
  const products = written.map((summand, i) => joiner(summand, i === 0) + productTex(summand));
  return `${products.length > 0 ? `${products.join("")}=` : ""}${texNumber(own?.[1] ?? 0)}`;
}

const r = String.raw;

const GENERAL = r`-\mathbf H=\underbrace{\sum_p\mathbf J_p^\top\boldsymbol\Omega_p\mathbf J_p}_{\textstyle\small\mathbf F}+\mathbf A`;
const RESIDUAL = r`-\underbrace{\sum_{p,k}\delta_{pk}\nabla\nabla u_{pk}}_{\textstyle\small\mathbf R}`;

/** What the heatmaps show, before any cell is chosen. */
export const OVERVIEW = {
  fishers: r`\mathbf F=\sum_p E\big[\nabla l_p\nabla l_p^\top\big],\qquad\allowbreak\mathbf F_{\text{emp}}=\sum_p\nabla l_p\nabla l_p^\top`,
  basis: r`-\mathbf H=-\nabla\nabla\ln p=\underbrace{\sum_n y_n(1-y_n)\,\boldsymbol\phi_n\boldsymbol\phi_n^\top}_{\textstyle\small\mathbf F\,=\,\boldsymbol\Phi^\top\mathbf B\boldsymbol\Phi}+\mathbf A`,
  network: r`-\mathbf H=\underbrace{\sum_{p,k}\omega_{pk}\nabla u_{pk}\nabla u_{pk}^\top}_{\textstyle\small\mathbf F}+\mathbf A${RESIDUAL}`,
  general: GENERAL + RESIDUAL,
  generalLinear: GENERAL,
};
