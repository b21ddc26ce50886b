import type { ButtonHTMLAttributes } from "preact";
import { type Args, type Key, t } from "../locales";

const PATHS = {
  undo: "M8 4 4 8l4 4M4 8h8a4.5 4.5 0 0 1 0 9H8",
  redo: "m12 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4m6 0h4v4m0 6v4h-4m-6 0H3v-4m7-3h.01",
  enlarge: "M12 3h5v5m0-5-5.5 5.5M8 17H3v-5m0 5 5.5-5.5",
  shrink: "M17 8h-5V3m0 5 5.5-5.5M3 12h5v5m0-5-5.5 5.5",
  rewind: "M5 4v12M16 4v12l-8-6z",
  dice: "M5 3h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zm2 4h.01M10 10h.01M13 13h.01",
  down: "m6 8 4 4 4-4",
  up: "m6 12 4-4 4 4",
  network: "M10 3 4 10l6 7 6-7zM10 3v14M4 10h.01M16 10h.01",
  cloneUnit: "M7 7h9v9H7zM4 13V4h9",
  silenceUnit: "M10 3.5a6.5 6.5 0 1 0 .01 0zM5.5 14.5l9-9",
  left: "m12 5-5 5 5 5",
  present: "M3 4h14v9H3zM10 13v4m-3 0h6M9 7l2.5 1.5L9 10z",
  theme: "M16 12A6.5 6.5 0 0 1 8 4a6.5 6.5 0 1 0 8 8z",
  help: "M7 7a3 3 0 1 1 4.5 2.6C10.5 10.2 10 11 10 12m0 4h.01",
  save: "M10 3v10m-4-4 4 4 4-4M4 16h12",
  edit: "m4 16 1-4 8-8 3 3-8 8zM11 6l3 3",
  remove: "M4 6h12M8 6V4h4v2M6 6l1 10h6l1-10",
  close: "m5 5 10 10M15 5 5 15",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

type Props = { icon: IconName; label: Key; args?: Args } & Pick<
  ButtonHTMLAttributes,
  "onClick" | "disabled" | "aria-pressed"
>;

export function IconButton({ icon, label, args, ...button }: Props) {
  return (
    <button type="button" class="square" aria-label={t(label, args)} title={t(label, args)} {...button}>
      <Icon name={icon} />
    </button>
  );
}
