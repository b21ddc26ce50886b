/** Set by the loader. */
declare var engineModule: Promise<WebAssembly.Module>;

declare module "virtual:notices" {
  /** The licences of the page and of everything bundled into it. */
  const notices: string;
  export default notices;
}
