import type { Key } from "../../locales";
import { download } from "../../share/download";
import { handout } from "../../share/handout";
import { currentWork, saveScene } from "../../share/work";
import { dialog } from "../../state/dialog";
import { Items, Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { Exports, saveText } from "../dialogs/exports";
import { Link } from "../dialogs/link";
import { Worksheet } from "../dialogs/worksheet";

const ITEMS: [Key, () => unknown][] = [
  ["share.link", () => (dialog.value = <Link />)],
  ["share.page", async () => download("curvature-lab.html", handout(await currentWork()))],
  ["share.scene", saveScene],
  ["share.figuresAndMatrices", () => (dialog.value = <Exports />)],
  ["share.points", () => saveText("points.csv", { type: "pointsText" })],
  ["share.script", () => saveText("recompute.py", { type: "script" })],
  ["share.sheet", () => (dialog.value = <Worksheet />)],
];

export function ShareMenu() {
  return <Menu label={<T k="share.label" />}>{(close) => <Items items={ITEMS} close={close} />}</Menu>;
}
