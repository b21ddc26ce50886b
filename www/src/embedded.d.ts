/** Set by the loader. */
declare var engineModule: Promise<WebAssembly.Module>;

declare module "virtual:notices" {
  /** The licences of the page and of everything bundled into it. */
  const notices: string;
  export default notices;
}

/** The part that figures use. The published types describe an older version. */
declare module "opentype.js" {
  export interface Font {
    /** This is 0 for a character that the font lacks. */
    charToGlyphIndex(character: string): number;
    getPath(text: string, x: number, y: number, size: number): { toPathData(decimals: number): string };
  }
  export function parse(file: ArrayBuffer): Font;
}
