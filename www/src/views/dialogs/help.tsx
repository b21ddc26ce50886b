import notices from "virtual:notices";
import type { Key } from "../../locales";
import { Scroller } from "../../ui/scroller";
import { T } from "../../ui/text";
import { Dialog } from "../parts/dialog";

const KEYS: [string, Key][] = [
  ["PageDown, PageUp, →, ←", "keys.page"],
  ["F5, Esc, B / .", "keys.clicker"],
  ["S, Shift+S, R", "keys.step"],
  ["Ctrl+S", "keys.save"],
  ["Ctrl+Z, Ctrl+Y", "keys.undo"],
  ["1 – 5", "keys.tabs"],
  ["P, E, T", "keys.present"],
  ["← ↑ → ↓", "keys.arrows"],
  ["Enter", "keys.enter"],
  ["N, C", "keys.point"],
  ["Delete, Esc", "keys.delete"],
];

export function Help() {
  return (
    <Dialog title="help.title" wide>
      <Scroller label="help.contents">
        <p>
          <T k="help.pointer" />
        </p>
        <dl class="keys">
          {KEYS.map(([keys, meaning]) => (
            <div key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>
                <T k={meaning} />
              </dd>
            </div>
          ))}
        </dl>
        <p class="hint">
          <T k="help.credits" />
        </p>
        <details>
          <summary>
            <T k="help.licences" />
          </summary>
          <pre lang="en">{notices}</pre>
        </details>
      </Scroller>
    </Dialog>
  );
}
