import { useComputed } from "@preact/signals";
import type { Marker, Piece, Point } from "../api/types";
import { useMatch } from "../match/context";
import { useArt } from "../ui/Icon";
import { ring } from "./geometry";

// The second side's bases have a toothed rim, so that sides differ in more than colour.
const TEETH = ring(
  Array.from({ length: 24 }, (_, n): Point => {
    const [angle, r] = [(Math.PI * n) / 12, n % 2 ? 0.92 : 1.12];
    return [r * Math.sin(angle), r * Math.cos(angle)];
  }),
);
const BADGE_ANGLES = [-135, -45, 45, 135, 180];

export function Pieces() {
  const { live, aim, playback } = useMatch();
  const choosing = !live.decision.value?.piece;
  const offered = new Set(choosing ? aim.options.value.map((option) => option.piece) : []);
  const looked = [
    aim.hovered.value,
    aim.inspected.value,
    aim.considered.value?.piece,
    aim.considered.value?.target,
  ];
  return (
    <g>
      {playback.pieces.value.map((piece) => (
        <Standing
          key={piece.id}
          piece={piece}
          offered={offered.has(piece.id)}
          looked={looked.includes(piece.id)}
        />
      ))}
    </g>
  );
}

function Standing({ piece, offered, looked }: { piece: Piece; offered: boolean; looked: boolean }) {
  const { travelling } = useMatch().playback;
  const onTheWay = useComputed(() => (travelling.value?.piece === piece.id ? travelling.value.at : null));
  const at = onTheWay.value ?? [piece.x, piece.y];
  return (
    <g data-piece={piece.id} transform={`translate(${at})`}>
      {(looked || piece.active) &&
        piece.rings?.map((aura) => (
          <circle key={aura.label} class={`aura seat-${piece.seat}`} r={aura.radius} />
        ))}
      {(offered || piece.active || looked) && (
        <circle
          class={`halo ${offered ? "offered" : ""} ${piece.active ? "active" : ""}`}
          r={piece.radius + 0.22}
        />
      )}
      <Token piece={piece} />
      {looked && (
        <g transform={`translate(0 ${piece.radius + 0.2})`}>
          <text class="caption" y={13}>
            {piece.name}
          </text>
        </g>
      )}
    </g>
  );
}

/** A model, drawn at the origin. */
export function Token({ piece }: { piece: Piece }) {
  const art = useArt();
  return (
    <g class={`token seat-${piece.seat} ${piece.spent ? "spent" : ""}`} transform={`scale(${piece.radius})`}>
      <circle class="shadow" cx={0.16} cy={0.22} r={1.05} />
      {piece.seat ? <path class="rim" d={TEETH} /> : <circle class="rim" r={1.02} />}
      <circle class="base" r={0.84} />
      <path class="glyph" d={art(piece.icon)} transform="scale(0.056) translate(-12 -12)" />
      {piece.spent && <path class="spent-bar" d="M-.6 1.35h1.2" />}
      {piece.badges?.map(({ text, icon, tone, count }, n) => {
        return (
          <g key={text} class={`badge ${tone ?? ""}`} transform={badgePlace(n)}>
            <circle r={12} />
            {count ? (
              <text>{count}</text>
            ) : (
              <path d={art(icon ?? "")} transform="scale(0.72) translate(-12 -12)" />
            )}
          </g>
        );
      })}
    </g>
  );
}

function badgePlace(n: number) {
  const angle = ((BADGE_ANGLES[n] ?? 0) * Math.PI) / 180;
  return `translate(${1.18 * Math.cos(angle)} ${1.18 * Math.sin(angle)}) scale(0.042)`;
}

export function Markers() {
  return (
    <g>
      {useMatch().playback.markers.value.map((marker) => (
        <MarkerArt key={marker.id} marker={marker} />
      ))}
    </g>
  );
}

export function MarkerArt({ marker }: { marker: Marker }) {
  return (
    <g class="marker" transform={`translate(${marker.x} ${marker.y}) scale(${marker.radius})`}>
      <title>{marker.label.text}</title>
      <circle class="glow" r={1.9} />
      <circle class="glow" r={1.4} />
      <circle class="disc" r={0.96} />
      <path d={useArt()(marker.label.icon ?? "")} transform="scale(0.06) translate(-12 -12)" />
    </g>
  );
}
