import type { Feature } from "../api/types";
import { Portrait } from "../ui/CardView";
import { Meter } from "../ui/Meter";
import { Chips } from "../ui/rules";
import { useMatch } from "./context";
import { cardOf } from "./scene";

export const occupants = ({ floors = [] }: Feature) => floors.flatMap(({ rooms }) => rooms.flat());

/** A piece of terrain seen from the side: who is in which room, on which floor. */
export function Building({ feature, traits = false }: { feature: Feature; traits?: boolean }) {
  const { name, floors = [], gauge } = feature;
  return (
    <article class="card building" aria-label={name}>
      <header>
        <h3 class="grow">{name}</h3>
        {gauge && <Meter gauge={gauge} />}
      </header>
      {floors.length > 0 && (
        <dl class={`floors ${floors.length > 1 ? "" : "single"}`}>
          {floors.toReversed().flatMap((floor) => [
            <dt key={floor.name}>{floor.name}</dt>,
            <dd key={`${floor.name} rooms`} data-floor={floor.name}>
              {floor.rooms.map((room, n) => (
                <Room key={n} pieces={room} />
              ))}
            </dd>,
          ])}
        </dl>
      )}
      {traits && <Chips labels={feature.traits ?? []} />}
    </article>
  );
}

function Room({ pieces }: { pieces: string[] }) {
  const { aim, playback } = useMatch();
  const cards = pieces.flatMap((id) => cardOf(playback.items.value, id) ?? []);
  return (
    <div class="room">
      {cards.map(({ id, piece, name, icon, seat }) => (
        <button key={id} type="button" onClick={() => (aim.inspected.value = piece ?? null)}>
          <Portrait icon={icon} seat={seat} />
          {name}
        </button>
      ))}
      {!cards.length && <small>Empty</small>}
    </div>
  );
}
