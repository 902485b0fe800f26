import { signal } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "../api/types";
import { speed } from "../match/playback";

const MARGIN = 0.7;
const TICKER_PIXELS = 40; // kept clear at the top
const GLIDE_MS = 350;
const MAX_PIXELS_PER_INCH = 120;

/** Pan and zoom. It follows the action until the player takes over. */
export class Camera {
  readonly transform = signal(zoomIdentity);
  readonly following = signal(true);
  private readonly zoom = zoom<SVGSVGElement, unknown>();
  private glide = 0;

  constructor(
    private readonly svg: SVGSVGElement,
    private readonly size: Point,
    isDragging: () => boolean,
  ) {
    this.zoom
      .filter((event) => event.type === "wheel" || (!event.button && !isDragging()))
      .translateExtent([
        [-size[0] / 3, -size[1] / 3],
        [size[0] * 1.33, size[1] * 1.33],
      ])
      .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
        const [before, after] = [this.transform.peek(), event.transform];
        // A finger that wobbles during a tap is not taking over.
        if (
          event.sourceEvent &&
          (before.k !== after.k || Math.hypot(before.x - after.x, before.y - after.y) > 4)
        ) {
          this.following.value = false;
          this.glide += 1;
        }
        this.transform.value = after;
      });
    select(svg).call(this.zoom).on("dblclick.zoom", null);
  }

  toTable({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const box = this.svg.getBoundingClientRect();
    return this.transform.peek().invert([clientX - box.left, clientY - box.top]);
  }

  area() {
    return this.svg.clientWidth * this.svg.clientHeight;
  }

  /** The part of the view that a ticker of two lines leaves, in pixels. */
  clearView() {
    return { left: 0, top: 1.6 * TICKER_PIXELS, right: this.svg.clientWidth, bottom: this.svg.clientHeight };
  }

  /** The scale at which the whole table just fits. */
  wholeScale() {
    return this.scaleFor([[0, 0], this.size], 0);
  }

  scaleFor(points: Point[], room: number) {
    return this.framing(points, room).k;
  }

  showAll(atOnce = false) {
    this.zoom.scaleExtent([this.wholeScale() * 0.8, MAX_PIXELS_PER_INCH]);
    this.moveTo(this.framing([[0, 0], this.size], 0), atOnce);
  }

  /** Brings points into view with `room` inches round them, unless they are well shown already. */
  show(points: Point[], room: number) {
    const [now, wanted] = [this.transform.peek(), this.framing(points, room)];
    const { clientWidth: width, clientHeight: height } = this.svg;
    const [low, high] = this.bounds(points, room * 0.6).map((corner) => now.apply(corner)) as [Point, Point];
    const inView = low[0] >= 0 && low[1] >= TICKER_PIXELS && high[0] <= width && high[1] <= height;
    if (!inView || now.k < wanted.k * 0.8) this.moveTo(wanted, false);
  }

  zoomBy(factor: number) {
    this.following.value = false;
    this.glide += 1;
    this.zoom.scaleBy(select(this.svg), factor);
  }

  /** Ends a glide, so that the table holds still under a finger. */
  halt() {
    this.glide += 1;
  }

  private bounds(points: Point[], room: number): [Point, Point] {
    const span = (axis: 0 | 1) => {
      const values = points.map((point) => point[axis]);
      return [
        Math.max(Math.min(...values) - room, 0),
        Math.min(Math.max(...values) + room, this.size[axis]),
      ] as Point;
    };
    const [xs, ys] = [span(0), span(1)];
    return [
      [xs[0], ys[0]],
      [xs[1], ys[1]],
    ];
  }

  private framing(points: Point[], room: number) {
    const [low, high] = this.bounds(points, room);
    const view: Point = [this.svg.clientWidth || 1, Math.max(this.svg.clientHeight - TICKER_PIXELS, 1)];
    const k = Math.min(
      ...([0, 1] as const).map((axis) => view[axis] / (high[axis] - low[axis] + 2 * MARGIN)),
    );
    const offset = (axis: 0 | 1) => {
      // Centred on the points, but showing no more of the void beyond the table than it must.
      const half = Math.min(view[axis] / k / 2, this.size[axis] / 2 + MARGIN) - MARGIN;
      const middle = Math.min(Math.max((low[axis] + high[axis]) / 2, half), this.size[axis] - half);
      return view[axis] / 2 - middle * k;
    };
    return zoomIdentity.translate(offset(0), offset(1) + TICKER_PIXELS).scale(k);
  }

  private async moveTo(to: ZoomTransform, atOnce: boolean) {
    const [glide, from, began] = [++this.glide, this.transform.peek(), performance.now()];
    const jump =
      atOnce || speed.peek() === "Instant" || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (let share = 0; share < 1 && glide === this.glide; await new Promise(requestAnimationFrame)) {
      share = jump ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const mix = (a: number, b: number) => a + (b - a) * share * (2 - share);
      const step = zoomIdentity.translate(mix(from.x, to.x), mix(from.y, to.y)).scale(mix(from.k, to.k));
      this.zoom.transform(select(this.svg), step);
    }
  }
}
