import { useRef } from "preact/hooks";
import { t } from "../../locales";
import { T } from "../../ui/text";
import { openText } from "../opening/import";
import { Dialog } from "../parts/dialog";

export function Paste() {
  const box = useRef<HTMLTextAreaElement>(null);
  return (
    <Dialog title="import.pasteTitle">
      <T k="import.pasteHint" />
      <textarea ref={box} rows={10} aria-label={t("import.cells")} />
      <button
        type="button"
        class="primary"
        onClick={() => openText(box.current?.value ?? "", t("import.clipboard"))}
      >
        <T k="import.read" />
      </button>
    </Dialog>
  );
}
