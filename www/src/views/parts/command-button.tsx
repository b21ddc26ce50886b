import type { Command } from "curvature-lab";
import type { Key } from "../../locales";
import { act } from "../../state/act";
import { T } from "../../ui/text";

/** A prominent button that sends one command. */
export function CommandButton({ label, command }: { label: Key; command: Command }) {
  return (
    <button type="button" class="remedy" onClick={() => act(command)}>
      <T k={label} />
    </button>
  );
}
