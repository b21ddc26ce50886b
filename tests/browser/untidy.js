/** Runs in the page. Lists the text that is cut off, or lies on other text. */
export function untidyText() {
  const scope = document.querySelector("dialog[open], :popover-open") ?? document.body;
  const pieces = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (
      !node.data.trim() ||
      !parent.checkVisibility() ||
      parent.closest(".unseen, .katex-mathml, .vlist-s, option, textarea, script, style")
    )
      continue;
    const range = document.createRange();
    range.selectNode(node);
    // Glyphs are shorter than their line, and one formula's parts may interlock.
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      pieces.push({
        text: node.data,
        parent,
        left,
        right,
        top: top + 0.27 * height,
        bottom: bottom - 0.27 * height,
        group: parent.closest(".katex, text") ?? parent,
      });
    }
  }
  const faults = [];
  const isStuck = ({ parent }) => innerWidth <= 960 && parent.closest(".status-line, .transport, .lesson");
  const visible = pieces.filter((piece) => {
    if (piece.left < -1 || piece.right > innerWidth + 1) piece.outside = true;
    for (let box = piece.parent; box && box !== document.body; box = box.parentElement) {
      const [{ overflowX, overflowY }, { left, right, top, bottom }] = [
        getComputedStyle(box),
        box.getBoundingClientRect(),
      ];
      const [across, down] = [
        piece.left < left - 1 || piece.right > right + 1,
        piece.top < top - 1 || piece.bottom > bottom + 1,
      ];
      if ((across && overflowX === "auto") || (down && overflowY === "auto")) return false;
      const frames = box.matches("button, .views, .plot, .terrain, .tile, .lesson");
      piece.outside ||= (across && (frames || overflowX === "hidden")) || (down && frames);
      if (box.matches(":popover-open, dialog")) break;
    }
    if (piece.outside) faults.push(`cut off: ${piece.text}`);
    return true;
  });
  for (const [i, a] of visible.entries()) {
    for (const b of visible.slice(i + 1)) {
      const overlap =
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
      if (overlap && a.group !== b.group && isStuck(a) === isStuck(b))
        faults.push(`overlap: ${a.text} | ${b.text}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (innerWidth > 960 && document.documentElement.scrollHeight > innerHeight)
    faults.push("the page scrolls");
  return faults;
}

/** Runs in the page. Counts the pairs, one from each selector, that lie on each other. */
export function overlaps(selectors) {
  const [these, those] = selectors.map((selector) =>
    [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect()),
  );
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  return these.flatMap((a) => those.filter((b) => meet(a, b))).length;
}
