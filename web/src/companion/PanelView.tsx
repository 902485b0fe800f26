import { useState } from "preact/hooks";
import { CardBody, Portrait } from "../ui/CardView";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { Chips, RuleButton, WorkingOut } from "../ui/rules";
import type { Panel } from "./api";
import { ControlView } from "./Controls";

/** What a tap changes is drawn below the controls, so that none moves from under the finger. */
export function PanelView({ panel, attack }: { panel: Panel; attack?: (piece: string) => void }) {
  const [open, setOpen] = useState(false);
  const { title, seat, card, folded, controls } = panel;
  const minor = controls.filter((control) => control.minor);
  const isShut = folded && !open;
  const piece = !card?.gone && card?.piece;
  const heading = (
    <>
      {card ? <Portrait icon={card.icon} seat={seat} /> : seat != null && <SeatMark seat={seat} />}
      <span class="grow">{title.text}</span>
    </>
  );
  const list = (some: Panel["controls"]) =>
    some.length > 0 && (
      <div class="controls">
        {some.map((control) => (
          <ControlView key={control.key} control={control} explained={open || !card} />
        ))}
      </div>
    );
  return (
    <section class={`pane ${card?.gone ? "gone" : ""}`} aria-label={title.text}>
      <header>
        <h2>
          {card || folded ? (
            <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
              {heading}
              <Icon name="next" />
            </button>
          ) : (
            heading
          )}
        </h2>
        {title.rule && !isShut && <RuleButton id={title.rule} />}
        {piece && attack && <IconButton icon="chart" label="Attack with it" onClick={() => attack(piece)} />}
      </header>
      {!isShut && list(controls.filter((control) => !control.minor))}
      {!isShut && <Chips labels={panel.notes} />}
      {panel.working.map((working, n) => (
        <WorkingOut key={n} working={working} />
      ))}
      {!card && minor.length > 0 && (
        <button type="button" class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Hide the others" : `${minor.length} others`}
        </button>
      )}
      {open && list(minor)}
      {open && card && <CardBody card={card} />}
    </section>
  );
}

/** The rolls that are due, one at a time unless they are all asked for. They can be put aside for later. */
export function Owed({ panels }: { panels: Panel[] }) {
  const [all, setAll] = useState(false);
  const [aside, putAside] = useState<string[]>([]);
  const isAside = panels.every(({ id }) => aside.includes(id));
  const shown = isAside ? [] : panels.slice(0, all ? undefined : 1);
  return (
    <aside class={panels.length ? "owed" : ""} aria-label="Now owed" aria-live="polite">
      {shown.map((panel) => (
        <PanelView key={panel.id} panel={panel} />
      ))}
      {panels.length > 0 && (
        <div class="row">
          {!isAside && panels.length > 1 && (
            <button type="button" class="quiet grow" onClick={() => setAll(!all)}>
              {all ? "Show only the first" : `${panels.length - 1} more`}
            </button>
          )}
          <button
            type="button"
            class="quiet grow"
            onClick={() => putAside(isAside ? [] : panels.map(({ id }) => id))}
          >
            {isAside ? `${panels.length} owed: show` : "Later"}
          </button>
        </div>
      )}
    </aside>
  );
}
