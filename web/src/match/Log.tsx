import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameEvent } from "../api/types";
import { useGame } from "../ui/context";
import { Dice } from "../ui/Dice";
import { SeatMark } from "../ui/Icon";
import { WorkingOut } from "../ui/rules";
import { useMatch } from "./context";

const PAGE = 40;

// Preact skips a node that it has seen before, so only new lines are drawn.
const drawn = new WeakMap<GameEvent, VNode>();

function lineFor(event: GameEvent, number: number) {
  if (!drawn.has(event)) drawn.set(event, <Line key={number} event={event} />);
  return drawn.get(event);
}

export function Log() {
  const events = useMatch().playback.events.value;
  const [most, setMost] = useState(PAGE);
  const first = Math.max(0, events.length - most);
  // Newest first, so that nothing has to scroll as play goes on.
  const lines = events.slice(first).map((event, n) => lineFor(event, first + n));
  return (
    <section class="log panel" aria-label="Log" data-events={events.length}>
      <ol>{lines.reverse()}</ol>
      {first > 0 && (
        <button type="button" class="quiet" onClick={() => setMost(most + 8 * PAGE)}>
          Show earlier
        </button>
      )}
    </section>
  );
}

/** A roll opens to show its working, and anything else opens its rule. */
function Line({ event }: { event: GameEvent }) {
  const { openRule } = useGame();
  const [open, setOpen] = useState(false);
  const { working } = event;
  return (
    <li class={`${event.heading ? "heading" : ""} ${event.tone ?? ""}`}>
      <button
        type="button"
        aria-expanded={working ? open : undefined}
        onClick={() => (working ? setOpen(!open) : openRule(event.rule))}
      >
        {event.seat != null && <SeatMark seat={event.seat} />}
        <span class="grow">
          {event.text} {working && <small>{working.needs}</small>}
        </span>
        {event.dice && <Dice dice={event.dice} />}
      </button>
      {open && working && <WorkingOut working={working} />}
    </li>
  );
}
