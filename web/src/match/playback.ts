import { batch, computed, signal } from "@preact/signals";
import type { Cue, Frame, GameEvent, Item, Point, Scene } from "../api/types";
import { along, gapTo, pathLength } from "../board/geometry";
import { stored } from "../ui/stored";
import { changed, difference, type Items, indexed, ofType, placeOf } from "./scene";

export const SPEEDS = { Slow: 0.6, Normal: 1, Fast: 2.5, Instant: Number.POSITIVE_INFINITY };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const speed = stored<keyof typeof SPEEDS>("speed", "Normal");

/** Shows a match's frames one after another. It runs no rule, so it serves live play and replays alike. */
export class Playback {
  readonly frames = signal<Frame[]>([]);
  readonly shown = signal(0);
  readonly items = signal<Items>(new Map());
  readonly playing = signal(false);
  readonly cue = signal<Cue | null>(null);
  /** How far each piece on the move still is from where it will end. */
  readonly travelling = signal<ReadonlyMap<string, Point> | null>(null);
  readonly events = computed(() =>
    this.frames.value.slice(0, this.shown.value).flatMap((frame) => (frame.event ? [frame.event] : [])),
  );
  readonly atEnd = computed(() => !this.playing.value && this.shown.value === this.frames.value.length);
  readonly pieces = this.kept("piece");
  readonly squads = this.kept("squad");
  readonly features = this.kept("feature");
  readonly zones = this.kept("zone");
  readonly markers = this.kept("marker");
  readonly cards = this.kept("card");
  readonly tracks = this.kept("track");
  readonly notices = this.kept("notice");
  /** The scene after this many frames, where the server has said. Frames made under other rules may differ. */
  private known: { count: number; scene: Scene } | null = null;
  private run = 0;

  constructor(private readonly opening: Scene) {}

  /** Replaces the frames from `keep` on. `last` is the scene once all have been shown. */
  extend(keep: number, frames: Frame[], last?: Scene) {
    batch(() => {
      const rewound = keep < this.frames.value.length;
      this.frames.value = [...this.frames.value.slice(0, keep), ...frames];
      if (last) this.known = { count: this.frames.value.length, scene: last };
      else if (this.known && keep < this.known.count) this.known = null;
      if (rewound) this.seek(keep);
    });
  }

  seek(count: number) {
    batch(() => {
      this.stop();
      const frames = this.frames.value.slice(0, Math.max(0, count));
      const from =
        this.known && this.known.count <= frames.length ? this.known : { count: 0, scene: this.opening };
      const now = changed(
        indexed(from.scene.items),
        frames.slice(from.count).map((frame) => frame.change),
      );
      this.shown.value = frames.length;
      this.items.value = changed(this.items.value, [difference(this.items.value, [...now.values()])]);
    });
  }

  stop() {
    this.run += 1;
    this.playing.value = false;
    this.cue.value = this.travelling.value = null;
  }

  /** Shows the frames that are left, or only up to the next event. */
  async play(oneEvent = false) {
    if (this.playing.value) return;
    if (speed.peek() === "Instant" && !oneEvent) return this.skip();
    const run = ++this.run;
    this.playing.value = true;
    for (let frame = this.next(); frame; frame = this.next()) {
      const { event, change } = frame;
      const [cue, before] = [event?.cue ?? null, this.items.value];
      batch(() => {
        this.shown.value += 1;
        this.items.value = changed(this.items.value, [change]);
        this.cue.value = cue;
      });
      const time = event ? lasts(event, !this.next()) / (SPEEDS[speed.value] ?? 1) : 0;
      if (time) await this.animate(run, time, cue, before);
      if (run !== this.run) return;
      if (event && oneEvent) break;
    }
    batch(() => this.stop());
  }

  /** Shows all that is left as one change, and so draws once. */
  private skip() {
    const left = this.frames.value.slice(this.shown.value);
    batch(() => {
      this.items.value = changed(
        this.items.value,
        left.map(({ change }) => change),
      );
      this.shown.value += left.length;
    });
  }

  /** A squad's models, or the one piece that has this id. */
  modelsOf(id: string | null | undefined) {
    return this.pieces.value.filter((piece) => piece.id === id || (piece.squad && piece.squad === id));
  }

  /** The items of one type, as a signal that changes only when they do. */
  private kept<Type extends Item["type"]>(type: Type) {
    let before: Extract<Item, { type: Type }>[] = [];
    return computed(() => {
      const now = ofType(this.items.value, type);
      if (now.length !== before.length || now.some((item, n) => item !== before[n])) before = now;
      return before;
    });
  }

  private next() {
    return this.frames.value[this.shown.value];
  }

  private async animate(run: number, time: number, cue: Cue | null, before: Items) {
    const path = cue?.kind === "move" && !stillness.matches ? cue.path : undefined;
    if (!cue || !path || document.hidden) return new Promise((done) => setTimeout(done, time));
    const mover = this.pieces.value.find(({ id }) => id === cue.piece);
    const riders = this.pieces.value.filter(({ x, y }) => mover && gapTo(mover, [x, y]) < 0);
    // Each model of a squad goes straight from its old place to its new one.
    const ways = new Map(riders.map(({ id }) => [id, path]));
    for (const { id, x, y } of this.modelsOf(cue.piece))
      if (!mover) ways.set(id, [placeOf(before.get(id)) ?? [x, y], [x, y]]);
    const began = performance.now();
    for (let share = 0; share < 1 && run === this.run; share = (performance.now() - began) / time) {
      const shift = (way: Point[]): Point => {
        const [[x, y], end] = [along(way, share * share * (3 - 2 * share)), along(way, 1)];
        return [x - end[0], y - end[1]];
      };
      this.travelling.value = new Map([...ways].map(([id, way]) => [id, shift(way)]));
      await new Promise(requestAnimationFrame);
    }
    if (run === this.run) this.travelling.value = null;
  }
}

/** How long to dwell on an event, in milliseconds. The last one stays up anyway, so it holds nobody up. */
function lasts({ cue, dice, heading, tone }: GameEvent, isLast: boolean) {
  if (cue?.kind === "move") return 220 + 45 * Math.min(pathLength(cue.path ?? []), 10);
  if (cue) return 550;
  if (isLast) return dice ? 300 : 0;
  if (dice || heading) return 700;
  return tone ? 550 : 180;
}
