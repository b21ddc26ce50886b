import type { Arrow, Slice } from "curvature-lab";
import { useState } from "preact/hooks";
import { newId, setup } from "../../engine/client";
import { useAnswer } from "../../engine/use-answer";
import { act } from "../../state/act";
import { proposing, selectedMode } from "../../state/landscape";
import { Check } from "../../ui/fields";
import { IconButton } from "../../ui/icon";
import { Key, type Line } from "../../ui/key";
import { useSize } from "../../ui/size";
import { T } from "../../ui/text";
import { CommandButton } from "../parts/command-button";
import { Pending } from "../parts/pending";
import { currentSpan, PlaneMenu } from "./plane-menu";
import { Readout } from "./readout";
import { powersOf, SpectrumBars } from "./spectrum";
import { Terrain } from "./terrain";

function propose(on: boolean) {
  proposing.value = on;
  selectedMode.value = undefined;
}

function keyOf(arrows: Arrow[]) {
  const lines = arrows.map(({ method }): Line => {
    const hasModel = method === "newton" || method === "natural-gradient";
    return [`by-${method}`, hasModel ? `landscape.key.${method}` : `method.${method}`];
  });
  // It is there even while no step is changed, or the picture would change size during a drag.
  if (setup.value.optimiser.safeguard) lines.push(["former by-gradient", "landscape.key.unguarded"]);
  return lines;
}

export function Landscape() {
  const count = setup.value.activeWeights;
  if (count >= 2) return <Plane />;
  return (
    <div class="notice">
      <T k="landscape.tooFew" count={count} />
      <CommandButton label="landscape.unprune" command={{ type: "setAlpha", alpha: 0.01 }} />
    </div>
  );
}

function Plane() {
  const [ref, room] = useSize();
  const [zoom, setZoom] = useState(1);
  // While the weights are dragged, the plane and its frame hold still.
  const [held, setHeld] = useState<Slice>();
  const asked = useAnswer({ type: "landscape", slice: held ?? { span: currentSpan(), zoom } });
  const spectra = useAnswer({ type: "spectra" });
  const landscape = asked.value;
  const side = Math.min(room.width, room.height);
  return (
    <div class="landscape">
      <div class="column wide">
        <div class="row wrap">
          <PlaneMenu />
          <span class="spacer" />
          <Check label="landscape.propose" on={proposing.value} set={propose} />
          <IconButton
            icon="plus"
            label="landscape.zoomIn"
            disabled={zoom > 1e4}
            onClick={() => setZoom(zoom * 2)}
          />
          <IconButton
            icon="minus"
            label="landscape.zoomOut"
            disabled={zoom < 1e-3}
            onClick={() => setZoom(zoom / 2)}
          />
        </div>
        <div class="column figure" data-stale={asked.stale}>
          <div class="stage" ref={ref}>
            {landscape && side > 0 && (
              <Terrain
                landscape={landscape}
                side={side}
                grab={() => {
                  const [gesture, { plane, grid }] = [newId(), landscape];
                  setHeld({ span: { fixed: plane }, zoom, grid });
                  return {
                    to: (to) => act({ type: "moveInPlane", plane, to }, gesture),
                    end: () => setHeld(undefined),
                  };
                }}
              />
            )}
            <Pending asked={asked} />
          </div>
          <Key lines={keyOf(landscape?.arrows ?? [])} />
        </div>
      </div>
      <div class="column">
        {spectra.value && (
          <div class="column figure" data-stale={spectra.stale}>
            <SpectrumBars matrix="hessian" spectrum={spectra.value[0]} powers={powersOf(spectra.value)} />
            <SpectrumBars matrix="fisher" spectrum={spectra.value[1]} powers={powersOf(spectra.value)} />
          </div>
        )}
        {!spectra.refusal && <Pending asked={spectra} />}
        <Readout spectra={spectra} />
      </div>
    </div>
  );
}
