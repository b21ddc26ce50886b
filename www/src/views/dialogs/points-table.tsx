import { useState } from "preact/hooks";
import { summary } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { axisNames } from "../../state/axes";
import { camera } from "../../state/camera";
import { counting, Select, TextBox } from "../../ui/fields";
import { Icon, IconButton } from "../../ui/icon";
import { Scroller } from "../../ui/scroller";
import { T } from "../../ui/text";
import { Dialog } from "../parts/dialog";
import { NumberBox } from "../parts/number-box";
import { ClassMark } from "../parts/symbols";

const PAGE = 50;

function Row({ index }: { index: number }) {
  const { points, classes, axes, nature } = summary.value;
  const [x1 = 0, x2 = 0, kind = 0] = points.subarray(3 * index);
  const name = (what: string) => t("table.cell", { what, number: index + 1 });
  return (
    <tr>
      <th scope="row">{index + 1}</th>
      <td>
        <NumberBox
          exact
          name={name(axes[0].name)}
          value={x1}
          set={(x1) => act({ type: "movePoint", index, x1, x2 })}
        />
      </td>
      <td>
        <NumberBox
          exact
          name={name(axisNames({ axes, nature })[1])}
          value={x2}
          set={(x2) => act({ type: "movePoint", index, x1, x2 })}
        />
      </td>
      <td>
        {!nature.isCurve && (
          <Select
            name={name(t("import.label"))}
            value={kind}
            options={classes.map((text, i) => [i, text])}
            set={(to) => act({ type: "setClass", index, class: to })}
          />
        )}
      </td>
      <td>
        <button
          type="button"
          class="square"
          aria-label={name(t("plot.delete"))}
          onClick={() => act({ type: "removePoint", index })}
        >
          <Icon name="close" />
        </button>
      </td>
    </tr>
  );
}

export function PointsTable() {
  const { points, classes, axes, nature } = summary.value;
  const count = points.length / 3;
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, Math.max(0, Math.ceil(count / PAGE) - 1));
  const [first, last] = [page * PAGE, Math.min(count, (page + 1) * PAGE)];
  const names = axes.map((axis) => axis.name);
  const rename = (classes: string[], [one = "", two = ""]: string[]) =>
    act({ type: "rename", classes, axes: [one, two] });
  const add = async () => {
    await act({ type: "addPoint", point: [...camera.peek().centre, 0] });
    setPage(Infinity);
    setTimeout(() => document.querySelector<HTMLElement>("dialog tbody tr:last-child input")?.focus());
  };
  return (
    <Dialog title="table.title">
      <div class="row wrap">
        {!nature.isCurve &&
          classes.map((name, i) => (
            <span key={i} class="row">
              <ClassMark index={i} />
              <TextBox
                name={t("table.className", { number: i + 1 })}
                value={name}
                set={(text) => rename(classes.with(i, text), names)}
              />
            </span>
          ))}
      </div>
      <Scroller label="table.rows">
        <table class="sheet">
          <thead>
            <tr>
              <td />
              {axisNames({ axes, nature }).map((name, i) => (
                <td key={i}>
                  <TextBox
                    name={t("table.axisName", { number: i + 1 })}
                    value={name}
                    set={(text) => rename(classes, names.with(i, text))}
                  />
                </td>
              ))}
              <td colSpan={2} />
            </tr>
          </thead>
          <tbody>
            {counting(first, last - 1).map((index) => (
              <Row key={index} index={index} />
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row">
        <button type="button" onClick={add}>
          <T k="table.add" />
        </button>
        <span class="spacer" />
        <T k="table.range" first={Math.min(first + 1, last)} last={last} count={count} />
        <IconButton
          icon="up"
          label="table.previous"
          disabled={page === 0}
          onClick={() => setPage(page - 1)}
        />
        <IconButton
          icon="down"
          label="table.next"
          disabled={last === count}
          onClick={() => setPage(page + 1)}
        />
      </div>
    </Dialog>
  );
}
