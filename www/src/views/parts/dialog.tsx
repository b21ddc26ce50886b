import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Args, type Key, t } from "../../locales";
import { closeDialog } from "../../state/dialog";
import { status } from "../../state/status";
import { IconButton } from "../../ui/icon";
import { Says, T } from "../../ui/text";

export function Dialog({
  title,
  args,
  wide,
  children,
}: {
  title: Key;
  args?: Args;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const ref = useRef<HTMLDialogElement>(null);
  // The status line is behind the dialog, so a new refusal is repeated here.
  const earlier = useRef(status.peek());
  useLayoutEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    return () =>
      void setTimeout(
        () => opener instanceof HTMLElement && document.activeElement === document.body && opener.focus(),
      );
  }, []);
  return (
    <dialog ref={ref} class={wide ? "wide" : ""} aria-label={t(title, args)} onClose={closeDialog}>
      <div class="row title">
        <h2 class="spacer">
          <T k={title} {...args} />
        </h2>
        <IconButton icon="close" label="app.close" onClick={closeDialog} />
      </div>
      {status.value.refused && status.value !== earlier.current && (
        <div class="refused" role="alert">
          <p>
            <Says message={status.value.message} />
          </p>
        </div>
      )}
      {children}
    </dialog>
  );
}
