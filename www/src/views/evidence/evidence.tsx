import { EVIDENCE_PAGES, evidencePage } from "../../state/evidence";
import { Choice } from "../../ui/fields";
import { T } from "../../ui/text";
import { Choose } from "./choose";
import { LearnAlpha } from "./learn-alpha";
import { Posterior } from "./posterior";

const PAGES = { posterior: Posterior, alpha: LearnAlpha, choose: Choose };

export function Evidence() {
  const Page = PAGES[evidencePage.value];
  return (
    <div class="evidence column">
      <div class="row wrap">
        {EVIDENCE_PAGES.map((name) => (
          <Choice key={name} on={evidencePage.value === name} pick={() => (evidencePage.value = name)}>
            <T k={`evidence.${name}`} />
          </Choice>
        ))}
      </div>
      <Page />
    </div>
  );
}
