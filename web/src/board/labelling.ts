/** Finds room for labels among the models. Everything here is in pixels. */

import type { Point } from "../api/types";
import { distance } from "./geometry";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Wanted {
  size: Point;
  /** What it labels. */
  subjects: Box[];
  /** Whether it may stand well off. Otherwise, in a crowd, it lies on its subject. */
  roams: boolean;
}

const GAP = 5;
const STEP = 16;
const MOST_STEPS = 6;
// Each cost is in square pixels of a model covered.
const STEP_COST = 12;
const LABEL_COST = 4;
const OWN_COST = 0.3;
const ABOVE_FIRST: Point[] = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

export const boxAt = ([x, y]: Point, [width, height]: Point): Box => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

export const middleOf = ({ left, top, right, bottom }: Box): Point => [
  (left + right) / 2,
  (top + bottom) / 2,
];

const overlap = (a: Box, b: Box) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

const covered = (box: Box, others: Box[]) => others.reduce((sum, other) => sum + overlap(box, other), 0);

/** The point of a box that is nearest to another point. */
export const nearestIn = (box: Box, [x, y]: Point): Point => [
  Math.min(Math.max(x, box.left), box.right),
  Math.min(Math.max(y, box.top), box.bottom),
];

/** Gives each label the place near its subjects that hides least. Earlier labels choose first. */
export function placed<Label extends Wanted>(labels: Label[], models: Box[], view: Box) {
  const taken: Box[] = [];
  return labels.map((label) => {
    const cost = ({ box, steps }: Place) =>
      covered(box, models) -
      (label.roams ? 0 : (1 - OWN_COST) * covered(box, label.subjects)) +
      LABEL_COST * (covered(box, taken) + overlap(box, box) - overlap(box, view)) +
      STEP_COST * steps;
    const costed = places(label).map((place) => ({ ...place, cost: Math.round(cost(place)) }));
    const { box } = costed.reduce((best, each) => (each.cost < best.cost ? each : best));
    taken.push(box);
    return { ...label, box, tether: nearestOf(label.subjects, middleOf(box)) };
  });
}

interface Place {
  box: Box;
  steps: number;
}

function places({ size, subjects, roams }: Wanted): Place[] {
  const whole = subjects.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
  const [x, y] = middleOf(whole);
  const round = (steps: number) =>
    ABOVE_FIRST.slice(0, steps ? undefined : 4).map(([dx, dy]) => {
      const gap = GAP + steps * STEP;
      const at: Point = [
        x + dx * (whole.right - x + size[0] / 2 + gap),
        y + dy * (whole.bottom - y + size[1] / 2 + gap),
      ];
      return { box: boxAt(at, size), steps };
    });
  return roams
    ? Array.from({ length: MOST_STEPS + 1 }, (_, steps) => round(steps)).flat()
    : [...round(0), { box: boxAt([x, y], size), steps: 0 }];
}

const nearestOf = (boxes: Box[], to: Point) =>
  boxes.map((box) => nearestIn(box, to)).reduce((a, b) => (distance(a, to) <= distance(b, to) ? a : b));
