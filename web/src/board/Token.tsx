import { useRef } from "preact/hooks";
import type { Label, Piece, Point } from "../api/types";
import { useArt } from "../ui/Icon";
import { distance, halfHeight, ring, shortestTurn, stadium } from "./geometry";

const BADGE_ANGLES = [-135, -45, 45, 135, 180];
const MOST_BADGES = 5;
// In inches: a base is drawn as if it were no larger than this, so that a tray's rim stays thin.
const FINEST = 0.75;
const FIGURE = 0.5;

/** A model or a tray, drawn at the origin. */
export function Token({ piece }: { piece: Piece }) {
  const { radius, stretch = 0, facing, figures = [], badges = [] } = piece;
  const art = useArt()(piece.icon);
  const turned = useTurning(facing ?? 0);
  const unit = Math.min(radius, FINEST);
  const isTray = figures.length > 1;
  const glyph = { d: art, transform: `scale(${radius * (isTray ? 0.044 : 0.056)}) translate(-12 -12)` };
  const tall = halfHeight(piece);
  return (
    <g
      class={`token seat-${piece.seat} ${piece.spent ? "spent" : ""}`}
      style={{ "--unit": unit, "--tint": tintOf(piece.squad) }}
    >
      <g transform={`translate(${0.16 * unit} ${0.22 * unit})`}>
        <path class="shadow turning" style={turned} d={stadium(radius + 0.05 * unit, stretch)} />
      </g>
      <g class="turning" style={turned}>
        <path
          class="rim"
          d={piece.seat ? toothed(radius, stretch, unit) : stadium(radius + 0.02 * unit, stretch)}
        />
        <path class="base" d={stadium(radius - 0.16 * unit, stretch)} />
        {piece.arcs && <path class="rear" d={half(-radius - 0.12 * unit, -stretch)} />}
        {piece.arcs && <path class="brow" d={half(radius - 0.08 * unit, stretch)} />}
        {isTray && <path class="figures" d={discs(figures, radius)} />}
        {facing != null && (
          <path
            class="nose"
            d="M-.3-.5.42 0-.3.5-.14 0z"
            transform={`translate(${radius + stretch}) scale(${Math.max(unit, Math.min(radius * 0.55, 1.4))})`}
          />
        )}
      </g>
      {isTray && <path class="glyph-edge" {...glyph} />}
      <path class="glyph" {...glyph} />
      {piece.spent && !wearsGauge(piece) && (
        <path class="spent-bar" d={`M${-0.6 * unit} ${tall + 0.35 * unit}h${1.2 * unit}`} />
      )}
      {badges.slice(0, MOST_BADGES).map((label, n) => {
        const angle = ((BADGE_ANGLES[n] ?? 0) * Math.PI) / 180;
        const away = radius + 0.18 * unit;
        return (
          <g key={label.text} transform={`translate(${away * Math.cos(angle)} ${away * Math.sin(angle)})`}>
            <Badge label={label} radius={radius} />
          </g>
        );
      })}
    </g>
  );
}

/** Squads that are side by side differ in the tint of their bases. Their rims keep the side's colour. */
function tintOf(squad?: string | null) {
  const number = Number(squad?.match(/\d+/)?.[0]);
  return squad && number ? `hsl(${number * 137.5} 70% 38%)` : undefined;
}

/** A gauge is as large as a small base, so such a piece wears one only once it is hurt. */
export const wearsGauge = ({ gauge, radius }: Piece) =>
  !!gauge && (radius > FINEST || gauge.value < gauge.limit);

/** Drawn apart from its token, so that no neighbour covers it. */
export function TokenGauge({ piece }: { piece: Piece }) {
  const { gauge, radius, seat, spent } = piece;
  return gauge ? (
    <g class={`seat-${seat}`} transform={`translate(0 ${gaugeOffset(piece)})`}>
      <GaugeArt gauge={gauge} radius={radius} spent={spent} />
    </g>
  ) : null;
}

/** A gauge goes behind its piece, where it hides neither the arrowhead nor an enemy in contact. */
export const gaugeIsAbove = ({ gauge, facing }: Piece) =>
  !!gauge && Math.abs(shortestTurn(facing ?? 270, 90)) < 80;

/** How far down the screen a gauge is from the middle of its piece. */
export const gaugeOffset = (piece: Piece) =>
  (gaugeIsAbove(piece) ? -1 : 1) * (halfHeight(piece) + Math.max(0, 0.9 - piece.radius));

export function Halo({ piece, offered, acting }: { piece: Piece; offered?: boolean; acting?: boolean }) {
  return (
    <path
      class={`halo ${offered ? "offered" : ""} ${acting ? "active" : ""}`}
      transform={`rotate(${piece.facing ?? 0})`}
      d={stadium(piece.radius + (piece.squad ? 0.1 : 0.22), piece.stretch ?? 0)}
    />
  );
}

/** The front and the rear, made plain for a piece that the player is looking at. */
export function Arcs({ piece }: { piece: Piece }) {
  const reach = piece.radius + (piece.stretch ?? 0) + 2;
  return (
    <g class={`arcs turning seat-${piece.seat}`} style={useTurning(piece.facing ?? 0)}>
      <path class="front" d={half(reach, 0)} />
      <path class="parting" d={`M0 ${-reach - 1}V${reach + 1}`} />
    </g>
  );
}

/** A style that turns the short way round to each new facing. */
function useTurning(facing: number) {
  const angle = useRef(facing);
  angle.current += shortestTurn(angle.current, facing);
  return { rotate: `${angle.current}deg` };
}

interface GaugeProps {
  gauge: NonNullable<Piece["gauge"]>;
  /** Of what it labels, which it must not hide when the table is zoomed out. */
  radius: number;
  spent?: boolean;
}

export function GaugeArt({ gauge: { value, limit, tone }, radius, spent }: GaugeProps) {
  // A condition has a sign as well as a colour.
  const text = `${spent ? "✓" : ""}${value}${{ plain: "", good: "", warn: "!", bad: "!!" }[tone]}`;
  const width = 10 + 7 * text.length;
  return (
    <g class={`gauge ${tone}`} style={{ scale: `min(var(--pixel), ${0.03 + radius / 32})` }}>
      <rect class="plate" x={-width / 2} y={-8} width={width} height={17} rx={4} />
      <rect
        x={2 - width / 2}
        y={5}
        width={((width - 4) * Math.min(value, limit)) / (limit || 1)}
        height={2.5}
      />
      <text y={3}>{text}</text>
    </g>
  );
}

export function Badge({ label: { text, icon, tone, count }, radius }: { label: Label; radius: number }) {
  const art = useArt()(icon ?? "");
  // As large as the base allows, up to a size that is easy to read.
  const scale = `min(${0.042 * Math.min(radius, 0.5 + radius / 3)}, var(--pixel) * 0.9)`;
  return (
    <g class={`badge ${tone ?? ""}`} style={{ scale }}>
      <title>{text}</title>
      <circle r={12} />
      {count || !art ? (
        <text>{count || text[0]}</text>
      ) : (
        <path d={art} transform="scale(0.72) translate(-12 -12)" />
      )}
    </g>
  );
}

/** The second side's bases have a toothed rim, so that sides differ in more than colour. */
function toothed(radius: number, stretch: number, unit: number) {
  const teeth = 4 * Math.round((3 * radius) / unit);
  return ring(
    Array.from({ length: 2 * teeth }, (_, n): Point => {
      const [angle, r] = [(Math.PI * (n + 0.5)) / teeth, radius + unit * (n % 2 ? -0.08 : 0.12)];
      return [r * Math.cos(angle) + stretch * Math.sign(Math.cos(angle)), r * Math.sin(angle)];
    }),
  );
}

/** The front half of a stadium's outline, or with negative sizes its rear half. */
const half = (r: number, stretch: number) => `M0 ${-r}h${stretch}a${r} ${r} 0 0 1 0 ${2 * r}H0`;

/** Each figure as a disc, small enough to clear its neighbours and the rim. */
function discs(figures: Point[], radius: number) {
  const gaps = figures.flatMap((a, n) => figures.slice(n + 1).map((b) => distance(a, b) / 2));
  const r = 0.9 * Math.min(Math.max(FIGURE, radius / 4), ...gaps);
  return figures
    .map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`)
    .join("");
}
