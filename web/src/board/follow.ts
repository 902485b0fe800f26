import { effect, untracked } from "@preact/signals";
import type { Point } from "../api/types";
import type { Aim } from "../match/aim";
import type { Live } from "../match/live";
import { type Items, ofType, placeOf } from "../match/scene";
import type { Camera } from "./camera";

// A view with fewer pixels than this is a phone's.
const ROOMY = 480 * 480;
// A base fewer pixels across than this is too small to tell apart or to touch.
const LEGIBLE = 20;
// With fewer pixels to the inch than this, a finger cannot place anything.
const PRECISE = 6.5;
// Inches to show round a model that is about to act.
const STRIDE = 5;

/** Keeps the action in view: all of it on a large screen, and what matters now on a small one. */
export function follow(camera: Camera, live: Live, aim: Aim, isDragging: () => boolean) {
  return effect(() => {
    const decision = live.decision.value;
    const cue = live.playback.cue.value;
    const suggested = aim.proposal.value?.reason ? aim.end() : undefined;
    if (!camera.following.value || isDragging()) return;
    untracked(() => {
      const items = live.playback.items.value;
      const pieces = ofType(items, "piece").map((piece): Point => [piece.x, piece.y]);
      const radii = ofType(items, "piece")
        .map(({ radius }) => radius)
        .sort((a, b) => a - b);
      const usual = 2 * (radii[radii.length >> 1] ?? 0) * camera.wholeScale();
      const small = camera.area() < ROOMY && (usual < LEGIBLE || camera.wholeScale() < PRECISE);
      const actor = live.playback
        .modelsOf(decision?.piece)
        .flatMap(({ x, y, radius }) =>
          [-1, 1].map((way): Point => [x + way * (STRIDE + radius), y + way * (STRIDE + radius)]),
        );
      const involved = decision?.options.flatMap(({ minor, piece, target }) =>
        minor ? [] : [piece, target],
      );
      const wanted = [...(small ? places(items, involved ?? []) : pieces), ...actor];
      // Large bases move far, so they need more of the table in view.
      const room = Math.max(1, radii[radii.length >> 1] ?? 1);
      if (decision?.setup || !pieces.length) camera.showAll();
      // Armies fill their table, and reserves come on at its edges.
      else if (!small && live.playback.squads.value.length) camera.show([[0, 0], live.table.opening.size], 0);
      else if (suggested && small) camera.show([suggested, ...actor], actor.length ? 2 : 8);
      else if (cue)
        camera.show([...(cue.path ?? places(items, [cue.piece])), ...(small ? [] : pieces)], 6 * room);
      else if (decision && wanted.length) camera.show(wanted, (actor.length ? 3 : 6) * room);
    });
  });
}

const places = (items: Items, ids: (string | null | undefined)[]) =>
  ids.map((id) => placeOf(items.get(id ?? ""))).filter((place) => place !== undefined);
