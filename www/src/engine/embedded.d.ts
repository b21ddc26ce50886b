declare module "virtual:engine" {
  /** The wasm module, gzipped, in base64. */
  const packed: string;
  export default packed;
}
