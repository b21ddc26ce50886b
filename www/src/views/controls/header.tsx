import { t } from "../../locales";
import { dialog } from "../../state/dialog";
import { embedded } from "../../state/layout";
import { nextLanguage, toggleLanguage, togglePresenting, toggleTheme } from "../../state/preferences";
import { IconButton } from "../../ui/icon";
import { T } from "../../ui/text";
import { Help } from "../dialogs/help";
import { LessonList } from "../lessons/list";
import { DataMenu } from "./data-menu";
import { ModelMenu, Prior } from "./model-menu";
import { ShareMenu } from "./share-menu";

function Extras() {
  return (
    <div class="extras">
      <button type="button" class="remedy" onClick={() => (dialog.value = <LessonList />)}>
        <T k="lessons.label" />
      </button>
      <ShareMenu />
      <span class="on-desk">
        <IconButton icon="present" label="present.start" onClick={togglePresenting} />
      </span>
      <IconButton icon="theme" label="present.theme" onClick={toggleTheme} />
      <IconButton icon="help" label="help.title" onClick={() => (dialog.value = <Help />)} />
      <button type="button" lang={nextLanguage()} onClick={toggleLanguage}>
        {t("app.otherLanguage")}
      </button>
    </div>
  );
}

export function Header() {
  return (
    <header>
      <h1>
        <T k="app.name" />
      </h1>
      <div class="setup">
        <span class="caption">
          <T k="data.label" />
        </span>
        <DataMenu />
        <span class="caption">
          <T k="model.label" />
        </span>
        <ModelMenu />
        <Prior />
      </div>
      {!embedded.value && <Extras />}
    </header>
  );
}
