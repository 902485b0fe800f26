import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Marker, Piece } from "../api/types";
import { useMatch } from "../match/context";
import { ownerOf } from "../match/scene";
import { useArt } from "../ui/Icon";
import { gapTo } from "./geometry";
import { Auras, SquadBadges } from "./Squads";
import { Arcs, Halo, Token, TokenGauge, wearsGauge } from "./Token";

export function Pieces() {
  const { live, aim, playback } = useMatch();
  const offered = new Set(aim.picks.value.map(({ piece }) => piece));
  const looked = aim.looked.value;
  const acting = live.decision.value?.piece;
  // Small pieces may ride on large ones.
  const pieces = playback.pieces.value.toSorted((a, b) => b.radius - a.radius);
  const squads = playback.squads.value.map((squad) => ({ squad, models: playback.modelsOf(squad.id) }));
  const spent = new Set(squads.flatMap(({ squad }) => (squad.spent && squad.id !== acting ? squad.id : [])));
  const isLooked = (piece: Piece) => looked.includes(piece.id) || looked.includes(ownerOf(piece));
  const isRiding = ({ x, y, radius }: Piece) =>
    pieces.some((host) => host.radius > radius && gapTo(host, [x, y]) < 0);
  return (
    <g>
      <Auras squads={squads.filter(({ squad }) => squad.id === acting || looked.includes(squad.id))} strong />
      {pieces.map((piece) => (
        <Standing
          key={piece.id}
          piece={piece}
          offered={offered.has(piece.id) || offered.has(ownerOf(piece))}
          looked={isLooked(piece)}
          acting={piece.active || ownerOf(piece) === acting}
          spent={spent.has(ownerOf(piece))}
        />
      ))}
      {pieces.map(
        (piece) =>
          piece.gauge &&
          (isLooked(piece) || (wearsGauge(piece) && !isRiding(piece))) && (
            <Gauged key={`gauge ${piece.id}`} piece={piece} />
          ),
      )}
      {squads.map((each) => (
        <SquadBadges key={`badges ${each.squad.id}`} {...each} />
      ))}
    </g>
  );
}

/** A transform to where a piece is, or has got to on its way there. */
function usePlace(piece: Piece) {
  const { travelling } = useMatch().playback;
  const shift = useComputed(() => travelling.value?.get(piece.id));
  const [dx, dy] = shift.value ?? [0, 0];
  return `translate(${[piece.x + dx, piece.y + dy]})`;
}

/** A squad's ghosts mingle with its models, so a model that has a ghost is faded. */
function useLeaving(piece: Piece) {
  const { ghosts } = useMatch().aim;
  return useComputed(() => ghosts.value.some(({ id }) => id === piece.id)).value && !!piece.squad;
}

function Gauged({ piece }: { piece: Piece }) {
  const gauge = useMemo(() => <TokenGauge piece={piece} />, [piece]);
  return (
    <g class={useLeaving(piece) ? "leaving" : undefined} transform={usePlace(piece)}>
      {gauge}
    </g>
  );
}

interface StandingProps {
  piece: Piece;
  offered: boolean;
  looked: boolean;
  acting: boolean;
  /** Its squad has had its go. */
  spent: boolean;
}

function Standing({ piece, offered, looked, acting, spent }: StandingProps) {
  const transform = usePlace(piece);
  const token = useMemo(() => <Token piece={piece} />, [piece]);
  const leaving = useLeaving(piece);
  return (
    <g
      data-piece={piece.id}
      data-squad={piece.squad}
      class={leaving ? "leaving" : spent ? "done" : undefined}
      transform={transform}
    >
      {(looked || acting) &&
        piece.rings?.map((aura) => (
          <circle key={aura.label} class={`aura seat-${piece.seat}`} r={aura.radius} />
        ))}
      {(looked || acting) && piece.arcs && <Arcs piece={piece} />}
      {(offered || acting || looked) && <Halo piece={piece} offered={offered} acting={acting} />}
      {token}
    </g>
  );
}

/** Every squad's ranges, faintly. They are part of the ground, so that a drag does not paint them again. */
export function Ranges() {
  const { playback } = useMatch();
  return (
    <Auras squads={playback.squads.value.map((squad) => ({ squad, models: playback.modelsOf(squad.id) }))} />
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
  const art = useArt();
  return (
    <g class="marker" transform={`translate(${marker.x} ${marker.y}) scale(${marker.radius})`}>
      <title>{marker.label.text}</title>
      <circle class="glow" r={1.9} />
      <circle class="glow" r={1.4} />
      <circle class="disc" r={0.96} />
      {marker.letter ? (
        <text y={0.5}>{marker.letter}</text>
      ) : (
        <path d={art(marker.label.icon ?? "")} transform="scale(0.06) translate(-12 -12)" />
      )}
    </g>
  );
}
