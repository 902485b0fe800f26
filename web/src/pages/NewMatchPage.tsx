import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Army, NewMatch, Scenario, Scene, Seat } from "../api/types";
import { Fields } from "../forms/Fields";
import { PickOptions } from "../forms/Picks";
import { useForm } from "../forms/useForm";
import { go } from "../route";
import { useGame } from "../ui/context";
import { FileButton } from "../ui/FileButton";
import { SeatMark } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { PlayerSelect } from "../ui/PlayerSelect";
import { messageOf, tell } from "../ui/toasts";
import { ArmySummary } from "./ArmySummary";
import { lastChoices, remember } from "./choices";
import { MODES } from "./modes";
import { Page } from "./Page";
import { ScenarioChoice } from "./ScenarioChoice";
import { armyPicks, matched, modeOf } from "./sizes";

interface Side {
  army: string;
  bot: string | null;
}

export function NewMatchPage({ mode, wanted }: { mode?: string; wanted?: string }) {
  const { game } = useGame();
  const { bots } = MODES.find((each) => each.id === mode) ?? MODES[0];
  return (
    <Page title={`New game of ${game.name}`}>
      <Loaded load={() => api.armies(game.id)}>
        {(armies) => <Chooser armies={armies} bots={bots} withFriend={mode === "friend"} wanted={wanted} />}
      </Loaded>
    </Page>
  );
}

interface ChooserProps {
  armies: Army[];
  bots: readonly [boolean, boolean];
  withFriend: boolean;
  /** The id of a scenario to start from, in place of the last one played. */
  wanted?: string;
}

function Chooser({ armies, bots, withFriend, wanted }: ChooserProps) {
  const { game } = useGame();
  const last = lastChoices.value[game.id];
  const find = (army?: string) => armies.find(({ id }) => id === army);
  const scenarios = [...game.scenarios.filter(({ lesson }) => !lesson), ...(last?.scenarios ?? [])];
  const usual = (scenarios.find(({ id }) => id === (wanted ?? last?.scenario)) ??
    game.scenarios[0]) as Scenario;
  const lastArmies = wanted ? undefined : last?.armies;
  const [scenario, setScenario] = useState(usual);
  const side = (seat: 0 | 1): Side => ({
    army: (find(lastArmies?.[seat]) ?? find(scenario.armies[seat]) ?? armies[0])?.id ?? "",
    bot: (bots[seat] && game.bots[0]) || null,
  });
  const against = (foe: Side, own: Side) => {
    const [army, other] = [find(own.army), find(foe.army)];
    return army && other ? { ...own, army: matched(army, other, armies).id } : own;
  };
  const [first, setFirst] = useState(side(0));
  // After the builder, only the first army is known.
  const [second, setSecond] = useState(
    lastArmies?.[0] && !lastArmies[1] ? against(side(0), side(1)) : side(1),
  );
  const [ownSeat, setOwnSeat] = useState(withFriend ? 0 : null);
  const [ownDice, setOwnDice] = useState(false);
  const [starting, setStarting] = useState(false);
  const house = useForm({}, (draft) => api.form(game.id, "house", draft));

  const [clash, setClash] = useState<string | null>(null);
  const [preview, setPreview] = useState<Scene | null>(null);

  const seat = ({ bot }: Side, number: number): Seat =>
    ownSeat === 1 - number ? {} : { bot, own_dice: ownDice, orders: last?.orders };
  const choices = { scenario: scenario.id, armies: [first.army, second.army] as [string, string] };
  const match: NewMatch = {
    game: game.id,
    scenario: game.scenarios.some(({ id }) => id === scenario.id) ? scenario.id : (scenario.terms ?? {}),
    armies: choices.armies,
    seats: [seat(first, 0), seat(second, 1)],
    own_seat: ownSeat,
  };

  useEffect(() => {
    if (!house.form) return;
    let isLatest = true;
    const show = (scene: Scene | null, problem: string | null) => {
      if (!isLatest) return;
      setPreview(scene);
      setClash(problem);
    };
    api.tryMatch({ ...match, house_rules: house.form.draft }).then(
      (scene) => show(scene, null),
      (error) => show(null, messageOf(error)),
    );
    return () => {
      isLatest = false;
    };
  }, [scenario, first.army, second.army, house.form]);

  const start = async () => {
    setStarting(true);
    try {
      const table = await api.start({ ...match, house_rules: await house.settled() });
      remember(game.id, choices);
      go("match", table.id);
    } catch (error) {
      setClash(messageOf(error));
      setStarting(false);
    }
  };
  const changeScenario = (next: Scenario) => {
    setScenario(next);
    // Armies that the player has picked stay, unless the new scenario is for another mode.
    const picked = first.army !== scenario.armies[0] || second.army !== scenario.armies[1];
    const sameMode = modeOf(find(next.armies[0])) === modeOf(find(scenario.armies[0]));
    const suits = sameMode || modeOf(find(next.armies[0])) === modeOf(find(first.army));
    if ((picked && suits) || !next.armies.every(find)) return;
    setFirst({ ...first, army: next.armies[0] });
    setSecond({ ...second, army: next.armies[1] });
  };
  const changeFirst = (next: Side) => {
    setFirst(next);
    if (next.army !== first.army) setSecond(against(next, second));
  };
  const common = { armies, scenario, ownSeat, onOwnSeat: setOwnSeat };
  const bringHouseRules = async (file: File) => {
    const { draft } = await api.readFile(game.id, "house", file);
    await house.edit(() => draft);
    tell(`This game will use the house rules in ${file.name}.`);
  };

  return (
    <>
      <ScenarioChoice scenarios={scenarios} chosen={scenario} choose={changeScenario} preview={preview} />
      <div class="two-up">
        <SideBox seat={0} side={first} {...common} onChange={changeFirst} />
        <SideBox seat={1} side={second} {...common} onChange={setSecond} />
      </div>
      {withFriend && (
        <p class="muted">
          You get a link for your friend once you start. To field an army of their own, they first send you
          its link, from their armies page.
        </p>
      )}
      <details class="box">
        <summary>Optional rules, house rules and dice</summary>
        <label class="check">
          <input type="checkbox" checked={ownDice} onChange={() => setOwnDice(!ownDice)} />
          Roll real dice, and type them in
        </label>
        {house.form && <Fields fields={house.form.fields} edit={house.edit} />}
        <FileButton label="Open a house-rules file" onFile={bringHouseRules} />
      </details>
      <div class="start-bar">
        {clash && (
          <p class="clash" role="alert">
            {clash}
          </p>
        )}
        <button type="button" class="primary large" disabled={starting} onClick={start}>
          {starting ? "Setting the table…" : "Start"}
        </button>
      </div>
    </>
  );
}

interface SideProps {
  seat: 0 | 1;
  side: Side;
  armies: Army[];
  scenario: Scenario;
  /** Against a friend, the seat of whoever starts the game. */
  ownSeat: number | null;
  onOwnSeat: (seat: number) => void;
  onChange: (side: Side) => void;
}

function SideBox({ seat, side, armies, scenario, ownSeat, onOwnSeat, onChange }: SideProps) {
  const army = armies.find(({ id }) => id === side.army);
  const title = scenario.roles?.[seat] ?? (seat ? "Second side" : "First side");
  return (
    <section class="box" aria-label={title}>
      <h2>
        <SeatMark seat={seat} /> {title}
      </h2>
      <div class="side-choices">
        <label>
          <span>Army</span>
          <select
            value={side.army}
            onChange={(event) => onChange({ ...side, army: event.currentTarget.value })}
          >
            <PickOptions picks={armyPicks(armies)} />
          </select>
        </label>
        {ownSeat === null ? (
          <PlayerSelect bot={side.bot} onChange={(bot) => onChange({ ...side, bot })} />
        ) : (
          <label>
            <span>Played by</span>
            <select value={ownSeat} onChange={(event) => onOwnSeat(Number(event.currentTarget.value))}>
              <option value={seat}>You</option>
              <option value={1 - seat}>Your friend</option>
            </select>
          </label>
        )}
      </div>
      {army && <ArmySummary army={army} seat={seat} />}
    </section>
  );
}
