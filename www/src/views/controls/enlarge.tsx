import { canEnlarge, enlarged } from "../../state/layout";
import { IconButton } from "../../ui/icon";

export function Enlarge({ panel }: { panel: "plot" | "views" }) {
  if (!canEnlarge.value) return null;
  const action = enlarged.value === panel ? "shrink" : "enlarge";
  const toggle = () => {
    enlarged.value = action === "enlarge" ? panel : undefined;
  };
  return <IconButton icon={action} label={`app.${action}`} onClick={toggle} />;
}
