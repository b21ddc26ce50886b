import { setup } from "../../engine/client";
import { t } from "../../locales";
import { act } from "../../state/act";
import { chosenClass } from "../../state/classes";
import { diagramShown } from "../../state/layout";
import { Choice } from "../../ui/fields";
import { Icon, IconButton } from "../../ui/icon";
import { Menu } from "../../ui/menu";
import { T } from "../../ui/text";
import { ClassMark } from "../parts/symbols";
import { areBrief } from "./class-key";
import { brushClass, tool } from "./tools";

function choose(index: number) {
  chosenClass.value = index;
  if (tool.value === "erase") tool.value = "place";
}

function ClassButton({ index, name, bare }: { index: number; name: string; bare?: boolean }) {
  const pressed = brushClass.value === index && tool.value !== "erase";
  return (
    <button
      type="button"
      class="class-button"
      aria-pressed={pressed}
      aria-label={t("tool.class", { name })}
      onClick={() => choose(index)}
    >
      <ClassMark index={index} />
      {!bare && <span>{name}</span>}
    </button>
  );
}

async function addClass() {
  if (await act({ type: "addClass" })) choose(chosenClass.peek());
}

function ClassList({ classes }: { classes: string[] }) {
  return (
    <>
      {classes.map((name, index) => (
        <div class="row" key={index}>
          <ClassButton index={index} name={name} />
          {classes.length > 2 && (
            <button
              type="button"
              class="square"
              aria-label={t("tool.removeClass", { name })}
              onClick={() => act({ type: "removeClass", class: index })}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
      <button type="button" onClick={addClass}>
        <T k="tool.addClass" />
      </button>
    </>
  );
}

function Classes() {
  const { classes } = setup.value;
  const first = Math.min(Math.max(0, brushClass.value - 1), Math.max(0, classes.length - 3));
  return (
    <>
      {classes.slice(first, first + 3).map((name, i) => (
        <ClassButton
          key={first + i}
          index={first + i}
          name={name}
          bare={classes.length > 2 || !areBrief(classes)}
        />
      ))}
      <Menu label="" name={t("tool.classes")} class="square">
        {() => <ClassList classes={classes} />}
      </Menu>
    </>
  );
}

/** A curve's points have no classes to choose from. */
function PlaceButton() {
  return (
    <button
      type="button"
      class="class-button"
      aria-pressed={tool.value === "place"}
      onClick={() => (tool.value = "place")}
    >
      <ClassMark index={0} />
      <T k="tool.place" />
    </button>
  );
}

export function Toolbar() {
  const { nature, canUndo, canRedo } = setup.value;
  const toggle = (name: "spray" | "erase") => (
    <Choice on={tool.value === name} pick={() => (tool.value = tool.value === name ? "place" : name)}>
      <T k={`tool.${name}`} />
    </Choice>
  );
  return (
    <div class="toolbar">
      {nature.isCurve ? <PlaceButton /> : <Classes />}
      {toggle("spray")}
      {toggle("erase")}
      <span class="spacer" />
      <IconButton
        icon="network"
        label="diagram.show"
        aria-pressed={diagramShown.value}
        onClick={() => (diagramShown.value = !diagramShown.value)}
      />
      <IconButton icon="undo" label="tool.undo" disabled={!canUndo} onClick={() => act({ type: "undo" })} />
      <IconButton icon="redo" label="tool.redo" disabled={!canRedo} onClick={() => act({ type: "redo" })} />
    </div>
  );
}
