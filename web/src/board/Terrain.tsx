import { useMemo } from "preact/hooks";
import type { Feature, Part, Point } from "../api/types";
import { useMatch } from "../match/context";
import { between, blob, centre, contains, distance, edges, line, ring, scatter } from "./geometry";
import { Badge, GaugeArt } from "./Token";

// Where a shadow falls, for each inch of height.
const SUN: Point = [0.17, 0.22];

export function TerrainLayer() {
  const features = useMatch().playback.features.value;
  return (
    <g>
      {features.map((feature) => (
        <FeatureArt key={feature.id} feature={feature} />
      ))}
    </g>
  );
}

export function FeatureArt({ feature }: { feature: Feature }) {
  return useMemo(() => {
    const parts = (feature.parts as Part[]).toSorted((a, b) => (a.height ?? 0) - (b.height ?? 0));
    const corners = parts.flatMap(({ outline }) => outline);
    const prize = feature.traits?.find(({ icon }) => icon);
    const heights = [...new Set(parts.map((part) => part.height))];
    const isIndoors = parts.every(reachesCeiling);
    return (
      <g class={`feature ${isIndoors ? "indoors" : ""}`} data-feature={feature.id}>
        <title>{[feature.name, ...(feature.traits ?? []).map((trait) => trait.text)].join(", ")}</title>
        {isIndoors && <IndoorArt parts={parts} />}
        {(isIndoors ? [] : heights).map((height) => {
          const level = parts.filter((part) => part.height === height);
          return (
            <g key={height}>
              <path class="shadow" d={level.map(shadow).join("")} />
              {level.map((part, n) => (
                <PartArt key={n} part={part} />
              ))}
            </g>
          );
        })}
        {prize && (
          <g transform={`translate(${centre(corners)[0]} ${Math.min(...corners.map(([, y]) => y)) + 0.7})`}>
            <Badge label={prize} radius={2} />
          </g>
        )}
        {feature.gauge && (
          <g transform={`translate(${centre(corners)[0]} ${Math.max(...corners.map(([, y]) => y))})`}>
            <GaugeArt gauge={feature.gauge} radius={1} />
          </g>
        )}
      </g>
    );
  }, [feature]);
}

const reachesCeiling = ({ sheer, height }: Part) => sheer && !height;

/** Walls are drawn as one, so that no seam shows where they meet. Any other part is a door. */
function IndoorArt({ parts }: { parts: Part[] }) {
  const walls = parts.filter(({ look }) => look === "wall");
  const outlines = walls.map(({ outline }) => ring(outline)).join("");
  return (
    <>
      <path class="shadow" d={walls.map((wall) => shadow({ ...wall, height: 1.4 })).join("")} />
      <path class="bulkhead-edge" d={outlines} />
      <path class="bulkhead" d={outlines} />
      {parts.map((part, n) => part.look !== "wall" && <DoorArt key={n} part={part} />)}
    </>
  );
}

/** Two leaves, which meet while the door is solid and otherwise stand back in their frame. */
function DoorArt({ part: { outline, solid } }: { part: Part }) {
  const [p, q, r] = outline;
  if (!p || !q || !r) return null;
  const [across, down] = [distance(p, q), distance(q, r)];
  const [half, depth] = [Math.max(across, down) / 2, Math.min(across, down)];
  const leaf = solid ? half : depth * 0.8;
  const slab = (x: number, width: number) => `M${x} ${-depth / 2}h${width}v${depth}h${-width}z`;
  return (
    <g
      class={`door ${solid ? "closed" : "open"}`}
      transform={`translate(${centre(outline)}) rotate(${across > down ? 0 : 90})`}
    >
      <path class="sill" d={slab(-half, 2 * half)} />
      <path class="leaves" d={slab(-half, leaf) + slab(half - leaf, leaf)} />
      {solid && <path class="stripes" d={`M${0.25 - half} 0H${half - 0.2}`} transform="skewX(-30)" />}
    </g>
  );
}

/** The ground that each edge sweeps as it is cast along the sun, all wound the same way. */
function shadow({ outline, height = 0, solid }: Part) {
  const cast = ([x, y]: Point): Point => [x + SUN[0] * height, y + SUN[1] * height];
  const swept = edges(outline).map(([a, b]) => {
    const facesAway = (b[0] - a[0]) * SUN[1] > (b[1] - a[1]) * SUN[0];
    return ring(facesAway ? [a, b, cast(b), cast(a)] : [b, a, cast(a), cast(b)]);
  });
  return solid ? swept.join("") : "";
}

function PartArt({ part }: { part: Part }) {
  const { look, height = 0 } = part;
  const outline = part.round && look !== "trees" ? rounded(part.outline) : part.outline;
  const middle = centre(outline);
  const random = scatter(middle[0] * 31 + middle[1]);
  const shrunk = (share: number) => outline.map((corner) => between(middle, corner, share));
  const label = part.floor && (
    <text class="height" transform={`translate(${middle}) scale(0.04)`}>
      {height}″
    </text>
  );
  // Large areas get more and larger details, not stretched ones.
  const size = Math.min(...edges(outline).map(([a, b]) => distance(middle, between(a, b, 0.5))));
  const coarse = Math.max(1, size / 2);
  switch (look) {
    case "crag": {
      const peak = star(middle, size * 0.45, random, 5);
      const facets = edges(peak).map(([a, b], n) =>
        n % 2 ? "" : ring([middle, between(middle, a, 1.9), between(middle, b, 1.9)]),
      );
      return (
        <g class={`masonry crag ${height > 2 ? "tall" : ""}`}>
          <path class="face" d={ring(outline)} />
          <path class="facets" d={facets.join("")} />
          <path class="face" d={ring(peak)} />
        </g>
      );
    }
    case "hill":
      return (
        <g class="hill">
          {(height > 1 ? [1, 0.8, 0.6, 0.4] : [1, 0.6]).map((share) => (
            <path key={share} class="slope" d={blob(shrunk(share))} />
          ))}
        </g>
      );
    case "thorns":
      return (
        <g class="thorns">
          <path class="floor" d={blob(outline)} />
          <path
            class="spikes"
            d={inside(shrunk(0.85), 26, random)
              .map((at) => ring(spikes(at, 0.32 * coarse, random)))
              .join("")}
          />
        </g>
      );
    case "fence":
      return (
        <g class="fence">
          <path class="floor" d={ring(shrunk(0.96))} />
          <path class="posts" d={ring(shrunk(0.96))} />
        </g>
      );
    case "roof":
      return (
        <g class={`roof ${height > 4 ? "tall" : ""}`}>
          <path class="face" d={ring(outline)} />
          <path
            class="joint"
            d={[
              ...[0.75, 0.5, 0.25].map((share) => ring(shrunk(share))),
              ...outline.map((corner) => line([middle, corner])),
            ].join("")}
          />
        </g>
      );
    case "water":
      return (
        <g class="water">
          <path class="bank" d={blob(outline)} />
          <path class="deep" d={blob(shrunk(0.72))} />
          <path
            class="ripple"
            d={inside(shrunk(0.8), 9, random)
              .map(([x, y]) => `M${x - 0.25} ${y}q.12-.1.25 0t.25 0`)
              .join("")}
          />
        </g>
      );
    case "trees":
      return (
        <g class="trees">
          <path class="floor" d={blob(outline)} />
          {[...shrunk(0.62), ...(size > 2 ? inside(shrunk(0.5), 6, random) : []), middle].map(([x, y], n) => {
            const r = (0.55 + random() * 0.3) * Math.sqrt(coarse);
            const crown = (size: number, shift: number) =>
              blob(star([x + shift, y + shift], r * size, random));
            return (
              <g key={n}>
                <path class="shadow" d={crown(1, 0.22)} />
                <path class="crown" d={crown(1, 0)} />
                <path class="lit" d={crown(0.55, -0.12)} />
              </g>
            );
          })}
        </g>
      );
    case "rubble":
      return (
        <g class="rubble">
          <path class="floor" d={ring(outline)} />
          <path
            class="stones"
            d={inside(shrunk(0.92), 34, random)
              .map((at) => ring(star(at, (0.08 + random() * 0.16) * coarse, random, 5)))
              .join("")}
          />
        </g>
      );
    case "pillar":
      return (
        <g class="pillar">
          <path class="face" d={ring(outline)} />
          <path
            class="joint"
            d={outline.map((corner) => line([corner, between(middle, corner, 0.55)])).join("")}
          />
          <path class="cap" d={ring(shrunk(0.55))} />
          <path
            class="rune"
            transform={`translate(${middle})`}
            d="M-.36 0q.36-.36.72 0q-.36.36-.72 0M0-.1v.2"
          />
        </g>
      );
    default:
      return (
        <g class={`masonry ${look} ${height > 2 ? "tall" : ""}`}>
          <path class="face" d={ring(outline)} />
          <path
            class="joint"
            d={
              look === "stone" || outline.length > 4
                ? paving(outline, shrunk(0.74))
                : courses(outline, look === "wall" ? 0.7 : 0.36, look === "wall")
            }
          />
          {look === "wall" && outline.length > 4 && <path class="yard" d={ring(shrunk(0.74))} />}
          {label}
        </g>
      );
  }
}

/** A regular outline with twice the corners, on the same circle. */
export function rounded(outline: Point[]) {
  const middle = centre(outline);
  return edges(outline).flatMap(([a, b]) => {
    const halfway = between(a, b, 0.5);
    return [a, between(middle, halfway, distance(middle, a) / distance(middle, halfway))];
  });
}

function inside(outline: Point[], count: number, random: () => number) {
  const middle = centre(outline);
  const reach = Math.max(...outline.map((corner) => distance(middle, corner)));
  const tries = Array.from(
    { length: count * 3 },
    (): Point => [middle[0] + (random() * 2 - 1) * reach, middle[1] + (random() * 2 - 1) * reach],
  );
  return tries.filter((point) => contains(outline, point)).slice(0, count);
}

function star([x, y]: Point, radius: number, random: () => number, points = 11) {
  const turn = random() * Math.PI;
  return Array.from({ length: points }, (_, n): Point => {
    const [angle, r] = [turn + (2 * Math.PI * n) / points, radius * (0.8 + random() * 0.35)];
    return [x + r * Math.cos(angle), y + r * Math.sin(angle)];
  });
}

const spikes = (at: Point, radius: number, random: () => number) =>
  star(at, radius, random, 10).map((point, n) => (n % 2 ? between(at, point, 0.3) : point));

/** A kerb of blocks round a floor. */
function paving(outline: Point[], inner: Point[]) {
  const joints = edges(outline).flatMap(([a, b], n) => {
    const [c = a, d = b] = edges(inner)[n] ?? [];
    const blocks = Math.max(1, Math.round(distance(a, b) / 0.9));
    return Array.from({ length: blocks }, (_, k) =>
      line([between(a, b, k / blocks), between(c, d, k / blocks)]),
    );
  });
  return ring(inner) + joints.join("");
}

/** Lines across a four-sided part: blocks along a wall's length, or treads along its first edge. */
function courses(outline: Point[], spacing: number, alongLength: boolean) {
  const [p, q, r, s] = outline;
  if (!p || !q || !r || !s) return "";
  const [a, b, c, d] = alongLength && distance(p, q) < distance(q, r) ? [q, r, s, p] : [p, q, r, s];
  const count = Math.round(distance(a, b) / spacing);
  return Array.from({ length: count }, (_, n) =>
    line([between(a, b, n / count), between(d, c, n / count)]),
  ).join("");
}
