import { api } from "../api/client";
import { useGame } from "../ui/context";
import { Confirm, Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Chips, Primer, RulesReference } from "../ui/rules";
import { complain } from "../ui/toasts";
import { useMatch } from "./context";
import { KEYS } from "./keys";
import { Links } from "./Links";
import type { Live } from "./live";
import { SeatSettings } from "./SeatSettings";
import { SpeedControl } from "./SpeedControl";
import { briefing } from "./scene";

export type Opened =
  "menu" | "primer" | "scenario" | "rules" | "seats" | "ruling" | "links" | "concede" | null;

export function Dialogs({ opened, open }: { opened: Opened; open: (next: Opened) => void }) {
  const { game } = useGame();
  const { live, playback, sides } = useMatch();
  const conceder = concederOf(live);
  const canInvite = live.company.vacant.value.length > 0;
  const scenario = game.scenarios.find(({ id }) => id === live.table.scenario);
  const close = () => open(null);
  switch (opened) {
    case "menu":
      return (
        <Dialog key={opened} title="Menu" onClose={close}>
          <Menu open={open} />
        </Dialog>
      );
    case "primer":
      return (
        <Dialog
          key={opened}
          title={`How to play ${scenario?.primer?.length ? scenario.name : game.name}`}
          onClose={close}
        >
          <Primer scenario={scenario} />
          <p class="muted">Only legal options are offered. If in doubt, press Suggest.</p>
          <button type="button" class="primary" onClick={close}>
            To the table
          </button>
        </Dialog>
      );
    case "scenario":
      return (
        <Dialog key={opened} title={scenario?.name ?? "Scenario"} onClose={close}>
          {scenario && <p>{scenario.summary}</p>}
          <Chips labels={briefing(playback.items.value)} />
        </Dialog>
      );
    case "rules":
      return (
        <Dialog key={opened} title="Rules" onClose={close} tall>
          <RulesReference />
        </Dialog>
      );
    case "seats":
      return (
        <Dialog key={opened} title="Players and standing orders" onClose={close}>
          {live.table.yours.map((seat) => (
            <SeatSettings key={seat} seat={seat as 0 | 1} />
          ))}
        </Dialog>
      );
    case "links":
      return (
        <Dialog key={opened} title="Links to this game" onClose={close}>
          {live.table.shared && !canInvite && <p class="good">Your friend has joined.</p>}
          <Links key={canInvite} match={live.table.id} canInvite={canInvite} />
        </Dialog>
      );
    case "concede":
      return conceder === undefined ? null : (
        <Confirm
          title="Concede this game?"
          verb="Concede"
          onClose={close}
          onConfirm={() => live.send("concede", { seat: conceder })}
        >
          {sides[conceder]} gives up, and {sides[1 - conceder]} wins.
        </Confirm>
      );
    default:
      return null;
  }
}

/** At one screen, it is the person who is being asked. */
function concederOf(live: Live) {
  const { asked, seats, outcome } = live.update.value;
  const people = outcome ? [] : live.table.yours.filter((seat) => !seats[seat]?.bot);
  return people.find((seat) => seat === asked) ?? people[0];
}

function Menu({ open }: { open: (next: Opened) => void }) {
  const { live, playback } = useMatch();
  const plays = live.table.yours.length > 0;
  const seat = concederOf(live);
  const entry = (next: Opened, icon: string, text: string, disabled = false) => (
    <button type="button" disabled={disabled} onClick={() => open(next)}>
      <Icon name={icon} />
      {text}
    </button>
  );
  return (
    <div class="menu">
      <SpeedControl />
      {entry("primer", "idea", "How to play")}
      {briefing(playback.items.value).length > 0 && entry("scenario", "shield", "This scenario")}
      {entry("rules", "book", "Rules")}
      {plays && entry("seats", "people", "Players, dice and standing orders")}
      {plays && entry("ruling", "scales", "Make a table ruling", !!live.update.value.outcome)}
      {plays && entry("links", "eye", "Links")}
      <button type="button" onClick={() => api.downloadRecord(live.table.id).catch(complain)}>
        <Icon name="download" />
        Download the record
      </button>
      {live.table.shared && seat !== undefined && (
        <button
          type="button"
          onClick={() => {
            open(null);
            void live.changeSeat(seat, { bot: "quick" });
          }}
        >
          <Icon name="bot" />
          Let a bot play for me
        </button>
      )}
      {seat !== undefined && entry("concede", "close", "Concede")}
      <dl class="keys">
        {KEYS.map(([key, does]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
