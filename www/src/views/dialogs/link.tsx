import { useEffect, useState } from "preact/hooks";
import { t } from "../../locales";
import { language } from "../../locales/languages";
import { LONGEST_FOR_MAIL, linkTo } from "../../share/link";
import { currentWork, saveScene } from "../../share/work";
import { TABS, tab } from "../../state/layout";
import { Check } from "../../ui/fields";
import { T } from "../../ui/text";
import { Dialog } from "../parts/dialog";

function Copyable({ text }: { text: string }) {
  const [copied, setCopied] = useState<boolean>();
  // There is no clipboard on plain http, and a browser may refuse it. The text can still be selected.
  const copy = () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => setCopied(true),
        () => setCopied(false),
      );
  return (
    <>
      <textarea
        readOnly
        rows={4}
        aria-label={t("link.text")}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" class="primary" onClick={copy}>
        <T k={copied === undefined ? "link.copy" : copied ? "link.copied" : "link.copyByHand"} />
      </button>
    </>
  );
}

const PANELS = ["setup", "plot", ...TABS, "controls"] as const;

export function Link() {
  const [panels, setPanels] = useState<string[]>();
  const [link, setLink] = useState<string | null>();
  const [fixed, setFixed] = useState(false);
  useEffect(() => {
    currentWork()
      .then((work) =>
        linkTo(work, { ...(panels && { embed: panels.join() }), ...(fixed && { lang: language.value }) }),
      )
      .then((made) => setLink(made ?? null));
  }, [panels, fixed]);
  const frame = `<iframe src="${link?.replaceAll("&", "&amp;")}" title="${t("app.name")}" width="1000" height="640"></iframe>`;
  return (
    <Dialog title="link.title">
      {link === null ? (
        <>
          <T k="link.tooLarge" />
          <button type="button" class="primary" onClick={saveScene}>
            <T k="share.scene" />
          </button>
        </>
      ) : (
        <>
          {location.protocol === "file:" && <T k="link.local" />}
          <Check label="link.language" on={fixed} set={setFixed} />
          <Check
            label="link.embed"
            on={panels !== undefined}
            set={(on) => setPanels(on ? ["plot", tab.peek(), "controls"] : undefined)}
          />
          {panels && (
            <div class="choices">
              {PANELS.map((name) => (
                <Check
                  key={name}
                  label={
                    name === "setup" || name === "plot" || name === "controls"
                      ? `embed.${name}`
                      : `tab.${name}`
                  }
                  on={panels.includes(name)}
                  set={(on) =>
                    setPanels(PANELS.filter((other) => (other === name ? on : panels.includes(other))))
                  }
                />
              ))}
            </div>
          )}
          {link && !panels && link.length > LONGEST_FOR_MAIL && (
            <p class="note">
              <T k="link.longForMail" length={link.length} most={LONGEST_FOR_MAIL} />
            </p>
          )}
          {link && <Copyable key={link} text={panels ? frame : link} />}
        </>
      )}
    </Dialog>
  );
}
