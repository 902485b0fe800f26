import { useId } from "preact/hooks";
import type { Piece, Point, Squad } from "../api/types";
import { useMatch } from "../match/context";
import { halfHeight, stadium } from "./geometry";
import { Badge, gaugeIsAbove, wearsGauge } from "./Token";

// Inches between the badges over a squad.
const BADGE_STEP = 0.95;
const GAUGE_HEIGHT = 0.9;

interface Props {
  squad: Squad;
  models: Piece[];
}

/** The point just above a squad's topmost model. */
export function topOf(models: Piece[]): Point {
  const x = models.reduce((sum, model) => sum + model.x, 0) / models.length;
  return [x, Math.min(...models.map((model) => model.y - halfHeight(model)))];
}

/** Each range as one shape: its models' circles are filled solid, and the whole is then faded. */
export function Auras({ squads, strong }: { squads: Props[]; strong?: boolean }) {
  const [width, height] = useMatch().live.table.opening.size;
  const table = useId();
  const shapes = (grow: number) =>
    squads.flatMap(({ squad, models }) =>
      (squad.auras ?? []).flatMap(({ radius, label }) =>
        models.map((model) => (
          <path
            key={`${model.id} ${label}`}
            class={`seat-${squad.seat}`}
            transform={`translate(${model.x} ${model.y}) rotate(${model.facing ?? 0})`}
            d={stadium(model.radius + radius + grow, model.stretch ?? 0)}
          />
        )),
      ),
    );
  return (
    <g class={`auras ${strong ? "strong" : ""}`} clip-path={`url(#${table})`}>
      <clipPath id={table}>
        <rect width={width} height={height} />
      </clipPath>
      <g class="rim">{shapes(0)}</g>
      <g class="inside">{shapes(-0.12)}</g>
    </g>
  );
}

/** The middle of each badge, in a row over the squad. */
export function badgePlaces({ squad: { badges = [] }, models }: Props): Point[] {
  const [x, top] = topOf(models);
  const y = models.some((each) => wearsGauge(each) && gaugeIsAbove(each)) ? top - GAUGE_HEIGHT : top;
  return badges.map((_, n) => [x + (n - (badges.length - 1) / 2) * BADGE_STEP, y - 0.3]);
}

export function SquadBadges({ squad, models }: Props) {
  const places = badgePlaces({ squad, models });
  return (
    <>
      {squad.badges?.map((label, n) => (
        <g key={label.text} transform={`translate(${places[n]})`}>
          <Badge label={label} radius={0.9} />
        </g>
      ))}
    </>
  );
}
