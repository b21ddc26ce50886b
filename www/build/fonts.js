// KaTeX offers each font in three formats. The page carries only WOFF, which figures can be outlined from.

export const fonts = {
  name: "fonts",
  enforce: "pre",
  transform: (css, id) =>
    id.endsWith("katex.min.css") ? css.replace(/src:[^;}]*(url\([^)]*\.woff\))[^;}]*/g, "src:$1") : null,
};
