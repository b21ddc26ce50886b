import * as v from "valibot";
import { LESSON } from "../state/lesson/format";

const files = import.meta.glob("./data/*.json", { eager: true, import: "default" });

/** In the order of their file names. */
export const builtIn = () => Object.values(files).map((file) => v.parse(LESSON, file));
