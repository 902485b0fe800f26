import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Portrait } from "../ui/CardView";
import { Dice } from "../ui/Dice";
import { IconButton } from "../ui/Icon";
import { Meter } from "../ui/Meter";
import { RuleButton } from "../ui/rules";
import { lastBout, type Told } from "./bouts";
import { useMatch } from "./context";
import { cardOf } from "./scene";

// With nobody to dismiss it, a bout stays up for this many frames after its end.
const LINGER = 4;

/** The bout to show, and a way to put it away. One that has ended waits until a person has next answered. */
export function useBout() {
  const { live, playback } = useMatch();
  const [frames, shown] = [playback.frames.value, playback.shown.value];
  const told = useMemo(() => lastBout(frames.slice(0, shown)), [frames, shown]);
  // What ended before the page opened is old news.
  const [dismissed, dismiss] = useState(told?.to == null ? -1 : told.from);
  const asked = useRef<number | null>(null);
  const { serial, seats, outcome } = live.update.value;
  if (told?.to == null) asked.current = null;
  else if (live.decision.value) asked.current ??= serial;
  const from = told?.from;
  useLayoutEffect(() => {
    asked.current = null;
  }, [from]);
  const unattended = outcome || seats.every(({ bot }) => bot);
  const isPast =
    told?.to != null && (unattended ? shown > told.to + LINGER : (asked.current ?? serial) !== serial);
  const showing = told && told.from !== dismissed && !isPast ? told : null;
  return [showing, () => dismiss(from ?? -1)] as const;
}

/** Two fighters, and under each the blows that it has struck. */
export function BoutView({ told: { bout, events, to }, onClose }: { told: Told; onClose: () => void }) {
  const items = useMatch().playback.items.value;
  const cards = bout.pieces
    .flatMap((id) => cardOf(items, id) ?? [])
    .sort((a, b) => (a.seat ?? 0) - (b.seat ?? 0));
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [events.length, to]);
  return (
    <section class={`bout ${to === null ? "" : "over"}`} aria-label={bout.label.text}>
      <header class="row">
        <h2 class="grow">
          {bout.label.text} {to !== null && <small>over</small>}
        </h2>
        {bout.label.rule && <RuleButton id={bout.label.rule} />}
        <IconButton icon="close" label="Put away" onClick={onClose} />
      </header>
      <div class="fighters">
        {cards.map(({ id, name, icon, seat, piece, status }) => {
          const item = items.get(piece ?? "");
          const gauge = item?.type === "piece" && item.gauge;
          return (
            <div key={id} class="row">
              <Portrait icon={icon} seat={seat} />
              <div class="grow">
                <b>{name}</b>
                {gauge ? (
                  <Meter gauge={gauge} />
                ) : (
                  <div class="bad">{status?.find(({ tone }) => tone === "bad")?.text}</div>
                )}
              </div>
            </div>
          );
        })}
      </div>
      <ol ref={list} aria-live="polite">
        {events.map(({ text, seat, dice, tone, working, heading, cue }, n) =>
          // A swing is news only until its die has been rolled.
          heading || (cue?.kind === "strike" && !dice && n < events.length - 1) ? null : (
            <li key={n} class={`${seat == null ? "" : seat ? "right" : "left"} seat-${seat} ${tone ?? ""}`}>
              {dice && <Dice dice={dice} />}
              <span>
                {text} {working && <small>{working.needs}</small>}
              </span>
            </li>
          ),
        )}
      </ol>
    </section>
  );
}
