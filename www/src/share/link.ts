// Links. Everything is in the fragment, which browsers never send to a server.

import { message } from "../locales";
import { refuse } from "../state/status";
import type { Work } from "../state/work";
import { pack, unpack } from "./packing";

/** Browsers take far more, but course software cuts long links short. */
const LONGEST_LINK = 16_000;
/** Mail and chat programs do so sooner. */
export const LONGEST_FOR_MAIL = 2000;

export const linkParameters = () => new URLSearchParams(location.hash.slice(1));

/** The page's address with another fragment, or with none. */
export function addressWith(fragment = "") {
  const address = new URL(location.href);
  address.hash = fragment;
  return address.href;
}

/** Nothing, if the scene is too large for a link. */
export async function linkTo({ scene, view }: Work, extra: Record<string, string> = {}) {
  const parameters = new URLSearchParams({
    ...extra,
    scene: await pack(scene),
    view: await pack(JSON.stringify(view)),
  });
  const link = addressWith(parameters.toString());
  return link.length <= LONGEST_LINK ? link : undefined;
}

export async function workInLink(parameters: URLSearchParams): Promise<Work | undefined> {
  const [scene, view] = [parameters.get("scene"), parameters.get("view")];
  try {
    return scene === null
      ? undefined
      : { scene: await unpack(scene), view: view ? JSON.parse(await unpack(view)) : {} };
  } catch (error) {
    refuse(message(error instanceof RangeError ? "link.huge" : "link.damaged"));
  }
}
