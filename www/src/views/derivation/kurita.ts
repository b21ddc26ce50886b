// Kurita's 222–232, in his notation.

import { changed as c, type Line, symbol, tex } from "./line";
import type { SymbolName } from "./symbols";

/** A symbol with subscripts; those of a point begin with p. */
const indexed =
  (name: SymbolName, letter: string, point = "p") =>
  (indices: string) =>
    symbol(name, `${letter}_{${point}${indices}}`);
const [a, b] = [indexed("a", "a", ""), indexed("b", "b", "")];
const [x, y, z, t, u] = [
  indexed("x", "x"),
  indexed("y", "y"),
  indexed("z", "z"),
  indexed("t", "t"),
  indexed("u", "u"),
];
const [delta, nu, omega] = [indexed("delta", "\\delta"), indexed("nu", "\\nu"), indexed("omega", "\\omega")];
const [sigma, chi] = [indexed("sigma", "\\sigma")("j"), indexed("chi", "\\chi")("mj")];
const same = symbol("bracket", "[m{=}j]");
const sameOutput = symbol("outputs", "[n{=}k]");

const d = (of: string, by: string) => tex`\frac{\partial ${of}}{\partial ${by}}`;
const dd = (row: string, column: string) => tex`\frac{\partial^2 l}{\partial ${row}\,\partial ${column}}`;
const F = (row: string, column: string) => `${symbol("F", "F")}(${row},${column})`;
const sum = (...factors: string[]) => tex`\sum_p ${factors.join(" ")}`;
const bend = `(1-2${y("j")})`;

const [aa, ab, ba, bb] = [
  [x("l"), nu("m") + chi + nu("j"), x("i")],
  [x("l"), nu("m") + b("km") + omega("k"), y("j")],
  [y("m"), omega("n") + b("nj") + nu("j"), x("i")],
  [y("m"), omega("k"), y("j")],
] as [string[], string[], string[], string[]];

/** Marks the weight of a weighted correlation. */
const weighted = (factors: string[]) => sum(...factors.map((factor, i) => (i === 1 ? c(factor) : factor)));

export const MISPRINTED_226 = `${dd(b("nm"), a("ji"))}=-${sum(...ba)}`;

export const KURITA: Line[] = [
  {
    id: "likelihood",
    quantity: "l",
    rows: [
      tex`${y("j")}=\sigma\Big(\sum_i ${a("ji")}${x("i")}\Big),\quad\allowbreak ${u("k")}=\sum_j ${b("kj")}${y("j")},\quad\allowbreak ${z("k")}=\sigma(${u("k")})`,
      tex`l=\sum_p l_p=\sum_p\sum_k\{${t("k")}\ln ${z("k")}+(1-${t("k")})\ln(1-${z("k")})\}`,
    ],
  },
  {
    id: "output",
    quantity: d("l_p", b("kj")),
    rows: [
      tex`${d("l_p", u("k"))}=${d("l_p", z("k"))}${d(z("k"), u("k"))}=\frac{${t("k")}-${z("k")}}{${z("k")}(1-${z("k")})}\,${z("k")}(1-${z("k")})=${c(delta("k"))}`,
      tex`${d("l_p", b("kj"))}=${d("l_p", u("k"))}${d(u("k"), b("kj"))}=${delta("k")}${c(y("j"))}`,
    ],
  },
  {
    id: "e223",
    quantity: d("l", b("kj")),
    tag: "(223)",
    rows: [tex`${d("l", b("kj"))}=${c(tex`\sum_p`)}${delta("k")}${y("j")}`],
  },
  {
    id: "hidden",
    quantity: d(y("j"), a("ji")),
    rows: [tex`${d(y("j"), a("ji"))}=${y("j")}(1-${y("j")})\,${x("i")}=${c(nu("j"))}${x("i")}`],
  },
  {
    id: "through",
    quantity: d(u("k"), a("ji")),
    rows: [
      tex`${d(u("k"), a("ji"))}=${d(u("k"), y("j"))}${d(y("j"), a("ji"))}=${c(b("kj"))}${nu("j")}${x("i")}`,
    ],
  },
  {
    id: "e222",
    quantity: d("l", a("ji")),
    tag: "(222)",
    rows: [
      tex`${d("l", a("ji"))}=\sum_p${c(tex`\sum_k ${delta("k")}${b("kj")}`)}${nu("j")}${x("i")}=${sum(c(sigma), nu("j"), x("i"))}`,
    ],
  },
  {
    id: "deltaB",
    quantity: d(delta("k"), b("nm")),
    rows: [
      tex`${d(delta("k"), b("nm"))}=-${z("k")}(1-${z("k")})${d(u("k"), b("nm"))}=-${sameOutput}\,${c(omega("k"))}${y("m")}`,
    ],
  },
  {
    id: "e227",
    quantity: dd(b("nm"), b("kj")),
    tag: "(227)",
    rows: [
      `${dd(b("nm"), b("kj"))}=${sum(d(delta("k"), b("nm")), y("j"))}=${c(`-${sameOutput}${sum(...bb)}`)}`,
    ],
  },
  {
    id: "deltaA",
    quantity: d(delta("k"), a("ml")),
    rows: [
      `${d(delta("k"), a("ml"))}=-${omega("k")}${d(u("k"), a("ml"))}=-${omega("k")}${c(b("km") + nu("m") + x("l"))}`,
    ],
  },
  {
    id: "e225",
    quantity: dd(a("ml"), b("kj")),
    tag: "(225)",
    rows: [
      tex`${dd(a("ml"), b("kj"))}=\sum_p\Big(${delta("k")}${d(y("j"), a("ml"))}+${d(delta("k"), a("ml"))}${y("j")}\Big)`,
      `=${c(same + sum(x("l"), nu("j"), delta("k")))}-${sum(...ab)}`,
    ],
  },
  {
    id: "nuA",
    quantity: d(nu("j"), a("ml")),
    rows: [tex`${d(nu("j"), a("ml"))}=${c(bend)}${d(y("j"), a("ml"))}=${same}\,${nu("j")}${bend}${x("l")}`],
  },
  {
    id: "sigmaA",
    quantity: d(sigma, a("ml")),
    rows: [
      tex`${d(sigma, a("ml"))}=\sum_k${d(delta("k"), a("ml"))}${b("kj")}=-${x("l")}${nu("m")}${c(tex`\sum_k ${b("km")}${omega("k")}${b("kj")}`)}=-${x("l")}${nu("m")}${c(chi)}`,
    ],
  },
  {
    id: "e224",
    quantity: dd(a("ml"), a("ji")),
    tag: "(224)",
    note: "note.224",
    rows: [
      tex`${dd(a("ml"), a("ji"))}=\sum_p\Big(${sigma}${d(nu("j"), a("ml"))}+${d(sigma, a("ml"))}${nu("j")}\Big)${x("i")}`,
      `=${c(same + sum(x("l"), nu("j"), bend, sigma, x("i")))}-${sum(...aa)}`,
    ],
  },
  {
    id: "sigmaB",
    quantity: d(sigma, b("nm")),
    rows: [
      tex`${d(sigma, b("nm"))}=\sum_k\Big(${delta("k")}${d(b("kj"), b("nm"))}+${d(delta("k"), b("nm"))}${b("kj")}\Big)=${c(tex`${same}\,${delta("n")}`)}-${y("m")}${omega("n")}${b("nj")}`,
    ],
  },
  {
    id: "e226",
    quantity: dd(b("nm"), a("ji")),
    tag: "(226)",
    note: "note.226",
    rows: [`${dd(b("nm"), a("ji"))}=${c(same + sum(delta("n"), nu("j"), x("i")))}-${sum(...ba)}`],
  },
  {
    id: "e228",
    quantity: tex`E\big(${d("l_p", b("kj"))}\big)`,
    tag: "(228)",
    rows: [
      tex`E\Big(${d("l_p", z("k"))}\Big)=\frac{${c(`E(${t("k")})`)}-${z("k")}}{${z("k")}(1-${z("k")})}=0`,
      tex`E(${delta("k")})=0,\qquad E(${sigma})=0`,
    ],
  },
  {
    id: "e229",
    quantity: F(a("ml"), a("ji")),
    tag: "(229)",
    rows: [tex`${F(a("ml"), a("ji"))}=-E\Big(${dd(a("ml"), a("ji"))}\Big)=${weighted(aa)}`],
  },
  {
    id: "e230",
    quantity: F(a("ml"), b("kj")),
    tag: "(230)",
    rows: [`${F(a("ml"), b("kj"))}=${weighted(ab)}`],
  },
  {
    id: "e231",
    quantity: F(b("nm"), a("ji")),
    tag: "(231)",
    rows: [`${F(b("nm"), a("ji"))}=${weighted(ba)}`],
  },
  {
    id: "e232",
    quantity: F(b("nm"), b("kj")),
    tag: "(232)",
    rows: [`${F(b("nm"), b("kj"))}=${sameOutput}${weighted(bb)}`],
  },
];
