/** A number that tells one text from another, for finding copies. It is the 32-bit FNV-1a hash. */
export function stampOf(text: string) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
