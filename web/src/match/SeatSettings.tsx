import type { Order, Seat } from "../api/types";
import { remember } from "../pages/choices";
import { useGame } from "../ui/context";
import { SeatMark } from "../ui/Icon";
import { PlayerSelect } from "../ui/PlayerSelect";
import { RuleButton } from "../ui/rules";
import { useMatch } from "./context";

const ORDERS: Record<Order, string> = {
  ask: "Always ask",
  advised: "Ask if it is worth it",
  always: "Always do it",
  never: "Never do it",
};

export function SeatSettings({ seat }: { seat: 0 | 1 }) {
  const { game } = useGame();
  const { live, sides } = useMatch();
  const { seats } = live.update.value;
  const own = seats[seat];
  const change = (changes: Seat) => {
    if (changes.orders) remember(game.id, { orders: changes.orders });
    void live.changeSeat(seat, changes);
  };
  return (
    <section class="seat-settings" aria-label={sides[seat]}>
      <h3>
        <SeatMark seat={seat} /> {sides[seat]}
      </h3>
      <PlayerSelect bot={own.bot} onChange={(bot) => change({ bot })} />
      {!own.bot && (
        <>
          <label>
            <span>Roll real dice, and type them in</span>
            <input
              type="checkbox"
              checked={own.own_dice}
              onChange={() => change({ own_dice: !own.own_dice })}
            />
          </label>
          {game.windows.map(({ id, label, rule, orders = {} }) => (
            <label key={id} for={`order-${seat}-${id}`}>
              <span class="order">
                <span class="grow">{label}</span> <RuleButton id={rule} />
              </span>
              <select
                id={`order-${seat}-${id}`}
                aria-label={label}
                value={own.orders?.[id]}
                onChange={(event) =>
                  change({ orders: { ...own.orders, [id]: event.currentTarget.value as Order } })
                }
              >
                {Object.entries(Object.keys(orders).length ? orders : ORDERS).map(([order, text]) => (
                  <option key={order} value={order}>
                    {text}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </>
      )}
    </section>
  );
}
