import type { Part, Point } from "../api/types";
import type { Aim } from "../match/aim";
import type { Live } from "../match/live";
import { ownerOf, placeOf } from "../match/scene";
import type { Camera } from "./camera";
import { bearing, contains, distance, gapTo } from "./geometry";

const FINGER = 22;
const CURSOR = 3;
const WOBBLE = 7;

interface Press {
  id: number;
  screen: Point;
  /**
   * A "pick" is a piece that is not acting yet, and becomes a "piece" once it is.
   * A "model" is one ghost of a squad.
   */
  holds: "piece" | "pick" | "ghost" | "model" | "handle" | null;
  thing: string | null;
  /** From the pointer to the middle of what it holds, so that a tray does not jump when grabbed. */
  grip: Point;
  at: Point;
  moved: boolean;
}

/** Turns presses, drags and taps on the table into aims and answers. */
export class Pointer {
  private press: Press | null = null;

  constructor(
    private readonly live: Live,
    private readonly aim: Aim,
    private readonly camera: Camera,
  ) {}

  get isDragging() {
    return !!this.press?.holds;
  }

  down = (event: PointerEvent) => {
    if (!event.isPrimary || event.button) return this.cancel();
    this.camera.halt();
    const [at, model] = [this.camera.toTable(event), this.ghostModelAt(event)];
    const thing = model?.id ?? this.thingAt(event);
    const holds = model ? "model" : this.grabbed(event, thing);
    const ghost = holds === "ghost" ? this.aim.ghost.value : model;
    const [x, y] =
      (ghost ? gapTo(ghost, at) <= 0 && placeOf(ghost) : this.covers(thing, at) && this.placeOf(thing)) || at;
    const grip: Point = [x - at[0], y - at[1]];
    const screen: Point = [event.clientX, event.clientY];
    this.press = { id: event.pointerId, screen, holds, thing, grip, at, moved: false };
    if (holds) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };

  move = (event: PointerEvent) => {
    const { aim, press } = this;
    if (press?.id === event.pointerId) {
      const began = !press.moved && distance(press.screen, [event.clientX, event.clientY]) > WOBBLE;
      press.moved ||= began;
      press.at = this.camera.toTable(event);
      if (began && press.holds === "pick") void this.pickUp(press);
      else if (press.moved) this.carry(press);
    } else if (event.pointerType === "mouse") {
      const floored = this.live.playback.features.value.filter(({ floors }) => floors?.length);
      aim.hovered.value = this.thingAt(event) ?? this.featureAt(this.camera.toTable(event), floored);
      if (aim.tool.value?.kind === "place" && !aim.held.value) void aim.point(this.camera.toTable(event));
    }
  };

  up = (event: PointerEvent) => {
    const { aim, press } = this;
    if (press?.id !== event.pointerId) return;
    this.press = null;
    press.at = this.camera.toTable(event);
    if (!press.moved) {
      if (press.holds === "ghost" || press.holds === "model") void aim.confirm();
      else if (press.holds !== "handle") this.tap(event);
    } else if (press.holds === "piece") {
      // Letting go where the model stands is how a drag is called off.
      const [home, goal] = [this.placeOf(press.thing), this.goal(press)];
      if (home && distance(home, goal) < 0.4) aim.cancel();
      else void aim.drop(goal);
    }
  };

  cancel = () => {
    if (this.press?.holds === "piece") this.aim.cancel();
    if (this.press) this.press.holds = null;
    this.press = null;
  };

  leave = () => {
    if (!this.press?.holds) this.press = null;
    this.aim.hovered.value = null;
    if (
      this.aim.at &&
      !this.aim.held.value &&
      this.aim.tool.value?.kind === "place" &&
      !this.live.sending.value
    )
      this.aim.cancel();
  };

  private grabbed(event: PointerEvent, thing: string | null): Press["holds"] {
    const { aim } = this;
    if (aim.picker.value) return null;
    if ((event.target as Element).closest(".turn-handle")) return "handle";
    if (!aim.ghost.value?.squad && this.onGhost(event)) return "ghost";
    if (thing && thing === this.live.decision.value?.piece && aim.dragOptions(thing).length) return "piece";
    return aim.pickOf(thing) ? "pick" : null;
  }

  private carry(press: Press) {
    const { aim } = this;
    const end = aim.end();
    if (press.holds === "piece") aim.held.value = false;
    if (press.holds === "piece" || press.holds === "ghost") void aim.point(this.goal(press));
    if (press.holds === "model" && press.thing)
      void aim.moveModel(press.thing, [press.at[0] + press.grip[0], press.at[1] + press.grip[1]]);
    if (press.holds === "handle" && end) aim.face(bearing(end, press.at));
  }

  /** Picks the piece under a drag, and carries on as its move if that is what it is asked for next. */
  private async pickUp(press: Press) {
    const { aim, live } = this;
    const pick = aim.pickOf(press.thing);
    const decision = pick && (await aim.give({ option: pick.id })) && (await live.nextDecision());
    if (!decision || decision.piece !== press.thing || !press.holds) return;
    const stillDown = this.press === press;
    if (!aim.dragOptions(press.thing).length) {
      if (!stillDown) aim.inspected.value = this.targetAt(press.at) ?? null;
    } else if (stillDown) {
      press.holds = "piece";
      this.carry(press);
    } else {
      // It was let go before the player could see where it would end.
      void aim.hold(this.goal(press));
    }
  }

  /** Where a drag points: over a target it is the pointer that counts, and elsewhere the piece's middle. */
  private goal({ at, grip }: Press): Point {
    return this.targetAt(at) ? at : [at[0] + grip[0], at[1] + grip[1]];
  }

  private targetAt(at: Point) {
    return this.aim.options.value.find(({ target }) => this.covers(target, at))?.target;
  }

  private tap(event: PointerEvent) {
    const { aim } = this;
    const [at, thing, tool] = [this.camera.toTable(event), this.thingAt(event), aim.tool.value];
    const isMouse = event.pointerType === "mouse";
    if (aim.picker.value) return aim.picker.value(at);
    if (tool?.kind === "place") return void (isMouse && !tool.squad ? aim.drop(at) : aim.hold(at));
    const pick = aim.pickOf(thing);
    // A finger has no hover, so where a pick is a gamble, the first tap shows the odds.
    const isSure = isMouse || pick?.chance == null || aim.inspected.value === thing;
    if (pick && isSure) return void aim.give({ option: pick.id });
    if (
      (tool || aim.proposed.value?.squad) &&
      !this.live.playback.modelsOf(thing).length &&
      !aim.options.value.some(({ target }) => target && target === thing)
    ) {
      aim.inspected.value = this.featureAt(at);
      return void (event.shiftKey ? aim.addWaypoint(at) : aim.hold(at));
    }
    aim.cancel();
    if (pick) aim.propose({ option: pick.id });
    aim.inspected.value = thing ?? this.featureAt(at);
  }

  private placeOf(id: string | null) {
    return placeOf(this.live.playback.items.value.get(id ?? ""));
  }

  private covers(id: string | null | undefined, at: Point) {
    return this.live.playback.modelsOf(id).some((model) => gapTo(model, at) <= 0);
  }

  /** The model under the pointer, of a squad whose proposal is waiting. */
  private ghostModelAt(event: PointerEvent) {
    const [at, { aim }] = [this.camera.toTable(event), this];
    if (!aim.held.value || aim.picker.value) return undefined;
    return aim.ghosts.value
      .filter((item) => item.type === "piece")
      .filter((model) => model.squad && gapTo(model, at) <= this.slack(event) / 2)
      .sort((a, b) => gapTo(a, at) - gapTo(b, at))[0];
  }

  private slack(event: PointerEvent) {
    return (event.pointerType === "mouse" ? CURSOR : FINGER) / this.camera.transform.peek().k;
  }

  private onGhost(event: PointerEvent) {
    const [end, ghost, at] = [this.aim.end(), this.aim.ghost.value, this.camera.toTable(event)];
    if (!end || !this.aim.held.value) return false;
    return distance(end, at) < Math.max(0.7, this.slack(event)) || (!!ghost && gapTo(ghost, at) <= 0);
  }

  /** The model or squad under the pointer, or failing that a marker. Of several, one that the decision is about wins. */
  private thingAt(event: PointerEvent) {
    const [at, slack, { playback, decision }] = [this.camera.toTable(event), this.slack(event), this.live];
    const involved = [
      decision.value?.piece,
      ...this.aim.options.value.flatMap(({ piece, target }) => [piece, target]),
    ];
    for (const things of [playback.pieces.value, playback.markers.value]) {
      const near = things
        .map((thing) => ({
          id: thing.type === "piece" && !involved.includes(thing.id) ? ownerOf(thing) : thing.id,
          gap: gapTo(thing, at),
          radius: thing.radius,
        }))
        .filter(({ gap, radius }) => gap <= Math.max(0.1, slack - radius))
        .sort((a, b) => Math.max(a.gap, 0) - Math.max(b.gap, 0) || a.radius - b.radius);
      const best = near.find(({ id, gap }) => gap <= 0 && involved.includes(id)) ?? near[0];
      if (best) return best.id;
    }
    return null;
  }

  private featureAt(at: Point, features = this.live.playback.features.value) {
    return (
      features.find(({ parts }) => (parts as Part[]).some((part) => contains(part.outline, at)))?.id ?? null
    );
  }
}
