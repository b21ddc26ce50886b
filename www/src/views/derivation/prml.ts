// PRML 7.109–7.111, in its notation.

import { changed as c, type Line, symbol, tex } from "./line";

const w = symbol("w", tex`\mathbf w`);
const A = symbol("A", tex`\mathbf A`);
const B = symbol("B", tex`\mathbf B`);
const H = symbol("H", tex`\mathbf H`);
const Phi = symbol("design", tex`\boldsymbol\Phi`);
const phi = symbol("phi", tex`\boldsymbol\phi_n`);
const y = symbol("output", "y_n");
const t = symbol("t", "t_n");
const target = symbol("working", tex`\hat{\mathbf t}`);
const errors = `(${symbol("t", tex`\mathbf t`)}-${symbol("output", tex`\mathbf y`)})`;
const T = tex`^{\top}`;
const slope = `${y}(1-${y})`;
const curvature = `${Phi}${T}${B}${Phi}`;
const gradient = tex`\nabla\ln p`;
const hessian = tex`\nabla\nabla\ln p`;
const updated = tex`${w}^{\text{new}}`;
const by = (i: string, of = "") => tex`\dfrac{\partial ${of}}{\partial w_${i}}`;

/** A 2×2 matrix whose entry (i, j) is `cell(i, j)`. */
const square = (cell: (i: string, j: string) => string) =>
  tex`\begin{pmatrix}${cell("1", "1")}&${cell("1", "2")}\\[0.8em]${cell("2", "1")}&${cell("2", "2")}\end{pmatrix}`;

export const PRML: Line[] = [
  {
    id: "a1",
    quantity: tex`\ln p`,
    tag: "A1 (7.109)",
    rows: [
      tex`${y}=\sigma(${w}${T}${phi})`,
      tex`\ln p=\sum_n\{${t}\ln ${y}+(1-${t})\ln(1-${y})\}-\tfrac12${w}${T}${A}${w}+\text{const}`,
    ],
  },
  {
    id: "linear",
    quantity: tex`\nabla${w}${T}${phi}`,
    tag: "(C.19)",
    rows: [
      tex`${by("i")}${w}${T}${phi}=${by("i")}${c(tex`\sum_j w_j\phi_{nj}`)}=\phi_{ni}`,
      tex`\nabla${w}${T}${phi}=${c(phi)}`,
    ],
  },
  {
    id: "a2",
    quantity: tex`\nabla ${y}`,
    tag: "A2",
    rows: [tex`\nabla ${y}=\sigma'(${w}${T}${phi})\,\nabla${w}${T}${phi}=${c(slope)}\,${phi}`],
  },
  {
    id: "a3",
    quantity: tex`\nabla\ln ${y}`,
    tag: "A3",
    rows: [tex`\nabla\ln ${y}=\frac{\nabla ${y}}{${y}}=${c(`(1-${y})`)}\,${phi}`],
  },
  {
    id: "a4",
    quantity: tex`\nabla\ln(1-${y})`,
    tag: "A4",
    rows: [tex`\nabla\ln(1-${y})=\frac{-\nabla ${y}}{1-${y}}=${c(`-${y}`)}\,${phi}`],
  },
  {
    id: "a5",
    quantity: tex`\nabla${w}${T}${A}${w}`,
    tag: "A5",
    rows: [
      tex`${by("i")}\sum_{j,k}w_jA_{jk}w_k=\sum_k A_{ik}w_k+\sum_j w_jA_{ji}=2(${A}${w})_i`,
      tex`\nabla${w}${T}${A}${w}=${c(`2${A}${w}`)}`,
    ],
  },
  {
    id: "a6",
    quantity: gradient,
    tag: "A6",
    rows: [tex`\nabla\ln p=\sum_n\{${t}${c(`(1-${y})`)}-(1-${t})${c(y)}\}${phi}-${c(A + w)}`],
  },
  { id: "simplify", quantity: gradient, rows: [tex`\nabla\ln p=\sum_n${c(`(${t}-${y})`)}${phi}-${A}${w}`] },
  {
    id: "rows",
    quantity: Phi + T + errors,
    rows: [
      tex`\Big(\sum_n c_n${phi}\Big)_i=\sum_n c_n\phi_{ni}=\sum_n${c(`(${Phi}${T})_{in}`)}c_n=(${Phi}${T}\mathbf c)_i`,
    ],
  },
  {
    id: "gradient",
    quantity: gradient,
    tag: "A6 (7.110)",
    rows: [tex`\nabla\ln p=${c(Phi + T + errors)}-${A}${w}`],
  },
  {
    id: "a7",
    quantity: tex`\nabla(${y}${phi})`,
    tag: "A7",
    rows: [
      tex`\nabla(${y}${phi})=${square((i, j) => by(i, tex`y_n\phi_{n${j}}`))}=${square((i, j) => tex`${by(i, "y_n")}\phi_{n${j}}`)}`,
      tex`=(\nabla ${y})\,${phi}${T}=${slope}\,${c(phi + phi + T)}`,
    ],
  },
  {
    id: "a8",
    quantity: tex`\nabla(${A}${w})`,
    tag: "A8",
    rows: [
      tex`\nabla(${A}${w})=${square((i, j) => by(i, `(A_{${j}1}w_1+A_{${j}2}w_2)`))}`,
      tex`=${square((i, j) => `A_{${j}${i}}`)}=${A}${T}=${c(A)}`,
    ],
  },
  {
    id: "a9",
    quantity: hessian,
    tag: "A9",
    rows: [tex`\nabla\nabla\ln p=-\sum_n${c(tex`${slope}\,${phi}${phi}${T}`)}-${c(A)}`],
  },
  {
    id: "outer",
    quantity: curvature,
    rows: [
      tex`\Big(\sum_n B_{nn}${phi}${phi}${T}\Big)_{ij}=\sum_n\phi_{ni}B_{nn}\phi_{nj}=${c(tex`\sum_{n,m}(${Phi}${T})_{in}B_{nm}\Phi_{mj}`)}=(${curvature})_{ij}`,
    ],
  },
  {
    id: "hessian",
    quantity: hessian,
    tag: "A9 (7.111)",
    rows: [tex`${H}=\nabla\nabla\ln p=-(${c(curvature)}+${A})`],
  },
  {
    id: "newton",
    quantity: updated,
    rows: [
      tex`${H}\,(${w}^{\text{new}}-${w})=-\nabla\ln p`,
      tex`${w}^{\text{new}}=${w}+${c(`(${curvature}+${A})^{-1}`)}\{${Phi}${T}${errors}-${A}${w}\}`,
    ],
  },
  {
    id: "targets",
    quantity: Phi + T + B + target,
    tag: "(7.117)",
    rows: [
      tex`(${curvature}+${A})\,${w}^{\text{new}}=${curvature}${w}+${Phi}${T}${errors}=${Phi}${T}${B}${c(target)}`,
      tex`${target}=${Phi}${w}+${B}^{-1}${errors}`,
    ],
  },
  {
    id: "squares",
    quantity: updated,
    rows: [
      tex`${w}^{\text{new}}=(${curvature}+${A})^{-1}${Phi}${T}${B}${target}`,
      tex`=\arg\min_{\mathbf v}\;${c(tex`\tfrac12\sum_n B_{nn}(\hat t_n-\mathbf v${T}${phi})^2`)}+\tfrac12\mathbf v${T}${A}\mathbf v`,
    ],
  },
];
