// A file dropped, or cells pasted, anywhere on the page.

import { t } from "../../locales";
import { openFile, openText } from "./import";

export function listenForData() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !(event.target as Element).matches?.("input, textarea"))
      openText(text, t("import.clipboard"));
  });
}
