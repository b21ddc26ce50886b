import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../www/src/lessons/data/", import.meta.url);

export const lessons = readdirSync(folder).map((name) => JSON.parse(readFileSync(new URL(name, folder))));
