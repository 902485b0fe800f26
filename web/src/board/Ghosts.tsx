import { useMatch } from "../match/context";
import { useArt } from "../ui/Icon";

import { Tag, ZoneArt } from "./Overlays";
import { MarkerArt } from "./Pieces";
import { topOf } from "./Squads";
import { FeatureArt } from "./Terrain";
import { Arcs, Halo, Token, TokenGauge } from "./Token";

// Pixels from the front of a ghost to its handle, and how far round the handle a press counts.
const STALK = 34;
const GRIP = 22;

/** What the proposal would put on the table. */
export function Ghosts() {
  const { aim } = useMatch();
  const proposal = aim.proposal.value;
  if (!proposal) return null;
  const ghost = aim.ghost.value;
  const hasHandle = aim.held.value && aim.proposed.value?.turns;
  const cost = proposal.answer.path?.length ? proposal.preview.labels?.[0]?.text : undefined;
  const models = aim.ghosts.value.filter((item) => item.type === "piece");
  const top = topOf(ghost && !ghost.squad ? [ghost] : models);
  return (
    <>
      <g class={`ghost ${proposal.refusal ? "refused" : ""}`}>
        {aim.ghosts.value.map((item) => (
          <g key={item.id} data-ghost={item.id}>
            {item.type === "zone" && <ZoneArt zone={item} />}
            {item.type === "feature" && <FeatureArt feature={item} />}
            {item.type === "marker" && <MarkerArt marker={item} />}
            {item.type === "piece" && (
              <g transform={`translate(${item.x} ${item.y})`}>
                {item.arcs && <Arcs piece={item} />}
                {item.squad && <Halo piece={item} />}
                <Token piece={item} />
                <TokenGauge piece={item} />
              </g>
            )}
          </g>
        ))}
        {ghost && cost && !hasHandle && <Tag at={[top[0], top[1] - 0.5]} text={cost} raised />}
      </g>
      {hasHandle && <TurnHandle />}
    </>
  );
}

function TurnHandle() {
  const { aim } = useMatch();
  const art = useArt();
  const [end, ghost] = [aim.end(), aim.ghost.value];
  if (!end) return null;
  const front = ghost ? ghost.radius + (ghost.stretch ?? 0) : 1.5;
  return (
    <g transform={`translate(${end}) rotate(${aim.heading()}) translate(${front})`}>
      <g class="turn-handle">
        <path d={`M4 0H${STALK}`} />
        <circle class="knob" cx={STALK} r={13} />
        <path class="sign" d={art("turn")} transform={`translate(${STALK}) scale(0.7) translate(-12 -12)`} />
        <circle class="grip" cx={STALK} r={GRIP} />
      </g>
    </g>
  );
}
