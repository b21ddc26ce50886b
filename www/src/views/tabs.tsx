import type { ComponentType } from "preact";
import { t } from "../locales";
import { type Tab, tab, tabs } from "../state/layout";
import { Guard } from "../ui/guard";
import { T } from "../ui/text";
import { Enlarge } from "./controls/enlarge";
import { Derivation } from "./derivation/derivation";
import { Evidence } from "./evidence/evidence";
import { Landscape } from "./landscape/landscape";
import { Matrices } from "./matrices/matrices";
import { Race } from "./race/race";

const VIEWS: Record<Tab, ComponentType> = {
  matrices: Matrices,
  derivation: Derivation,
  landscape: Landscape,
  race: Race,
  evidence: Evidence,
};

function walk(event: KeyboardEvent) {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  tab.value = tabs.value.at((tabs.value.indexOf(tab.value) + step) % tabs.value.length) as Tab;
  document.getElementById(`tab-${tab.value}`)?.focus();
}

export function Tabs() {
  if (!tabs.value.includes(tab.value)) tab.value = tabs.value[0] as Tab;
  const View = VIEWS[tab.value];
  return (
    <section class="views">
      <div class="tab-bar">
        <div role="tablist" aria-label={t("app.tabs")} onKeyDown={walk}>
          {tabs.value.map((name) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={tab.value === name}
              tabIndex={tab.value === name ? 0 : -1}
              onClick={() => (tab.value = name)}
            >
              <T k={`tab.${name}`} />
            </button>
          ))}
        </div>
        <Enlarge panel="views" />
      </div>
      <div role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <Guard key={tab.value}>
          <View />
        </Guard>
      </div>
    </section>
  );
}
