import { effect, untracked } from "@preact/signals";
import type { Decision, Point } from "../api/types";
import type { Aim } from "../match/aim";
import type { Live } from "../match/live";
import { type Items, ofType, placeOf } from "../match/scene";
import type { Camera } from "./camera";
import { between, centre, distance } from "./geometry";

// A view with fewer pixels than this is a phone's.
const ROOMY = 480 * 480;
// A base fewer pixels across than this is too small to tell apart or to touch.
const LEGIBLE = 20;
// With fewer pixels to the inch than this, a finger cannot place anything.
const PRECISE = 6.5;
// With fewer than this, a short move is hidden under the finger that makes it.
const STEADY = 11;
// Inches to show round a model that is about to act.
const STRIDE = 5;
// Inches to show beyond a landmark.
const BEYOND = 2;

/** Keeps the action in view: all of it on a large screen, and what matters now on a small one. */
export function follow(camera: Camera, live: Live, aim: Aim, isDragging: () => boolean) {
  return effect(() => {
    const decision = live.decision.value;
    const cue = live.playback.cue.value;
    const isOver = live.playback.atEnd.value && !!live.update.peek().outcome;
    const suggested = aim.proposal.value?.reason ? aim.end() : undefined;
    if (!camera.following.value || isDragging()) return;
    untracked(() => {
      const items = live.playback.items.value;
      const pieces = ofType(items, "piece").map((piece): Point => [piece.x, piece.y]);
      const radii = ofType(items, "piece")
        .map(({ radius }) => radius)
        .sort((a, b) => a - b);
      const usual = radii[radii.length >> 1] ?? 0;
      const hasSquads = live.playback.squads.value.length > 0;
      const moves = decision?.options.some(({ kind, minor }) => kind === "move" && !minor);
      const least = Math.max(moves ? STEADY : PRECISE, LEGIBLE / (2 * usual));
      // A squad is a large thing to touch, however small its bases.
      const widest = hasSquads ? Math.min(least, STEADY) : least;
      const small = camera.area() < ROOMY && camera.wholeScale() < least;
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
      const room = Math.max(1, usual);
      if (decision?.setup || isOver || !pieces.length) camera.showAll();
      // Armies fill their table, and reserves come on at its edges.
      else if (!small && hasSquads) camera.show([[0, 0], live.table.opening.size], 0);
      else if (suggested && small) camera.show([suggested, ...actor], actor.length ? 2 : 8);
      else if (cue)
        camera.show([...(cue.path ?? places(items, [cue.piece])), ...(small ? [] : pieces)], 6 * room);
      else if (decision && wanted.length) {
        const margin = (actor.length ? 3 : 6) * room;
        const aims = decision.options.some(({ minor, target }) => target && !minor);
        for (const at of small && !aims ? landmarks(items, decision, centre(wanted), margin) : [])
          if (camera.scaleFor([...wanted, at], margin) >= widest) wanted.push(at);
        camera.show(wanted, margin);
      }
    });
  });
}

const places = (items: Items, ids: (string | null | undefined)[]) =>
  ids.map((id) => placeOf(items.get(id ?? ""))).filter((place) => place !== undefined);

/** Points that bring the nearest enemy and the next marker just into a view with this margin. */
function landmarks(items: Items, { seat }: Decision, from: Point, margin: number) {
  const enemies = ofType(items, "piece").filter((piece) => piece.seat !== seat);
  const markers = ofType(items, "marker").filter(({ x, y }) => distance(from, [x, y]) > STRIDE);
  return [markers, enemies].flatMap((things) =>
    things
      .map(({ x, y }): Point => [x, y])
      .sort((a, b) => distance(from, a) - distance(from, b))
      .slice(0, 1)
      .map((at) => between(at, from, Math.min(1, (margin - BEYOND) / distance(from, at)))),
  );
}
