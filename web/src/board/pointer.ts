import type { Part, Point } from "../api/types";
import type { Aim } from "../match/aim";
import type { Live } from "../match/live";
import { ofType, placeOf } from "../match/scene";
import type { Camera } from "./camera";
import { contains, distance } from "./geometry";

const FINGER = 22;
const CURSOR = 3;
const WOBBLE = 7;

interface Press {
  id: number;
  screen: Point;
  holds: "piece" | "ghost" | null;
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
    const { aim } = this;
    this.camera.halt();
    const thing = this.thingAt(event);
    const onPiece = thing && thing === this.live.decision.value?.piece && aim.dragOptions(thing).length > 0;
    const holds = aim.picker.value ? null : this.onGhost(event) ? "ghost" : onPiece ? "piece" : null;
    this.press = { id: event.pointerId, screen: [event.clientX, event.clientY], holds, moved: false };
    if (holds) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };

  move = (event: PointerEvent) => {
    const { aim, press } = this;
    if (press?.id === event.pointerId) {
      press.moved ||= distance(press.screen, [event.clientX, event.clientY]) > WOBBLE;
      if (!press.moved || !press.holds) return;
      if (press.holds === "piece") aim.held.value = false;
      void aim.point(this.camera.toTable(event));
    } else if (event.pointerType === "mouse") {
      aim.hovered.value = this.thingAt(event);
      if (aim.tool.value?.kind === "place" && !aim.held.value) void aim.point(this.camera.toTable(event));
    }
  };

  up = (event: PointerEvent) => {
    const { aim, press } = this;
    if (press?.id !== event.pointerId) return;
    this.press = null;
    if (!press.moved) return press.holds === "ghost" ? void aim.confirm() : this.tap(event);
    if (press.holds !== "piece") return;
    // Letting go where the model stands is how a drag is called off.
    const home = placeOf(this.live.playback.items.value.get(this.live.decision.value?.piece ?? ""));
    const at = this.camera.toTable(event);
    if (home && distance(home, at) < 0.4) aim.cancel();
    else void aim.drop(at);
  };

  cancel = () => {
    if (this.press?.holds === "piece") this.aim.cancel();
    this.press = null;
  };

  leave = () => {
    if (!this.press?.holds) this.press = null;
    this.aim.hovered.value = null;
    if (!this.aim.held.value && this.aim.tool.value?.kind === "place" && !this.live.sending.value)
      this.aim.cancel();
  };

  private tap(event: PointerEvent) {
    const { aim } = this;
    const [at, thing, tool] = [this.camera.toTable(event), this.thingAt(event), aim.tool.value];
    const isMouse = event.pointerType === "mouse";
    if (aim.picker.value) return aim.picker.value(at);
    if (tool?.kind === "place")
      return void (isMouse ? aim.point(at).then(() => aim.confirm()) : aim.hold(at));
    const options = aim.options.value;
    const picks = this.live.decision.value?.piece
      ? undefined
      : options.find(({ piece }) => piece && piece === thing);
    // A finger has no hover, so its first tap shows the card and its second one picks.
    if (picks && (isMouse || aim.inspected.value === thing)) return void aim.give({ option: picks.id });
    const isPiece = this.live.playback.items.value.get(thing ?? "")?.type === "piece";
    if (tool && !isPiece && !options.some(({ target }) => target && target === thing)) {
      aim.inspected.value = this.featureAt(at);
      return void (event.shiftKey ? aim.addWaypoint(at) : aim.hold(at));
    }
    aim.cancel();
    if (picks) aim.propose({ option: picks.id });
    aim.inspected.value = thing ?? this.featureAt(at);
  }

  private slack(event: PointerEvent) {
    return (event.pointerType === "mouse" ? CURSOR : FINGER) / this.camera.transform.peek().k;
  }

  private onGhost(event: PointerEvent) {
    const end = this.aim.held.value && this.aim.end();
    return !!end && distance(end, this.camera.toTable(event)) < Math.max(0.7, this.slack(event));
  }

  /** The nearest model under the pointer, or failing that a marker. */
  private thingAt(event: PointerEvent) {
    const [at, slack, items] = [
      this.camera.toTable(event),
      this.slack(event),
      this.live.playback.items.value,
    ];
    for (const things of [ofType(items, "piece"), ofType(items, "marker")]) {
      const gaps = things.map(({ id, x, y, radius }) => ({ id, gap: distance(at, [x, y]), radius }));
      const [nearest] = gaps
        .filter(({ gap, radius }) => gap <= Math.max(radius * 1.15, slack))
        .sort((a, b) => a.gap - b.gap);
      if (nearest) return nearest.id;
    }
    return null;
  }

  private featureAt(at: Point) {
    const features = ofType(this.live.playback.items.value, "feature");
    return (
      features.find(({ parts }) => (parts as Part[]).some((part) => contains(part.outline, at)))?.id ?? null
    );
  }
}
