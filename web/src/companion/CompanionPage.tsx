import { useEffect, useMemo, useState } from "preact/hooks";
import type { Draft, GameInfo } from "../api/types";
import { useGame } from "../ui/context";
import { WithGame } from "../ui/game";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { wide } from "../ui/media";
import { Attack } from "./Attack";
import type { Panel } from "./api";
import { PressView } from "./Controls";
import { More } from "./More";
import { startWorker } from "./offline";
import { Owed, PanelView } from "./PanelView";
import { Plan } from "./Plan";
import { Session, SessionContext, useSession } from "./session";

const TABS = {
  setup: ["Set-up", "fit"],
  turn: ["Turn", "turn"],
  army: ["Armies", "shield"],
  attack: ["Attack", "chart"],
  score: ["Score", "scales"],
  more: ["More", "menu"],
} as const;
const SEATS = [0, 1];

type Tab = keyof typeof TABS;

export function CompanionPage({ id, games }: { id: string; games: GameInfo[] }) {
  const session = useMemo(() => new Session(id), [id]);
  useEffect(() => {
    void startWorker();
    return session.open();
  }, [session]);
  const desk = session.desk.value;
  const game = games.find((each) => each.id === desk?.game);
  if (!desk || !game)
    return <p class="notice-page loading">{session.trouble.value || "Setting the table…"}</p>;
  return (
    <WithGame game={game} ownRules={desk.own_rules}>
      <SessionContext.Provider value={session}>
        <Companion />
      </SessionContext.Provider>
    </WithGame>
  );
}

function Companion() {
  const { desk } = useSession();
  const [tab, setTab] = useState<Tab>(desk.begun ? "army" : "setup");
  useEffect(() => {
    if (desk.begun) setTab((open) => (open === "setup" ? "army" : open));
  }, [desk.begun]);
  const [side, setSide] = useState(desk.yours[0] ?? 0);
  const wanted = useMemo((): Draft => ({}), []);
  const under = (name: string) => desk.panels.filter((panel) => panel.tab === name);
  const tabs = (Object.keys(TABS) as Tab[]).filter((name) => name !== "turn" || under(name).length);
  const attack = (piece: string) => {
    wanted.attacker = piece;
    delete wanted.kind; // so that the game picks the one that suits the phase
    setTab("attack");
  };
  return (
    <div class="companion">
      <Bar panel={under("bar")[0]} />
      <Sides side={side} choose={setSide} />
      <main key={tab}>
        {tab === "attack" && <Attack wanted={wanted} />}
        {tab === "more" && <More />}
        {tab === "setup" && (
          <div class="panes">
            <Plan scene={desk.plan} />
            <Stack panels={under(tab)} />
          </div>
        )}
        {(tab === "turn" || tab === "army" || tab === "score") && (
          <BySide panels={under(tab)} side={side} attack={attack} commonFirst={tab === "army"} />
        )}
      </main>
      <Owed panels={desk.outcome ? [] : under("owed")} />
      <Status />
      <nav aria-label="Companion">
        {tabs.map((name) => (
          <button type="button" key={name} aria-current={name === tab} onClick={() => setTab(name)}>
            <Icon name={TABS[name][1]} />
            {TABS[name][0]}
          </button>
        ))}
      </nav>
    </div>
  );
}

function Bar({ panel }: { panel?: Panel }) {
  const { session } = useSession();
  const { openRule } = useGame();
  const rule = panel?.title.rule;
  return (
    <header>
      <div class="row">
        <a class="icon-button" href="#/" aria-label="Home">
          <Icon name="back" />
        </a>
        <h1 class="grow">
          <button type="button" onClick={() => rule && openRule(rule)}>
            <span>{panel?.title.text}</span>
            <small>
              {panel?.seat != null && <SeatMark seat={panel.seat} />}{" "}
              {panel?.notes.map(({ text }) => text).join(" · ")}
            </small>
          </button>
        </h1>
        <IconButton
          icon="undo"
          label="Undo the last tap"
          disabled={!session.canUndo}
          onClick={session.undo}
        />
        {panel?.controls.map(
          (control) => control.type === "press" && <PressView key="next" press={control} />,
        )}
      </div>
    </header>
  );
}

/** At the foot, so that its coming and going moves nothing from under the finger. */
function Status() {
  const { session, desk } = useSession();
  const waiting = session.outbox.value.length;
  const offline = `No connection. ${waiting ? `${waiting} to send when it is back.` : "Counts and ticks still work."}`;
  const alert = session.trouble.value || (session.offline.value ? offline : desk.outcome?.text);
  return (
    <p role="status" class={alert ? "alert" : ""}>
      {alert}
    </p>
  );
}

/** The score, which on a phone also picks whose panels are shown. */
function Sides({ side, choose }: { side: number; choose: (seat: number) => void }) {
  const { session, desk } = useSession();
  const dials = (seat: number) =>
    desk.panels
      .filter((panel) => panel.seat === seat)
      .flatMap(({ controls }) => controls.filter((control) => control.type === "dial" && control.headline));
  return (
    <div class="sides">
      {SEATS.map((seat) => (
        <button
          type="button"
          key={seat}
          class={`seat-${seat}`}
          aria-pressed={wide.value ? undefined : seat === side}
          onClick={() => choose(seat)}
        >
          <small>
            <SeatMark seat={seat} /> {desk.sides[seat]}
          </small>
          <span>
            {dials(seat).map(({ key, label }) => (
              <span key={key}>
                <b>{session.values.value.get(key)}</b> {label.text}{" "}
              </span>
            ))}
          </span>
        </button>
      ))}
    </div>
  );
}

function BySide({
  panels,
  side,
  attack,
  commonFirst,
}: {
  panels: Panel[];
  side: number;
  attack: (piece: string) => void;
  commonFirst: boolean;
}) {
  const common = panels.filter(({ seat }) => seat == null);
  const shared = common.length > 0 && (
    <div class="common">
      <Stack panels={common} />
    </div>
  );
  return (
    <div class="panes">
      {commonFirst && shared}
      {(wide.value ? SEATS : [side]).map((seat) => {
        const own = panels.filter((panel) => panel.seat === seat);
        if (own.length) return <Stack key={seat} panels={own} attack={attack} />;
        return (
          <p key={seat} class="muted">
            There is nothing to keep here for this side.
          </p>
        );
      })}
      {!commonFirst && shared}
    </div>
  );
}

function Stack({ panels, attack }: { panels: Panel[]; attack?: (piece: string) => void }) {
  return (
    <div class="stack">
      {panels.map((panel) => (
        <PanelView key={panel.id} panel={panel} attack={attack} />
      ))}
    </div>
  );
}
