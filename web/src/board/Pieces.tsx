import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Marker, Piece } from "../api/types";
import { useMatch } from "../match/context";
import { useArt } from "../ui/Icon";
import { gapTo, halfHeight, stadium } from "./geometry";
import { Arcs, Token, TokenGauge, wearsGauge } from "./Token";

export function Pieces() {
  const { live, aim, playback } = useMatch();
  const offered = new Set(aim.picks.value.map(({ piece }) => piece));
  const considered = aim.considered.value;
  const looked = [
    aim.hovered.value,
    aim.inspected.value,
    considered?.piece,
    considered?.target,
    aim.proposed.value?.target,
  ];
  const acting = live.decision.value?.piece;
  // Small pieces may ride on large ones.
  const pieces = playback.pieces.value.toSorted((a, b) => b.radius - a.radius);
  const isRiding = ({ x, y, radius }: Piece) =>
    pieces.some((host) => host.radius > radius && gapTo(host, [x, y]) < 0);
  return (
    <g>
      {pieces.map((piece) => (
        <Standing
          key={piece.id}
          piece={piece}
          offered={offered.has(piece.id)}
          looked={looked.includes(piece.id)}
          acting={piece.active || piece.id === acting}
        />
      ))}
      {pieces.map(
        (piece) =>
          piece.gauge &&
          (looked.includes(piece.id) || (wearsGauge(piece) && !isRiding(piece))) && (
            <Gauged key={`gauge ${piece.id}`} piece={piece} />
          ),
      )}
      {pieces.map(
        (piece) =>
          looked.includes(piece.id) &&
          piece.id !== acting && <Caption key={`name ${piece.id}`} piece={piece} />,
      )}
    </g>
  );
}

/** A transform to where a piece is, or has got to on its way there. */
function usePlace(piece: Piece) {
  const { travelling } = useMatch().playback;
  const shift = useComputed(() =>
    travelling.value?.pieces.includes(piece.id) ? travelling.value.shift : null,
  );
  const [dx, dy] = shift.value ?? [0, 0];
  return `translate(${[piece.x + dx, piece.y + dy]})`;
}

function Gauged({ piece }: { piece: Piece }) {
  const gauge = useMemo(() => <TokenGauge piece={piece} />, [piece]);
  return <g transform={usePlace(piece)}>{gauge}</g>;
}

function Standing(props: { piece: Piece; offered: boolean; looked: boolean; acting: boolean }) {
  const { piece, offered, looked, acting } = props;
  const transform = usePlace(piece);
  const token = useMemo(() => <Token piece={piece} />, [piece]);
  return (
    <g data-piece={piece.id} transform={transform}>
      {(looked || acting) &&
        piece.rings?.map((aura) => (
          <circle key={aura.label} class={`aura seat-${piece.seat}`} r={aura.radius} />
        ))}
      {(looked || acting) && piece.arcs && <Arcs piece={piece} />}
      {(offered || acting || looked) && (
        <path
          class={`halo ${offered ? "offered" : ""} ${acting ? "active" : ""}`}
          transform={`rotate(${piece.facing ?? 0})`}
          d={stadium(piece.radius + 0.22, piece.stretch ?? 0)}
        />
      )}
      {token}
    </g>
  );
}

function Caption({ piece }: { piece: Piece }) {
  return (
    <g transform={`translate(${piece.x} ${piece.y + halfHeight(piece) + 0.2})`}>
      <text class="caption" y={piece.gauge ? 22 : 13}>
        {piece.name}
      </text>
    </g>
  );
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
