import type { Point } from "../api/types";

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

/** Degrees clockwise from east. */
export const bearing = (from: Point, to: Point) =>
  (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/** From −180 to 180 degrees. */
export const shortestTurn = (from: number, to: number) => to - from - 360 * Math.round((to - from) / 360);

interface Base {
  x: number;
  y: number;
  radius: number;
  stretch?: number;
  facing?: number | null;
}

function spine({ stretch = 0, facing }: Base): Point {
  const angle = ((facing ?? 0) * Math.PI) / 180;
  return [stretch * Math.cos(angle), stretch * Math.sin(angle)];
}

/** How far a base reaches up or down the screen from its middle. */
export const halfHeight = (base: Base) => base.radius + Math.abs(spine(base)[1]);

export const halfWidth = (base: Base) => base.radius + Math.abs(spine(base)[0]);

/** From a point to the edge of a round or oval base, and negative inside it. */
export function gapTo(base: Base, [x, y]: Point) {
  const [[sx, sy], dx, dy] = [spine(base), x - base.x, y - base.y];
  const share = Math.min(Math.max((dx * sx + dy * sy) / (sx * sx + sy * sy || 1), -1), 1);
  return Math.hypot(dx - share * sx, dy - share * sy) - base.radius;
}

/** A circle, pulled apart along x by `stretch` each way. */
export const stadium = (r: number, stretch: number) =>
  `M${-stretch} ${-r}H${stretch}a${r} ${r} 0 0 1 0 ${2 * r}H${-stretch}a${r} ${r} 0 0 1 0 ${-2 * r}z`;

export const legs = (path: Point[]) => path.slice(1).map((to, n) => [path[n] ?? to, to] as const);

export const edges = (outline: Point[]) => legs([...outline, ...outline.slice(0, 1)]);

export const pathLength = (path: Point[]) => legs(path).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** The point a share of the way along a path. */
export function along(path: Point[], share: number): Point {
  let left = pathLength(path) * share;
  for (const [a, b] of legs(path)) {
    const length = distance(a, b);
    if (left < length) return between(a, b, left / length);
    left -= length;
  }
  return path.at(-1) ?? [0, 0];
}

export function centre(outline: Point[]): Point {
  const mean = (axis: 0 | 1) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length;
  return [mean(0), mean(1)];
}

export function contains(outline: Point[], [x, y]: Point) {
  const crossed = edges(outline).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]),
  );
  return crossed.length % 2 === 1;
}

export const line = (path: Point[]) =>
  `M${path.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;

export const ring = (outline: Point[]) => `${line(outline)}Z`;

/** An outline with its corners rounded off, each from at most `radius` away. */
export function blob(outline: Point[], radius = 1) {
  const sides = edges(outline).map(([a, b]) => {
    const share = Math.min(0.5, radius / (distance(a, b) || 1));
    return { from: between(a, b, share), to: between(b, a, share), corner: b };
  });
  const curves = sides.map(({ to, corner }, n) => `L${to}Q${corner} ${sides[(n + 1) % sides.length]?.from}`);
  return sides.length ? `M${sides[0]?.from}${curves.join("")}Z` : "";
}

/** Repeatable numbers from 0 to 1, so that art looks the same every time that it is drawn. */
export function scatter(seed: number) {
  let state = (Math.floor(seed * 7919) % 2147483646) + 1;
  return () => {
    state = (Math.abs(state) * 48271) % 2147483647;
    return state / 2147483647;
  };
}
