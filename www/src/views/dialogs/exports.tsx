import type { Query } from "curvature-lab";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { askOnce } from "../../engine/use-answer";
import { message, t } from "../../locales";
import { download } from "../../share/download";
import { figurePng, figureSvg } from "../../share/figure";
import { MATRICES } from "../../state/comparison";
import { closeDialog } from "../../state/dialog";
import { refuse, say } from "../../state/status";
import { T } from "../../ui/text";
import { Dialog } from "../parts/dialog";

export async function saveText(
  name: string,
  query: Query & { type: "matrixText" | "pointsText" | "script" },
) {
  // A large export shows its progress, and can be cancelled, on the page behind.
  const timer = setTimeout(closeDialog, 400);
  const { value, refusal } = await askOnce(query);
  clearTimeout(timer);
  if (refusal) refuse(refusal);
  if (value === undefined) return;
  download(name, value);
  say(message("share.saved", { name }));
}

function Item({
  name,
  formats,
  children,
}: {
  name: string;
  formats: Record<string, () => unknown>;
  children?: ComponentChildren;
}) {
  return (
    <div class="row">
      <span class="spacer">{children ?? name}</span>
      {Object.entries(formats).map(([format, save]) => (
        <button key={format} type="button" aria-label={`${name}: ${format}`} onClick={save}>
          {format}
        </button>
      ))}
    </div>
  );
}

function nameOf(figure: Element) {
  const drawings = [...figure.querySelectorAll("svg[aria-label]")].map(
    (svg) => svg.getAttribute("aria-label")?.split(/[;；]/)[0],
  );
  return figure.matches(".inspector, .line") ? t("share.equation") : drawings.slice(0, 3).join(" · ");
}

export function Exports() {
  const [figures] = useState(() =>
    [...document.querySelectorAll("main .figure, main .line:last-child")].filter(
      (figure) => !figure.parentElement?.closest(".figure") && nameOf(figure),
    ),
  );
  return (
    <Dialog title="share.exports">
      <h3>
        <T k="share.figures" />
      </h3>
      {figures.map((figure, i) => (
        <Item
          key={i}
          name={nameOf(figure)}
          formats={{
            SVG: () => download("figure.svg", figureSvg(figure)),
            PNG: async () => download("figure.png", await figurePng(figure)),
          }}
        />
      ))}
      <h3>
        <T k="tab.matrices" />
      </h3>
      {[...MATRICES, undefined].map((shown) => {
        const [title, file] = shown
          ? ([`matrix.${shown}`, shown === "hessian" ? "minus-hessian" : shown] as const)
          : (["posterior.covariance", "covariance"] as const);
        const save = (format: "csv" | "latex", ending: string) => () =>
          saveText(`${file}.${ending}`, { type: "matrixText", shown, format });
        return (
          <Item
            key={title}
            name={t(title)}
            formats={{ CSV: save("csv", "csv"), LaTeX: save("latex", "tex") }}
          >
            <T k={title} />
          </Item>
        );
      })}
    </Dialog>
  );
}
