import { T } from "../../ui/text";
import { DataMenu } from "./data-menu";
import { ModelMenu, Prior } from "./model-menu";
import { ShareMenu } from "./share-menu";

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
      <div class="extras">
        <ShareMenu />
      </div>{" "}
    </header>
  );
}
