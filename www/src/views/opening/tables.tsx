// Tables coming in. A clean one is read at once, and any other is shown with its reading first.

import type { Choices, Point, Reading, Scene } from "curvature-lab";
import { call, summary } from "../../engine/client";
import type { Preview, ReadTable } from "../../engine/worker/calls";
import { type Message, message } from "../../locales";
import { language, languageOfTag } from "../../locales/languages";
import type { Source } from "../../share/storage/database";
import { keepSource, readSource } from "../../share/storage/sources";
import { switchTo } from "../../share/switch";
import { act, fitNow } from "../../state/act";
import { closeDialog, dialog } from "../../state/dialog";
import { currentDocument, newDocument, randomId } from "../../state/document";
import { carriedOptimiser } from "../../state/methods";
import { both, refuse, say, status } from "../../state/status";
import { keepFitted } from "../../state/stepping";
import { type Accept, ReadingDialog } from "../reading/dialog";

/** Many people read English pages on a computer that saves files in their own language. */
function sourceOf(contents: Source["contents"], name: string): Source {
  const spoken = [language.peek(), ...navigator.languages];
  return { name, contents, choices: { language: spoken.find((tag) => languageOfTag(tag) !== "en") } };
}

async function read(source: Source, accept: Accept, alwaysShown = false) {
  const { value, refusal } = await call("preview", source.contents, source.choices);
  return value ? offer(value, source, accept, alwaysShown) : refuse(refusal);
}

function offer(value: Preview, source: Source, accept: Accept, alwaysShown: boolean) {
  const { table, questions, fault } = value;
  if (fault?.code === "limit" && fault.limit === "points") return refuse(fault);
  if (table && questions.length === 0 && !alwaysShown) {
    closeDialog();
    return accept(table, value, source);
  }
  dialog.value = <ReadingDialog key={randomId()} source={source} first={value} accept={accept} />;
}

function linesNote({ lines }: Reading, role: "missing" | "summary") {
  const spans = lines.filter((span) => span.role === role);
  const found = spans.flatMap(({ from, to }) => Array.from({ length: to - from + 1 }, (_, n) => from + n));
  const listed = found.slice(0, 8).join(", ") + (found.length > 8 ? ", …" : "");
  return found.length > 0 && message(`import.${role}`, { count: found.length, lines: listed });
}

/** What was left out or guessed, as far as the user might not expect it. */
function notes({ reading, encoding }: Preview) {
  const isLegacy = encoding !== undefined && !encoding.startsWith("UTF");
  return [
    linesNote(reading, "missing"),
    linesNote(reading, "summary"),
    isLegacy && message("import.encoded", { encoding }),
  ];
}

function pointsOf(flat: Float64Array) {
  const point = (_: unknown, n: number) => [flat[3 * n], flat[3 * n + 1], flat[3 * n + 2]] as Point;
  return Array.from({ length: flat.length / 3 }, point);
}

async function open(
  { classes, likelihood, beta, axes, heldOut, flat }: ReadTable,
  preview: Preview,
  source: Source,
  credit?: Message,
) {
  const { model, alpha, nature } = summary.peek();
  // A model that was chosen for a curve says nothing of what suits classes, nor the reverse.
  const isSameTask = nature.isCurve === (likelihood === "gaussian");
  const scene: Scene = {
    points: pointsOf(flat),
    version: 2,
    classes,
    likelihood,
    beta,
    axes,
    heldOut,
    ...(isSameTask ? { model, alpha } : { model: { kind: "linear" } }),
    optimiser: carriedOptimiser(summary.peek()),
  };
  const document = { ...newDocument(source.name), source: randomId() };
  if (!(await switchTo({ scene: JSON.stringify(scene) }, document))) return;
  keepSource(document.source, source);
  if (keepFitted.peek()) fitNow();
  const told = message(likelihood === "gaussian" ? "did.importCurve" : "did.import", {
    count: flat.length / 3,
    classes: classes.length,
    file: source.name,
  });
  const raw = { label: message("import.raw"), apply: () => act({ type: "setScaling", standardise: false }) };
  if (credit) return say(both(told, credit), raw);
  say(
    notes(preview).reduce<Message>(both, told),
    { label: message("import.reopen"), apply: reopenReading },
    raw,
  );
}

export function importTable(contents: Source["contents"], name: string, credit?: Message) {
  return read(sourceOf(contents, name), (...accepted) => open(...accepted, credit));
}

/** Shows how the present document's table was read. Another reading of it begins another document. */
export async function reopenReading() {
  const { source: id = "" } = currentDocument.peek();
  const source = await readSource(id);
  if (!source) return refuse(message("import.gone"));
  // Showing more of the rows does not change how they are read.
  const readingOf = (choices: Choices) => JSON.stringify({ ...choices, show: undefined });
  const openIfChanged: Accept = (table, preview, chosen) =>
    readingOf(chosen.choices) !== readingOf(source.choices) && open(table, preview, chosen);
  await read(source, openIfChanged, true);
}

/** Columns with the scene's names are taken by those. Columns with other names need the user's word. */
export async function importHeldOut(contents: Uint8Array, name: string) {
  const source = sourceOf(contents, name);
  const { value, refusal } = await call("preview", contents, source.choices);
  if (!value) return refuse(refusal);
  const { axes, nature } = summary.peek();
  const { names, coordinates } = value.reading;
  const label = nature.isCurve ? undefined : value.reading.label;
  const [x1 = -1, x2 = -1] = axes.map((axis) => names.indexOf(axis.name));
  const matches = x1 >= 0 && x2 >= 0 && new Set([x1, x2, label]).size === 3;
  const holdOut: Accept = async ({ flat, heldOut = [], classes }, preview) => {
    if (!(await act({ type: "setHeldOut", points: [...pointsOf(flat), ...heldOut], classes }))) return;
    say(notes(preview).reduce<Message>(both, status.peek().message));
  };
  if (!matches) {
    const hasNamedAxes = axes.some((axis, n) => axis.name !== `x${n + 1}`);
    return offer(value, source, holdOut, hasNamedAxes && names.some(Boolean));
  }
  source.choices.columns = { x1, x2, label };
  const isAsGuessed =
    x1 === coordinates[0] && x2 === coordinates[1] && value.table && value.questions.length === 0;
  await (isAsGuessed ? offer(value, source, holdOut, false) : read(source, holdOut));
}
