import { useRef } from "preact/hooks";
import { t } from "../../locales";
import { openText } from "../../share/import";
import { Dialog } from "../../ui/dialog";
import { T } from "../../ui/text";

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
