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

export function CardView({ card }: { card: Card }) {
  return (
    <article class={`card ${card.gone ? "gone" : ""}`} aria-label={card.name}>
      <header>
        <CardTitle card={card} />
      </header>
      <CardBody card={card} />
    </article>
  );
}

export function CardTitle({ card }: { card: Card }) {
  return (
    <>
      <Portrait icon={card.icon} seat={card.seat} />
      <div class="grow">
        <h3>{card.name}</h3>
        <small>{card.subtitle}</small>
      </div>
    </>
  );
}

export function CardBody({ card }: { card: Card }) {
  return (
    <>
      <Stats stats={card.stats} />
      <Chips labels={[...(card.rules ?? []), ...(card.status ?? [])]} />
      {card.lines?.map((line, n) => (
        <div key={n} class="card-line">
          <b>{line.name}</b>
          <Stats stats={line.stats} />
          <Chips labels={line.rules ?? []} />
        </div>
      ))}
    </>
  );
}

function Stats({ stats }: { stats: Card["stats"] }) {
  const { rule, openRule } = useGame();
  if (!stats.length) return null;
  return (
    <div class="stats">
      {stats.map((stat) => (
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
  );
}
