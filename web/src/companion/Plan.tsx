import { useState } from "preact/hooks";
import type { Point, Scene } from "../api/types";
import { centre } from "../board/geometry";
import { Mat } from "../board/Mat";
import { ZoneArt } from "../board/Overlays";
import { MarkerArt } from "../board/Pieces";
import { FeatureArt } from "../board/Terrain";
import { indexed, ofType } from "../match/scene";

// Roughly how many pixels wide the plan is drawn, and the inches between its grid lines.
const PIXELS = 360;
const GRID = 6;
const MOST_CORNERS = 8;

/** Something to put on the real table, and the points to measure it by. */
interface Place {
  id: string;
  name: string;
  points: Point[];
  outline?: Point[];
}

const inches = (length: number) => `${Number(length.toFixed(1))}″`;
const apart = ([ax, ay]: Point, [bx, by]: Point) => Math.hypot(ax - bx, ay - by);

/** The two corners that are furthest apart fix both where a shape is and how it is turned. */
function ends(outline: Point[]): Point[] {
  const pairs = outline.flatMap((a) => outline.map((b): [Point, Point] => [a, b]));
  return pairs.sort((a, b) => apart(...b) - apart(...a))[0] ?? [];
}

function placesOf(scene: Scene): Place[] {
  const items = indexed(scene.items);
  const zones = ofType(items, "zone");
  const grounds = zones.filter(({ kind }) => kind === "ground");
  const areas = zones
    .filter(({ kind }) => kind === "area")
    .map(({ id, label, outline }) => {
      const corners = outline.length > MOST_CORNERS ? ends(outline) : outline;
      const [width, depth] = scene.size;
      const inner = corners.filter(([x, y]) => x % width !== 0 || y % depth !== 0);
      return { id, name: `Zone: ${label.text}`, points: inner, outline };
    });
  const markers = ofType(items, "marker").map(
    ({ id, label, x, y }): Place => ({ id, name: label.text, points: [[x, y]] }),
  );
  // Where there are footprints, the features stand on those.
  const terrain = grounds.length
    ? grounds.map(({ id, label, outline }) => ({ id, name: label.text, points: ends(outline), outline }))
    : ofType(items, "feature").map(({ id, name, parts }) => {
        const outline = parts.flatMap((part) => part.outline as Point[]);
        const middle = centre(outline);
        if (!parts[0]?.round) return { id, name, points: ends(outline) };
        return {
          id,
          name: `${name}, ${inches(2 * apart(middle, outline[0] ?? middle))} across`,
          points: [middle],
        };
      });
  return [...areas, ...markers, ...terrain];
}

/** From a point to the nearer edge in each direction. */
function tapes([x, y]: Point, [width, depth]: Point) {
  const [isLeft, isTop] = [x <= width / 2, y <= depth / 2];
  const both: { edge: string; foot: Point }[] = [
    { edge: isLeft ? "left" : "right", foot: [isLeft ? 0 : width, y] },
    { edge: isTop ? "top" : "bottom", foot: [x, isTop ? 0 : depth] },
  ];
  return both
    .map((tape) => ({ ...tape, length: apart([x, y], tape.foot) }))
    .filter(({ length }) => length > 0.05);
}

/** The table to set up, with a tape from the edges to whatever is picked. */
export function Plan({ scene }: { scene: Scene }) {
  const [pickedId, pick] = useState("");
  if (!scene.items.length) return null;
  const [[width, depth], items, places] = [scene.size, indexed(scene.items), placesOf(scene)];
  const picked = places.find(({ id }) => id === pickedId) ?? places[0];
  const pixel = Math.max(width, depth * 0.9) / PIXELS;
  const lines = (length: number) =>
    Array.from({ length: Math.ceil(length / GRID) - 1 }, (_, n) => (n + 1) * GRID);
  const onTap = (event: MouseEvent & { currentTarget: SVGSVGElement }) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM()?.inverse(),
    );
    const away = (place: Place) => apart([x, y], centre(place.outline ?? place.points));
    pick(places.toSorted((a, b) => away(a) - away(b))[0]?.id ?? "");
  };
  return (
    <section class="pane plan" aria-label="The map">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list below does the same */}
      <svg
        class="board"
        role="img"
        aria-label="The map"
        viewBox={`${-18 * pixel} ${-16 * pixel} ${width + 22 * pixel} ${depth + 20 * pixel}`}
        style={{ "--pixel": pixel }}
        font-size={12 * pixel}
        onClick={onTap}
      >
        <Mat size={scene.size} />
        {ofType(items, "zone").map((zone) => (
          <ZoneArt key={zone.id} zone={zone} />
        ))}
        {ofType(items, "feature").map((feature) => (
          <FeatureArt key={feature.id} feature={{ ...feature, gauge: null }} />
        ))}
        <g class="rulers">
          <path
            d={[
              ...lines(width).map((x) => `M${x} 0V${depth}`),
              ...lines(depth).map((y) => `M0 ${y}H${width}`),
            ].join("")}
          />
          {lines(width).map((x) => (
            <text key={`x${x}`} x={x} y={-6 * pixel}>
              {x}
            </text>
          ))}
          {lines(depth).map((y) => (
            <text key={`y${y}`} x={-11 * pixel} y={y + 3 * pixel}>
              {y}
            </text>
          ))}
        </g>
        {ofType(items, "marker").map((marker) => (
          <MarkerArt key={marker.id} marker={marker} />
        ))}
        {picked?.points.map((point) => (
          <Tapes key={String(point)} point={point} size={scene.size} pixel={pixel} />
        ))}
      </svg>
      <small>
        {width}″ × {depth}″. {picked && <b class="gold">{picked.name}. </b>}Tap anything to measure it.
      </small>
      <details>
        <summary>Every measurement</summary>
        <ul>
          {places.map((place) => (
            <li key={place.id}>
              <button type="button" aria-pressed={place === picked} onClick={() => pick(place.id)}>
                <b>{place.name}</b>
                <small>
                  {place.points
                    .map((point) =>
                      tapes(point, scene.size).map(({ edge, length }) => `${inches(length)} from ${edge}`),
                    )
                    .map((words) => words.join(", "))
                    .join("; ")}
                </small>
              </button>
            </li>
          ))}
        </ul>
      </details>
    </section>
  );
}

function Tapes({ point, size, pixel }: { point: Point; size: Point; pixel: number }) {
  const inside = (at: number, length: number) => Math.min(length - 16 * pixel, Math.max(16 * pixel, at));
  return (
    <g class="tapes">
      {tapes(point, size).map(({ edge, foot, length }) => {
        const [x, y] = centre([point, foot]);
        return (
          <g key={edge}>
            <path d={`M${point}L${foot}`} />
            <text x={inside(x, size[0])} y={inside(y, size[1]) + 4 * pixel}>
              {inches(length)}
            </text>
          </g>
        );
      })}
      <circle cx={point[0]} cy={point[1]} r={2.5 * pixel} />
    </g>
  );
}
