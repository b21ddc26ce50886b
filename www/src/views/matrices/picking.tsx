// Choosing a cell with a pointer or the arrow keys, and marking the one that is chosen.

import type { Entry, Heatmaps } from "curvature-lab";
import { t } from "../../locales";
import { number } from "../../locales/format";
import { announce } from "../../state/announce";
import { selectedEntry } from "../../state/selection";
import { arrowOf } from "../../ui/arrows";
import type { Pixel } from "../../ui/pointer";
import type { Size } from "../../ui/size";
import { splitLabel } from "../parts/symbols";
import { cropOf, moveCrop } from "./crop";

/** What a grid of cells stands for. A vector has no `matrix`. */
export type Subject = Pick<Entry, "matrix"> & { weight?: boolean };

export function picking(heatmaps: Heatmaps, values: Float64Array, subject: Subject, { width, height }: Size) {
  const { size, crop, cells } = heatmaps;
  const within = (place: number) => Math.max(0, Math.min(size - 1, Math.floor(place)));
  const entryAt = (row: number, column: number) => ({
    ...subject,
    row: within(row),
    column: within(subject.matrix ? column : row),
  });

  function tap([x, y]: Pixel) {
    const entry = entryAt(crop.row + (y / height) * crop.span, crop.column + (x / width) * crop.span);
    const again = JSON.stringify(entry) === JSON.stringify(selectedEntry.peek());
    selectedEntry.value = again || size === 0 ? undefined : entry;
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = arrowOf(event) ?? (event.key === "Enter" && [0, 0]);
    if (!move || size === 0) return;
    const from = selectedEntry.peek();
    const entry = from ? entryAt(from.row + move[1], from.column + move[0]) : entryAt(crop.row, crop.column);
    selectedEntry.value = entry;
    const { row, column, span } = cropOf(heatmaps);
    const keep = (first: number, place: number) => Math.max(place - span + 1, Math.min(first, place));
    moveCrop(size, { span, row: keep(row, entry.row), column: keep(column, entry.column) });
    const [i, j] = [entry.row - crop.row, entry.column - crop.column];
    const names = [heatmaps.rowLabels[i], ...(subject.matrix ? [heatmaps.columnLabels[j]] : [])];
    if (cells < crop.span || names.includes(undefined)) return;
    const value = number(values[subject.matrix ? i * cells + j : i] ?? 0);
    announce(
      t("matrix.cell", { names: names.map((name = "") => splitLabel(name).join(" ")).join(", "), value }),
    );
  }

  return { tap, onKeyDown };
}

/** The same cell is marked in every matrix, and boldly in the one that was chosen. */
export function Chosen({
  heatmaps: { crop },
  subject,
  width,
  height,
}: { heatmaps: Heatmaps; subject: Subject } & Size) {
  const entry = selectedEntry.value;
  if (!entry) return null;
  const own = entry.matrix === subject.matrix && entry.weight === subject.weight;
  const down = height / crop.span;
  const across = subject.matrix ? width / crop.span : width;
  const spots = subject.matrix
    ? entry.matrix
      ? [[entry.row, entry.column - crop.column]]
      : []
    : [
        [entry.row, 0],
        [entry.column, 0],
      ];
  const grow = (cell: number) => Math.max(0, 7 - cell) / 2;
  const boxes = spots
    .map(([row = 0, column = 0]) => ({ x: column * across, y: (row - crop.row) * down }))
    .filter(({ x, y }) => x >= 0 && x < width - 0.01 && y >= 0 && y < height - 0.01)
    .map(
      ({ x, y }) =>
        `M${x - grow(across)} ${y - grow(down)}h${across + 2 * grow(across)}v${down + 2 * grow(down)}H${x - grow(across)}z`,
    )
    .join("");
  return (
    <g class={own ? "chosen-cell own" : "chosen-cell"}>
      <path d={boxes} />
      <path d={boxes} />
    </g>
  );
}
