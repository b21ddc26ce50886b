import type { Arrow, Grid, Slice } from "curvature-lab";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { newId, setup } from "../../engine/client";
import { type Asked, useAnswer } from "../../engine/use-answer";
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
import { ProfileView } from "./profile";
import { Readout } from "./readout";
import { powersOf, SpectrumBars } from "./spectrum";
import { type Grab, Terrain } from "./terrain";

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
  if (count > 0) return <Ground isSingle={count === 1} />;
  return (
    <div class="notice">
      <T k="landscape.tooFew" />
      <CommandButton label="landscape.unprune" command={{ type: "setAlpha", alpha: 0.01 }} />
    </div>
  );
}

function Picture({
  asked,
  arrows,
  draw,
}: {
  asked: Asked<unknown>;
  arrows?: Arrow[];
  draw(side: number): ComponentChildren;
}) {
  const [ref, room] = useSize();
  const side = Math.min(room.width, room.height);
  return (
    <div class="column figure" data-stale={asked.stale}>
      <div class="stage" ref={ref}>
        {side > 0 && draw(side)}
        <Pending asked={asked} />
      </div>
      <Key lines={keyOf(arrows ?? [])} />
    </div>
  );
}

function OnPlane({ zoom }: { zoom: number }) {
  // While the weights are dragged, the plane and its frame hold still.
  const [held, setHeld] = useState<Slice>();
  const asked = useAnswer({ type: "landscape", slice: held ?? { span: currentSpan(), zoom } });
  const landscape = asked.value;
  const draw = (side: number) => {
    if (!landscape) return null;
    const grab: Grab = () => {
      const [gesture, { plane, grid }] = [newId(), landscape];
      setHeld({ span: { fixed: plane }, zoom, grid });
      return { to: (to) => act({ type: "moveInPlane", plane, to }, gesture), end: () => setHeld(undefined) };
    };
    return <Terrain landscape={landscape} side={side} grab={grab} />;
  };
  return <Picture asked={asked} arrows={landscape?.arrows} draw={draw} />;
}

function OnLine({ zoom }: { zoom: number }) {
  const [grid, setGrid] = useState<Grid>();
  const asked = useAnswer({ type: "profile", zoom, grid });
  const profile = asked.value;
  const grab: Grab = () => {
    const gesture = newId();
    setGrid(profile?.grid);
    return {
      to: ([value]) => act({ type: "setWeight", place: 0, value }, gesture),
      end: () => setGrid(undefined),
    };
  };
  const draw = (side: number) => profile && <ProfileView profile={profile} side={side} grab={grab} />;
  return <Picture asked={asked} arrows={profile?.arrows} draw={draw} />;
}

function Ground({ isSingle }: { isSingle: boolean }) {
  const [zoom, setZoom] = useState(1);
  const spectra = useAnswer({ type: "spectra" });
  return (
    <div class={isSingle ? "landscape single" : "landscape"}>
      <div class="column wide">
        <div class="row wrap">
          {!isSingle && <PlaneMenu />}
          <span class="spacer" />
          <Check
            label={setup.value.nature.isCurve ? "landscape.proposeCurves" : "landscape.propose"}
            on={proposing.value}
            set={propose}
          />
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
        {isSingle ? <OnLine zoom={zoom} /> : <OnPlane zoom={zoom} />}
      </div>
      <div class="column">
        {spectra.value && !isSingle && (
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
