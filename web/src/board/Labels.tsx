import type { Marker, Piece, Point } from "../api/types";
import { useMatch } from "../match/context";
import { nameOf, placeOf } from "../match/scene";
import { percent } from "../ui/numbers";
import type { Camera } from "./camera";
import { gapTo, halfHeight, halfWidth, line } from "./geometry";
import { type Box, boxAt, middleOf, nearestIn, placed } from "./labelling";
import { bestByTarget, TAG_HEIGHT, Tag, tagWidth } from "./Overlays";
import { badgePlaces } from "./Squads";
import { gaugeOffset, wearsGauge } from "./Token";

// In pixels.
const NAME_HEIGHT = 16;
const LETTER = 7;
const GAUGE: Point = [22, 15];
const BADGE = 20;

interface Text {
  text: string;
  isName: boolean;
  /** The models that it is about, or else a place. */
  about: Piece[];
  at?: Point;
}

/** Chances beside their targets, and the name of what the player is looking at, clear of the models. */
export function Labels({ camera }: { camera: Camera }) {
  const { aim, playback } = useMatch();
  const texts = [...useChances(), ...useNames()].filter(({ about, at }) => about.length || at);
  // With nothing to place, panning draws nothing again.
  if (!texts.length) return null;
  const view = camera.transform.value;
  const base = (piece: Piece | Marker) =>
    boxAt(view.apply([piece.x, piece.y]), [2 * view.k * halfWidth(piece), 2 * view.k * halfHeight(piece)]);
  const gauge = (piece: Piece) => boxAt(view.apply([piece.x, piece.y + gaugeOffset(piece)]), GAUGE);
  const boxes = (pieces: Piece[]): Box[] => [...pieces.map(base), ...pieces.filter(wearsGauge).map(gauge)];
  const badge = Math.min(BADGE, 0.8 * view.k);
  const badges = (pieces: Piece[]) =>
    playback.squads.value
      .filter(({ id }) => pieces.some(({ squad }) => squad === id))
      .flatMap((squad) => badgePlaces({ squad, models: playback.modelsOf(squad.id) }))
      .map((at) => boxAt(view.apply(at), [badge, badge]));
  const [pieces, ghosts] = [playback.pieces.value, aim.ghosts.value.filter((item) => item.type === "piece")];
  const obstacles = [
    ...boxes([...pieces, ...ghosts]),
    ...badges(pieces),
    ...playback.markers.value.map(base),
  ];
  const wanted = texts.map(({ text, isName, about, at = [0, 0] }) => ({
    text,
    roams: isName,
    size: (isName ? [LETTER * text.length, NAME_HEIGHT] : [tagWidth(text), TAG_HEIGHT]) as Point,
    subjects: about.length ? [...boxes(about), ...badges(about)] : [boxAt(view.apply(at), [view.k, view.k])],
  }));
  return (
    <g>
      {placed(wanted, obstacles, camera.clearView()).map(({ text, roams, box, tether }, n) => {
        const at = view.invert(middleOf(box));
        return (
          <g key={n}>
            <path class="tether" d={line([view.invert(tether), view.invert(nearestIn(box, tether))])} />
            {roams ? <Name at={at} text={text} /> : <Tag at={at} text={text} />}
          </g>
        );
      })}
    </g>
  );
}

const Name = ({ at, text }: { at: Point; text: string }) => (
  <g transform={`translate(${at})`}>
    <text class="caption" y={4}>
      {text}
    </text>
  </g>
);

function useChances(): Text[] {
  const { aim, playback } = useMatch();
  const proposal = aim.proposal.value;
  if (!proposal)
    return bestByTarget(aim.options.value).map(({ target, chance }) => ({
      text: percent(chance ?? 0),
      isName: false,
      about: playback.modelsOf(target),
      at: placeOf(playback.items.value.get(target ?? "")),
    }));
  return (proposal.preview.marks ?? []).flatMap(({ points, label }) => {
    const at = points.at(-1);
    if (!label || !at) return [];
    const about = playback.pieces.value.filter((piece) => gapTo(piece, at) < 0).slice(0, 1);
    return { text: label, isName: false, about, at };
  });
}

function useNames(): Text[] {
  const { live, aim, playback } = useMatch();
  return [...new Set(aim.looked.value)]
    .filter((id) => id !== live.decision.value?.piece)
    .map((id) => ({
      text: nameOf(playback.items.value.get(id)) ?? "",
      isName: true,
      about: playback.modelsOf(id),
    }));
}
