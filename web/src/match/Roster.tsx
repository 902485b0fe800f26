import { useComputed } from "@preact/signals";
import type { Card } from "../api/types";
import { CardView, Portrait } from "../ui/CardView";
import { Icon, SeatMark } from "../ui/Icon";
import { Building, occupants } from "./Building";
import { useMatch } from "./context";

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

export function Roster() {
  const { playback, sides } = useMatch();
  const cards = playback.cards.value.toSorted((a, b) => byNumber(a.id, b.id));
  return (
    <section class="roster panel" aria-label="Models">
      {sides.map((name, seat) => (
        <div key={seat}>
          <h2>
            <SeatMark seat={seat} /> {name}
          </h2>
          {cards.map((card) => card.seat === seat && <Entry key={`${card.id} ${card.piece}`} card={card} />)}
        </div>
      ))}
      {playback.features.value.map(
        (feature) => occupants(feature).length > 0 && <Building key={feature.id} feature={feature} />,
      )}
    </section>
  );
}

function Entry({ card }: { card: Card }) {
  const { live, aim, playback } = useMatch();
  const id = card.piece ?? null;
  const piece = useComputed(() =>
    [...playback.squads.value, ...playback.pieces.value].find((each) => each.id === id),
  ).value;
  const acting = useComputed(() => live.decision.value?.piece === id).value;
  const spent = piece?.spent && !acting;
  // A squad's fading says that it has acted, and its other states are no ticks.
  const ticked = spent && piece.type === "piece";
  const hasGauge = piece?.type === "piece" && !!piece.gauge;
  const open = useComputed(() => id !== null && aim.inspected.value === id).value;
  return (
    <>
      <button
        type="button"
        class={`roster-line ${card.gone ? "gone" : ""} ${spent ? "spent" : ""}`}
        aria-expanded={open}
        onClick={() => (aim.inspected.value = open ? null : id)}
        onPointerEnter={() => (aim.hovered.value = id)}
        onPointerLeave={() => (aim.hovered.value = null)}
      >
        <Portrait icon={card.icon} seat={card.seat} />
        <span class="grow" title={card.name}>
          {card.name}
        </span>
        {card.status
          ?.filter(({ icon, tone }) => icon || (!hasGauge && (tone || ticked)))
          .map(({ text, icon, tone, count }) => (
            <span key={text} class={`status ${tone ?? ""}`} role="img" aria-label={text} title={text}>
              <Icon name={icon ?? (tone ? "scales" : "check")} />
              {count}
            </span>
          ))}
      </button>
      {open && <CardView card={card} />}
    </>
  );
}
