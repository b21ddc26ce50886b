declare module "virtual:engine" {
  /** The wasm module, in xz and then base64. */
  const packed: string;
  export default packed;
}

declare module "virtual:notices" {
  /** The licences of the page and of everything bundled into it. */
  const notices: string;
  export default notices;
}
