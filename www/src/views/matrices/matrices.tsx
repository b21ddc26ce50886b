import { useAnswer } from "../../engine/use-answer";
import { act } from "../../state/act";
import { Pending } from "../../ui/pending";
import { useSize } from "../../ui/size";
import { T } from "../../ui/text";
import { viewport } from "./crop";
import { MatrixRow, type Term } from "./matrix-row";

const TERMS: Term[] = [
  { title: "matrix.hessian" },
  { title: "matrix.fisher", operator: "=" },
  { title: "matrix.residual", operator: "−" },
];

export function Matrices() {
  const [ref, room] = useSize();
  const asked = useAnswer(
    room.width > 0 && {
      type: "heatmaps",
      shown: ["hessian", "fisher", "residual"],
      viewport: viewport(room.width),
    },
  );
  return (
    <div class="matrices" ref={ref}>
      {asked.value && <MatrixRow heatmaps={asked.value} terms={TERMS} room={room} vectors />}
      <Pending asked={asked}>
        <button type="button" onClick={() => act({ type: "setModel", model: { kind: "linear" } })}>
          <T k="matrix.useLinear" />
        </button>
      </Pending>
    </div>
  );
}
