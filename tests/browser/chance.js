// Seeded choices, and seeded damage to text and to JSON.

export function chance(seed) {
  let state = seed * 7919 + 1;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  const oneOf = (options) => options[below(options.length)];

  const SCRAPS = [
    ...",;\t |\"'\n\r#%@:.-+e0179{}[]\0é長\ufeff",
    "NA",
    "1e999",
    "@attribute ",
    "1:",
    "null",
    "\n\n",
    "1,234",
    "99999999999999999999",
  ];
  function damageText(text) {
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const [at, from] = [below(text.length), below(text.length)];
      text =
        text.slice(0, at) +
        oneOf([oneOf(SCRAPS), "", text.slice(from, from + below(30))]) +
        text.slice(at + oneOf([0, 1, below(20)]));
    }
    return text;
  }

  const ODD = [
    null,
    true,
    0,
    1,
    2,
    3,
    -1,
    0.5,
    17,
    1e6,
    1e49,
    1e-49,
    1e300,
    "",
    "pruned",
    "$\\frac{$",
    "*",
    "hessian",
    "landscape",
    "evidence",
    [],
    {},
    [0, 0],
  ];
  function damageJson(value) {
    const keys = value && typeof value === "object" ? Object.keys(value) : [];
    if (keys.length === 0 || below(12) === 0) return oneOf(ODD);
    const [key, copy] = [oneOf(keys), structuredClone(value)];
    if (below(10) > 0) copy[key] = damageJson(copy[key]);
    else if (Array.isArray(copy)) copy.splice(Number(key), 1);
    else delete copy[key];
    return copy;
  }

  const maybe = (share = 0.25) => next() < share;
  return { next, below, maybe, oneOf, damageText, damageJson };
}

/** Counts up to `quick` or, if FUZZ_SECONDS is set, for that long. */
export function* rounds(quick) {
  const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
  const end = Date.now() + 1000 * seconds;
  let round = 0;
  while (seconds ? Date.now() < end : round < quick) yield round++;
  if (seconds) console.log(`${round} rounds`);
}
