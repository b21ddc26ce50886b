// Numbers as people read them, with a true minus sign.

const minus = (text: string) => text.replaceAll("-", "−");
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Plain digits, or a mantissa and an exponent. */
function split(x: number, digits: number): [string, number?] {
  if (x === 0) return ["0"];
  const [mantissa = "", power] = x.toExponential(digits - 1).split("e");
  const exponent = Number(power);
  if (exponent < -4 || exponent > 5) return [mantissa, exponent];
  return [x.toFixed(Math.max(0, digits - 1 - exponent))];
}

function tenTo(exponent: number) {
  const raised = String(exponent).replace(/./g, (c) => (c === "-" ? "⁻" : SUPERSCRIPTS.charAt(Number(c))));
  return `10${raised}`;
}

/** To `digits` significant digits. */
export function number(x: number, digits = 3) {
  if (!Number.isFinite(x)) return x < 0 ? "−∞" : "∞";
  const [mantissa, exponent] = split(x, digits);
  return exponent === undefined ? minus(mantissa) : `${minus(mantissa)}×${tenTo(exponent)}`;
}

/** An entry below this share of the largest is rounding error. */
export const ROUNDING = 1e-14;
/** So is one below this, when all are sums that have cancelled, as in the gradient at a maximum. */
const CANCELLED = 1e-12;

/** Numbers that were computed together, with rounding error written as ≈0. */
export function numbers(values: Iterable<number>, digits = 3) {
  const all = [...values];
  const peak = all.filter(Number.isFinite).reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const least = Math.max(ROUNDING * peak, CANCELLED);
  return all.map((x) => (x !== 0 && Math.abs(x) < least ? "≈0" : number(x, digits)));
}

/** A setting, without trailing zeros. */
export function setting(x: number, digits = 3) {
  return number(x, digits)
    .replace(/(\.\d*?)0+(?=×|$)/, "$1")
    .replace(/\.(?=×|$)/, "");
}

/** The same, but a large or small power of ten stands alone: 10⁶, and not 1×10⁶. */
export function factor(x: number) {
  const [mantissa, exponent] = split(x, 3);
  return exponent !== undefined && Number(mantissa) === 1 ? tenTo(exponent) : setting(x);
}

/** A number as it was most likely typed. */
export const written = (x: number) => setting(x, 12);

/** In at most `room` characters if that can be done, for a cell. */
export function compact(x: number, room: number) {
  const size = Math.abs(x);
  const plain =
    x === 0
      ? ["0"]
      : [3, 2, 1]
          .map((digits) => split(x, digits))
          .filter((s) => s.length === 1)
          .flat();
  const small = size < 1e-3 || size >= 1e3 ? [1, 0].map((n) => x.toExponential(n).replace("+", "")) : [];
  const rounded = size < 1 ? [x.toFixed(2).replace(/^-?0\.00$/, "≈0")] : [];
  const fitting = [...plain.map(String), ...small, ...rounded].find((text) => text.length <= room);
  return fitting && minus(fitting);
}

/** `ln p`, with enough decimals to see a step's gain. */
export const score = (x: number) =>
  Math.abs(x) >= 1 && Math.abs(x) < 1e6 ? minus(x.toFixed(3)) : number(x, Math.abs(x) < 1e-3 ? 2 : 3);

export function texNumber(x: number, digits = 3) {
  const [mantissa, exponent] = split(x, digits);
  return exponent === undefined ? mantissa : `${mantissa}{\\times}10^{${exponent}}`;
}

/** In brackets if it is negative, as a factor or after a sign needs. */
export const texOperand = (x: number) => (x < 0 ? `(${texNumber(x)})` : texNumber(x));
