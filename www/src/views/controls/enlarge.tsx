import { enlarged } from "../../state/layout";
import { IconButton } from "../../ui/icon";

export function Enlarge({ panel }: { panel: "plot" | "views" }) {
  const action = enlarged.value === panel ? "shrink" : "enlarge";
  const toggle = () => {
    enlarged.value = action === "enlarge" ? panel : undefined;
  };
  return (
    <span class="enlarge">
      <IconButton icon={action} label={`app.${action}`} onClick={toggle} />
    </span>
  );
}
