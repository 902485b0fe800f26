import type { DecisionOption, Part, Point, Zone } from "../api/types";
import { useMatch } from "../match/context";
import { placeOf } from "../match/scene";
import { between, blob, centre, line, ring } from "./geometry";
import { rounded } from "./Terrain";

const LAYERS: Zone["kind"][] = ["ground", "area", "objective", "edge"];

export function Zones() {
  return (
    <g>
      {useMatch()
        .playback.zones.value.toSorted((a, b) => LAYERS.indexOf(a.kind) - LAYERS.indexOf(b.kind))
        .map((zone) => (
          <ZoneArt key={zone.id} zone={zone} />
        ))}
    </g>
  );
}

export function ZoneArt({ zone }: { zone: Zone }) {
  return (
    <path
      class={`zone ${zone.kind} seat-${zone.seat}`}
      d={zone.kind === "edge" ? line(zone.outline) : ring(zone.outline)}
    >
      <title>{zone.label.text}</title>
    </path>
  );
}

/** Rings the terrain that an option is about, and names what the player is looking at. */
export function Sites() {
  const { aim, playback } = useMatch();
  const offered = new Set(aim.options.value.map(({ target, minor }) => !minor && target));
  const looked = aim.looked.value;
  return (
    <g>
      {playback.features.value.map(({ id, name, parts }) => {
        if (!offered.has(id) && !looked.includes(id)) return null;
        const outlines = (parts as Part[]).map(({ outline, round }) => (round ? rounded(outline) : outline));
        const corners = outlines.flat();
        return (
          <g key={id}>
            <path class={`halo ${offered.has(id) ? "offered" : ""}`} d={outlines.map(ring).join("")} />
            {looked.includes(id) && (
              <g transform={`translate(${centre(corners)[0]} ${Math.min(...corners.map(([, y]) => y))})`}>
                <text class="caption" y={-6}>
                  {name}
                </text>
              </g>
            )}
          </g>
        );
      })}
    </g>
  );
}

export function Reach() {
  const { aim } = useMatch();
  const rings = aim.reach.value;
  return rings.length ? (
    <path
      class={`reach ${aim.tool.value?.kind} ${aim.tool.value?.squad ? "broad" : ""}`}
      d={rings.map((each) => blob(each.slice(1), 0.15)).join("")}
    />
  ) : null;
}

/** The likeliest option against each target. */
export function bestByTarget(options: DecisionOption[]) {
  const targeted = options.filter((option) => option.target && option.chance != null && !option.minor);
  const ascending = targeted.toSorted((a, b) => (a.chance ?? 0) - (b.chance ?? 0));
  return [...new Map(ascending.map((option) => [option.target, option])).values()];
}

export function Marks() {
  const { aim } = useMatch();
  const [proposal, considered, options] = [aim.proposal.value, aim.considered.value, aim.options.value];
  const option = considered ?? aim.proposed.value;
  const chosen = (!considered && proposal?.preview.marks) || option?.marks;
  const marks = chosen ?? (proposal ? [] : bestByTarget(options).flatMap((best) => best.marks ?? []));
  return (
    <g class={chosen ? "" : "faint"}>
      {marks.map((mark, n) => (
        <path key={n} class={`mark ${mark.kind} ${mark.tone ?? ""}`} d={line(mark.points)} />
      ))}
    </g>
  );
}

// In pixels.
export const TAG_HEIGHT = 17;
export const tagWidth = (text: string) => 8 + 6.8 * text.length;

/** Text that does not grow as the table is zoomed in. It is centred on its place, or `raised` to stand on it. */
export function Tag({ at, text, raised }: { at: Point; text: string; raised?: boolean }) {
  const [width, top] = [tagWidth(text), raised ? -TAG_HEIGHT : -TAG_HEIGHT / 2];
  return (
    <g transform={`translate(${at})`}>
      <g class="tag">
        <rect x={-width / 2} y={top} width={width} height={TAG_HEIGHT} rx={8} />
        <text y={top + 12.5}>{text}</text>
      </g>
    </g>
  );
}

export function CueEffect() {
  const { playback } = useMatch();
  const cue = playback.cue.value;
  if (!cue) return null;
  const key = playback.shown.peek();
  const [from, to] = cue.path ?? [];
  if (cue.kind === "shot" && from && to)
    return <path key={key} class="cue shot" pathLength={1} d={line([from, to])} />;
  if (cue.kind === "move") return <path class="cue trail" d={line(cue.path ?? [])} />;
  const at = from && to ? between(from, to, 0.5) : placeOf(playback.items.peek().get(cue.piece));
  const piece = playback.pieces.peek().find(({ id }) => id === cue.piece);
  return at ? (
    <g key={key} transform={`translate(${at}) scale(${Math.max(1, piece?.radius ?? 1)})`}>
      {cue.kind === "strike" ? (
        <path class="cue strike" d="M-.6-.6.6.6M.6-.6-.6.6" />
      ) : (
        <circle class="cue pulse" r={0.7} />
      )}
    </g>
  ) : null;
}
