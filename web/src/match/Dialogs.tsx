import { api } from "../api/client";
import { useGame } from "../ui/context";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Chips, Primer, RulesReference } from "../ui/rules";
import { useMatch } from "./context";
import { KEYS } from "./keys";
import { SeatSettings } from "./SeatSettings";
import { SpeedControl } from "./SpeedControl";
import { briefing } from "./scene";

export type Opened = "menu" | "primer" | "scenario" | "rules" | "seats" | "ruling" | null;

export function Dialogs({ opened, open }: { opened: Opened; open: (next: Opened) => void }) {
  const { game } = useGame();
  const { live, playback } = useMatch();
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
        <Dialog key={opened} title={`How to play ${game.name}`} onClose={close}>
          <Primer />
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
          <SeatSettings seat={0} />
          <SeatSettings seat={1} />
        </Dialog>
      );
    default:
      return null;
  }
}

function Menu({ open }: { open: (next: Opened) => void }) {
  const { live, playback } = useMatch();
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
      {entry("seats", "people", "Players, dice and standing orders")}
      {entry("ruling", "scales", "Make a table ruling", !!live.update.value.outcome)}
      <a class="button" href={api.record(live.table.id)} download>
        <Icon name="download" />
        Download the record
      </a>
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
