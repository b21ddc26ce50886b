declare module "virtual:engine" {
  /** The wasm module, gzipped, in base64. */
  const packed: string;
  export default packed;
}

declare module "virtual:notices" {
  /** The licences of the page and of everything bundled into it. */
  const notices: string;
  export default notices;
}
