import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Army, FormPick, Scenario } from "../api/types";
import { Fields } from "../forms/Fields";
import { PickOptions } from "../forms/Picks";
import { useForm } from "../forms/useForm";
import { ArmySummary } from "../pages/ArmySummary";
import { lastChoices } from "../pages/choices";
import { Page } from "../pages/Page";
import { armyPicks, modeOf } from "../pages/sizes";
import { go } from "../route";
import { useGame } from "../ui/context";
import { SeatMark } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { messageOf } from "../ui/toasts";
import { companions } from "./api";
import { Installing } from "./Installing";

const NO_LIST = "";

export function NewCompanionPage() {
  const { game } = useGame();
  return (
    <Page title={`${game.name} at a real table`}>
      <p class="muted">
        For a game with real miniatures and dice. It has no board: it keeps the count, says which rolls are
        owed, and gives the odds.
      </p>
      <Loaded load={() => api.armies(game.id)}>{(armies) => <Chooser armies={armies} />}</Loaded>
    </Page>
  );
}

function Chooser({ armies: all }: { armies: Army[] }) {
  const { game } = useGame();
  const scenarios = [
    ...game.scenarios.filter(({ lesson, has_companion }) => has_companion && !lesson),
    ...(lastChoices.value[game.id]?.scenarios ?? []),
  ];
  const find = (id?: string) => all.find((army) => army.id === id);
  const modes = scenarios.map((each) => modeOf(find(each.armies[0])));
  const armies = all.filter((army) => modes.includes(modeOf(army)));
  const [scenario, setScenario] = useState(scenarios[0] as Scenario);
  // Until one is picked, a side has the player's latest army or the scenario's.
  const [picked, setPicked] = useState<(string | undefined)[]>([]);
  const own = armies.find((army) => !army.built_in && modeOf(army) === modeOf(find(scenario.armies[0])));
  const usual = [own?.id ?? scenario.armies[0], own ? NO_LIST : scenario.armies[1]];
  const [first = "", second = ""] = usual.map((id, seat) => picked[seat] ?? id);
  const [swapped, setSwapped] = useState(false);
  const house = useForm({}, (draft) => api.form(game.id, "house", draft));
  const [problem, setProblem] = useState("");
  const [starting, setStarting] = useState(false);

  const start = async () => {
    setStarting(true);
    try {
      const { id } = await companions.start({
        game: game.id,
        scenario: game.scenarios.includes(scenario) ? scenario.id : (scenario.terms ?? {}),
        army: first,
        opponent: second || null,
        seat: scenario.roles && swapped ? 1 : 0,
        house_rules: await house.settled(),
      });
      go("match", id);
    } catch (error) {
      setProblem(messageOf(error));
      setStarting(false);
    }
  };
  const side = (seat: number, title: string, value: string, picks: FormPick[]) => {
    const army = find(value);
    return (
      <section class="box">
        <h2>
          <SeatMark seat={scenario.roles && swapped ? 1 - seat : seat} /> {title}
        </h2>
        <select
          aria-label={title}
          value={value}
          onChange={({ currentTarget }) => setPicked([first, second].with(seat, currentTarget.value))}
        >
          <PickOptions picks={picks} />
        </select>
        {army && <ArmySummary army={army} seat={scenario.roles && swapped ? 1 - seat : seat} />}
      </section>
    );
  };
  return (
    <>
      <section class="box">
        <h2>Scenario</h2>
        <select
          aria-label="Scenario"
          value={scenario.id}
          onChange={({ currentTarget }) =>
            setScenario(scenarios.find(({ id }) => id === currentTarget.value) ?? scenario)
          }
        >
          <PickOptions picks={scenarios.map(({ id, name }) => ({ value: id, label: name }))} />
        </select>
        <p>{scenario.summary}</p>
        <div class="choices">
          {scenario.roles?.map((role, seat) => (
            <button
              type="button"
              key={role}
              aria-pressed={swapped === !!seat}
              onClick={() => setSwapped(!!seat)}
            >
              I play: {role}
            </button>
          ))}
        </div>
      </section>
      <div class="two-up">
        {side(0, "Your army", first, armyPicks(armies))}
        {side(1, "Your opponent's", second, [{ value: NO_LIST, label: "No list" }, ...armyPicks(armies)])}
      </div>
      <details class="box">
        <summary>Optional rules and house rules</summary>
        {house.form && <Fields fields={house.form.fields} edit={house.edit} />}
      </details>
      <Installing />
      <div class="start-bar">
        {problem && (
          <p class="clash" role="alert">
            {problem}
          </p>
        )}
        <button type="button" class="primary large" disabled={starting} onClick={start}>
          {starting ? "Setting the table…" : "Start"}
        </button>
      </div>
    </>
  );
}
