import { useSignalEffect } from "@preact/signals";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Table } from "../api/types";
import { Board } from "../board/Board";

import { WithGame } from "../ui/game";
import { IconButton } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { stored } from "../ui/stored";
import { tell } from "../ui/toasts";
import { Aim } from "./aim";
import { MatchContext } from "./context";
import { Dialogs, type Opened } from "./Dialogs";
import { Dock } from "./Dock";
import { listenForKeys } from "./keys";
import { Log } from "./Log";
import { Live } from "./live";
import { Notices } from "./Notices";
import { Roster } from "./Roster";
import { RulingPanel } from "./RulingPanel";
import { Ticker } from "./Ticker";
import { TopBar } from "./TopBar";

const TABS = ["Play", "Models", "Log"] as const;
const folded = stored("folded", false);
const introduced = stored<string[]>("introduced", []);

export function MatchPage({ id, games }: { id: string; games: GameInfo[] }) {
  return (
    <Loaded load={() => api.table(id)}>
      {(table) => {
        const game = games.find((each) => each.id === table.game);
        return game && <Match game={game} table={table} />;
      }}
    </Loaded>
  );
}

function Match({ game, table }: { game: GameInfo; table: Table }) {
  const match = useMemo(() => {
    const live = new Live(table);
    return { live, aim: new Aim(live) };
  }, [table]);
  const isCoached = match.live.playback.notices.peek().some(({ kind }) => kind === "advice");
  // Scenarios that share a primer of their own are introduced once between them.
  const { primer } = game.scenarios.find(({ id }) => id === table.scenario) ?? {};
  const subject = primer?.[0] ? `${game.id}:${primer[0].rule}` : game.id;
  const isNew =
    !isCoached &&
    !introduced.value.includes(subject) &&
    !table.now.outcome &&
    table.yours.some((seat) => !table.now.seats[seat]?.bot);
  const invites = table.vacant.length > 0 && table.yours.length > 0 && !table.now.outcome;
  const [opened, open] = useState<Opened>(isNew ? "primer" : invites ? "links" : null);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Play");

  useEffect(() => {
    if (table.notice) tell(table.notice);
    const stops = [match.live.start(), match.aim.start(), listenForKeys(match.live, match.aim)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [match, table]);

  // A friend may take a while, and the tab's title can be seen from another tab.
  useSignalEffect(() => {
    const { decision, plea } = match.live.update.value;
    if (!table.shared || !(plea ? table.yours.includes(1 - plea.seat) : decision)) return;
    const { title } = document;
    document.title = `Your turn · ${title}`;
    return () => (document.title = title);
  });

  const [ground, setGround] = useState("");
  const applyRule = useCallback(
    (id: string) => {
      // A bot must not play on while the ruling is being written.
      match.live.paused.value ||= match.live.update.value.bot_due !== null;
      setGround(id);
      setTab("Play");
      open("ruling");
    },
    [match],
  );
  const endRuling = () => {
    match.live.paused.value = false;
    open(null);
  };

  const show = (next: Opened) => {
    if (opened === "primer") introduced.value = [...new Set([...introduced.value, subject])];
    if (next === "ruling") return applyRule("");
    open(next ?? (opened === "primer" && match.live.company.vacant.value.length ? "links" : null));
  };

  return (
    <WithGame game={game} ownRules={table.own_rules} applyRule={table.yours.length ? applyRule : undefined}>
      <MatchContext.Provider value={match}>
        <main class={`match ${folded.value ? "folded" : ""}`} data-tab={tab}>
          <TopBar onMenu={() => show("menu")} />
          <Notices onInvite={() => show("links")} />
          <div class="stage">
            <Board />
            <Ticker />
            <div class="side-handle">
              <IconButton
                icon={folded.value ? "back" : "next"}
                label={`${folded.value ? "Show" : "Hide"} the models and the log`}
                onClick={() => (folded.value = !folded.value)}
              />
            </div>
          </div>
          <nav class="tabs" aria-label="Panels">
            {TABS.map((name) => (
              <button type="button" key={name} aria-pressed={name === tab} onClick={() => setTab(name)}>
                {name}
              </button>
            ))}
          </nav>
          {opened === "ruling" ? <RulingPanel key={ground} ground={ground} onClose={endRuling} /> : <Dock />}
          <Roster />
          <Log />
        </main>
        <Dialogs opened={opened} open={show} />
      </MatchContext.Provider>
    </WithGame>
  );
}
