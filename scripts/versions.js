// Version numbers. No package is installed yet when these are read, and Node 12 must read this file.

/** The first version in `text` as [major, minor, patch], or nothing. A missing patch is 0. */
export function versionIn(text) {
  const found = text.match(/(\d+)\.(\d+)(?:\.(\d+))?/);
  if (!found) return undefined;
  const [, major, minor, patch = "0"] = found;
  return [major, minor, patch].map(Number);
}

/** Negative if `first` is the older, zero if they are equal, and positive if it is the newer. */
export function compare(first, second) {
  for (let place = 0; place < first.length; place++) {
    if (first[place] !== second[place]) return first[place] - second[place];
  }
  return 0;
}

/** Whether `version` is in a range of npm's. Only `^`, `>=` and `||` are understood. */
export function satisfies(version, range) {
  return range.split("||").some((alternative) => {
    const least = versionIn(alternative);
    const allowsLaterMajors = alternative.trim().startsWith(">=");
    return compare(version, least) >= 0 && (allowsLaterMajors || version[0] === least[0]);
  });
}
