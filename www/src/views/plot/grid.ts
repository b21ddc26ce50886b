import { signal } from "@preact/signals";
import type { Grid } from "curvature-lab";

/** A coarse grid over what the plot shows, for other panels to ask for boundaries on. */
export const plotGrid = signal<Grid>({ left: -3, right: 3, bottom: -3, top: 3, columns: 2, rows: 2 });
