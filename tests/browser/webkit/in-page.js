// The adapter's half inside the page. Each function is sent as its source, so it can use no import.

/** The elements at the end of a locator's steps. Text is matched by Playwright's rules. */
export function find(steps) {
  const { queryAllByRole, queryAllByLabelText } = window.TestingLibraryDom;
  const matches = (text, { source, flags, words, exact }) => {
    const tidy = text.replace(/\s+/g, " ").trim();
    if (source) return new RegExp(source, flags).test(tidy);
    return exact ? tidy === words : tidy.toLowerCase().includes(words.toLowerCase());
  };
  const hasText = (element, text) => !element.closest("head, noscript") && matches(element.textContent, text);
  const inside = {
    css: (root, { selector }) => [...root.querySelectorAll(selector)],
    role: (root, { role, text, states }) =>
      queryAllByRole(root, role, { ...states, name: text && ((name) => matches(name, text)) }),
    label: (root, { text }) => queryAllByLabelText(root, (label) => matches(label, text)),
    text: (root, { text }) =>
      [...root.querySelectorAll("*")].filter(
        (element) => hasText(element, text) && ![...element.children].some((child) => hasText(child, text)),
      ),
    filter: (root, { text }) => (hasText(root, text) ? [root] : []),
  };
  return steps.reduce(
    (found, step) =>
      step.by === "index"
        ? [found.at(step.index)].filter(Boolean)
        : [...new Set(found.flatMap((root) => inside[step.by](root, step)))],
    [document.documentElement],
  );
}

export function isVisible(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && getComputedStyle(element).visibility === "visible";
}

/** Where a click would reach the element, once it is still, or nothing if none would. */
export async function clickPoint(element, position) {
  element.scrollIntoViewIfNeeded();
  const before = JSON.stringify(element.getBoundingClientRect());
  await new Promise(requestAnimationFrame);
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + (position?.x ?? box.width / 2), box.y + (position?.y ?? box.height / 2)];
  const ready = JSON.stringify(box) === before && !element.matches(":disabled");
  return ready && element.contains(document.elementFromPoint(x, y)) ? [x, y] : undefined;
}

export function isInViewport(element) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      resolve(entry.intersectionRatio > 0);
    });
    observer.observe(element);
  });
}

/** Sets what cannot be typed, as Playwright does: a slider's value, or files. */
export function setInput(element, { value, files }) {
  if (files) {
    const chosen = new DataTransfer();
    for (const { name, mimeType, base64 } of files) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      chosen.items.add(new File([bytes], name, { type: mimeType }));
    }
    element.files = chosen.files;
  } else element.value = value;
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/** The errors since the last call. The driver reports none, so a document is heard only from the first call on. */
export function takeErrors() {
  if (!window.heardErrors) {
    const heard = [];
    window.heardErrors = heard;
    addEventListener("error", (event) => heard.push(event.message));
    addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => heard.push(`Blocked ${event.blockedURI}`));
    console.error = (...parts) => heard.push(parts.join(" "));
  }
  return window.heardErrors.splice(0);
}
