import { useState } from "preact/hooks";
import { api } from "../api/client";
import { Credits } from "../pages/Page";
import { useGame } from "../ui/context";
import { Dialog } from "../ui/Dialog";
import { Dice } from "../ui/Dice";
import { Icon, SeatMark } from "../ui/Icon";
import { LinkBox } from "../ui/LinkBox";
import { RulesReference } from "../ui/rules";
import { complain } from "../ui/toasts";
import { Installing } from "./Installing";
import { useSession } from "./session";

const LINKS = {
  friend: "Opponent's phone",
  own: "Another device of mine",
  spectators: "Spectators",
} as const;

type Opened = keyof typeof LINKS | "rules" | "";

export function More() {
  const { session, desk } = useSession();
  const { game, rule, openRule } = useGame();
  const [opened, open] = useState<Opened>("");
  const close = () => open("");
  return (
    <div class="panes">
      <div class="stack">
        <section class="pane" aria-label="Share">
          <h2>Share it live</h2>
          <p class="muted">
            Both players can tap anything and see every tap, save a secret choice until both are made.
          </p>
          <div class="choices">
            {(Object.keys(LINKS) as (keyof typeof LINKS)[]).map((to) => (
              <button type="button" key={to} disabled={!desk.yours.length} onClick={() => open(to)}>
                {LINKS[to]}
              </button>
            ))}
          </div>
        </section>
        <div class="choices">
          <button type="button" onClick={() => open("rules")}>
            <Icon name="book" />
            All the rules
          </button>
          <button type="button" onClick={() => api.downloadRecord(session.id).catch(complain)}>
            <Icon name="download" />
            The record
          </button>
        </div>
        <Installing />
      </div>
      <section class="pane" aria-label="Log">
        <h2>Latest taps</h2>
        <ol class="taps">
          {desk.log.toReversed().map((event, n) => (
            <li key={n}>
              <button
                type="button"
                class={event.tone}
                onClick={() => rule(event.rule) && openRule(event.rule)}
              >
                {event.seat != null && <SeatMark seat={event.seat} />}
                <span class="grow">{event.heading ? <b>{event.text}</b> : event.text}</span>
                {event.dice && <Dice dice={event.dice} />}
              </button>
            </li>
          ))}
        </ol>
        {!desk.log.length && <p class="muted">Nothing has been tapped yet.</p>}
      </section>
      <Credits credits={game.credits} />
      {opened === "rules" && (
        <Dialog title="Rules" tall onClose={close}>
          <RulesReference />
        </Dialog>
      )}
      {opened && opened !== "rules" && (
        <Dialog title={LINKS[opened]} onClose={close}>
          <LinkBox make={() => api.linkMatch(session.id, opened)} />
        </Dialog>
      )}
    </div>
  );
}
