import type { Change, Item, Part, Piece, Point } from "../api/types";
import { centre } from "../board/geometry";

export type Items = ReadonlyMap<string, Item>;

export const indexed = (items: Item[]): Items => new Map(items.map((item) => [item.id, item]));

export function changed(items: Items, changes: (Change | undefined)[]): Items {
  const next = new Map(items);
  for (const change of changes) {
    for (const item of change?.put ?? []) next.set(item.id, item);
    for (const id of change?.drop ?? []) next.delete(id);
  }
  return next;
}

/** The change from `items` to `now`. What is the same keeps its identity, and so is not drawn again. */
export function difference(items: Items, now: Item[]): Change {
  const kept = indexed(now);
  return {
    put: now.filter((item) => JSON.stringify(item) !== JSON.stringify(items.get(item.id))),
    drop: [...items.keys()].filter((id) => !kept.has(id)),
  };
}

export function ofType<Type extends Item["type"]>(items: Items, type: Type) {
  return [...items.values()].filter((item): item is Extract<Item, { type: Type }> => item.type === type);
}

/** The id that options, cards and cues know a piece by. */
export const ownerOf = ({ id, squad }: Piece) => squad ?? id;

export function placeOf(item: Item | undefined): Point | undefined {
  if (item?.type === "feature") return centre((item.parts as Part[]).flatMap(({ outline }) => outline));
  return item && "x" in item ? [item.x, item.y] : undefined;
}

export function nameOf(item: Item | undefined) {
  return item && ("name" in item ? item.name : item.label.text);
}

export const cardOf = (items: Items, piece: string | null | undefined) =>
  piece ? ofType(items, "card").find((card) => card.piece === piece) : undefined;

/** The scenario's terms. */
export const briefing = (items: Items) =>
  ofType(items, "notice").flatMap(({ kind, label }) => (kind === "briefing" ? [label] : []));
