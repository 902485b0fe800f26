import type { ComponentChildren } from "preact";
import type { Card } from "../api/types";
import { useGame } from "./context";
import { Icon } from "./Icon";
import { Chips } from "./rules";

export function Portrait({ icon, seat }: { icon: string; seat?: number | null }) {
  return (
    <span class={`portrait seat-${seat ?? "none"}`}>
      <Icon name={icon} />
    </span>
  );
}

interface Props {
  card: Card;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function CardView({ card, action, children }: Props) {
  const { rule, openRule } = useGame();
  return (
    <article class={`card ${card.gone ? "gone" : ""}`} aria-label={card.name}>
      <header>
        <Portrait icon={card.icon} seat={card.seat} />
        <div class="grow">
          <h3>{card.name}</h3>
          <small>{card.subtitle}</small>
        </div>
        {action}
      </header>
      <div class="stats">
        {card.stats.map((stat) => (
          <button
            type="button"
            key={stat.label}
            title={rule(stat.rule ?? "")?.name}
            onClick={() => stat.rule && openRule(stat.rule)}
          >
            <small>{stat.label}</small>
            <b>{stat.value}</b>
          </button>
        ))}
      </div>
      <Chips labels={[...(card.rules ?? []), ...(card.status ?? [])]} />
      {children}
    </article>
  );
}
