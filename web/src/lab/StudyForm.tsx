import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Army, Scenario } from "../api/types";
import { Fields } from "../forms/Fields";
import { useForm } from "../forms/useForm";
import { lastChoices } from "../pages/choices";
import { armyPicks, isOfSize, matched } from "../pages/sizes";
import { go } from "../route";
import { useGame } from "../ui/context";
import { Loaded } from "../ui/Loaded";
import { messageOf } from "../ui/toasts";
import { type Change, type Kind, lab } from "./api";
import { ChangeChoice } from "./ChangeChoice";
import { Amount, One, Some } from "./Choices";
import { KINDS } from "./words";

const MOST_GAMES = 10_000;
const MOST_SEED = 10 ** 9;
const USUAL_BOT = "quick";

export function StudyForm({ armies }: { armies: Army[] }) {
  const { game } = useGame();
  const ownScenarios = lastChoices.value[game.id]?.scenarios ?? [];
  const scenarios = [...game.scenarios.filter(({ lesson }) => !lesson), ...ownScenarios];
  const find = (id?: string) => (armies.find((army) => army.id === id) ?? armies[0]) as Army;
  const [kind, setKind] = useState<Kind>("matchup");
  const [scenario, setScenario] = useState(scenarios[0] as Scenario);
  // Until they are picked, these follow from the choices above them.
  const [picked, pick] = useState<{ own?: string; foe?: string; field?: string[]; games?: number }>({});
  const own = find(picked.own ?? scenario.armies[0]);
  const foe = picked.foe ?? matched(find(scenario.armies[1]), own, armies).id;
  const isOpen = kind === "round-robin" || kind === "fair-costs";
  const peers = armies.filter((army) => army.built_in && isOfSize(army, own) && (isOpen || army !== own));
  const field = picked.field ?? peers.map(({ id }) => id);
  const games = picked.games ?? KINDS[kind].games;
  const [sides, setSides] = useState<[string, string]>([USUAL_BOT, USUAL_BOT]);
  const [entrants, setEntrants] = useState([USUAL_BOT]);
  const [seed, setSeed] = useState(0);
  const [change, setChange] = useState<Change>({});
  const settledChange = useRef<() => Promise<Change>>(null);
  const [hasHouseRules, setHasHouseRules] = useState(false);
  const house = useForm({}, (draft, edited) => {
    if (edited) setHasHouseRules(true);
    return api.form(game.id, "house", draft);
  });
  const [problem, setProblem] = useState("");
  const [starting, setStarting] = useState(false);

  const start = async (event: Event) => {
    event.preventDefault();
    setStarting(true);
    try {
      const draft = await house.settled();
      const { standing } = await lab.start(game.id, {
        kind,
        armies: isOpen ? field : [own.id, ...(kind === "matchup" ? [foe] : field)],
        bots: kind === "round-robin" ? entrants : isOpen ? [sides[0]] : sides,
        scenario: ownScenarios.includes(scenario) ? (scenario.terms ?? {}) : scenario.id,
        games,
        seed,
        house_rules: hasHouseRules ? draft : null,
        change: kind === "what-if" ? ((await settledChange.current?.()) ?? change) : null,
      });
      go("lab", game.id, standing.id);
    } catch (error) {
      setProblem(messageOf(error));
      setStarting(false);
    }
  };
  const chooseKind = (next: Kind) => {
    setKind(next);
    pick({ own: picked.own, foe: picked.foe });
    setChange({});
    setProblem("");
  };
  const chooseOwn = (id: string) => {
    pick({ ...picked, own: id });
    setChange({});
  };
  const picks = armyPicks(armies);
  const bots = game.lab_bots.map((name) => ({ value: name, label: name }));
  const firstBot = (
    <One label="Played by" value={sides[0]} picks={bots} onChange={(bot) => setSides([bot, sides[1]])} />
  );
  const secondBot = (
    <One
      label={kind === "matchup" ? "Opponent played by" : "Opponents played by"}
      value={sides[1]}
      picks={bots}
      onChange={(bot) => setSides([sides[0], bot])}
    />
  );

  return (
    <form class="lab-form" onSubmit={start}>
      <fieldset class="tiles">
        <legend>Have the bots find out</legend>
        {Object.entries(KINDS).map(([id, { name, asks }]) => (
          <label key={id} class="tile">
            <input type="radio" name="kind" checked={id === kind} onChange={() => chooseKind(id as Kind)} />
            <b>{name}</b>
            <small>{asks}</small>
          </label>
        ))}
      </fieldset>
      <section class="box" aria-label="Armies and bots">
        {!isOpen && (
          <div class="lab-fields">
            <One label="Army" value={own.id} picks={picks} onChange={chooseOwn} />
            {firstBot}
          </div>
        )}
        {kind === "matchup" ? (
          <div class="lab-fields">
            <One label="Opponent" value={foe} picks={picks} onChange={(foe) => pick({ ...picked, foe })} />
            {secondBot}
          </div>
        ) : (
          <>
            <Some
              label={KINDS[kind].armies}
              values={field}
              picks={picks}
              onChange={(field) => pick({ ...picked, field })}
            />
            {kind === "round-robin" ? (
              <>
                <Some label="Bots" values={entrants} picks={bots} onChange={setEntrants} />
                <p class="muted">
                  With one bot the armies are ranked. With several the bots are, in mirror matches.
                </p>
              </>
            ) : (
              <div class="lab-fields">{isOpen ? firstBot : secondBot}</div>
            )}
          </>
        )}
      </section>
      {kind === "what-if" && house.form && (
        <Loaded key={own.id} load={() => lab.stock(game.id, own.id)}>
          {(stock) => (
            <ChangeChoice
              stock={stock}
              armies={picks}
              house={house.form?.draft ?? {}}
              change={change}
              onChange={setChange}
              settled={settledChange}
            />
          )}
        </Loaded>
      )}
      <section class="box" aria-label="Games">
        <div class="lab-fields">
          <One
            label="Scenario"
            value={scenario.id}
            picks={scenarios.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={(chosen) => setScenario(scenarios.find(({ id }) => id === chosen) ?? scenario)}
          />
          <Amount
            label={kind === "what-if" ? "Games, at most" : "Games"}
            value={games}
            min={1}
            max={MOST_GAMES}
            onChange={(games) => pick({ ...picked, games })}
          />
          <Amount label="Seed" value={seed} min={0} max={MOST_SEED} onChange={setSeed} />
        </div>
      </section>
      <details class="box">
        <summary>House rules for every game</summary>
        {house.form && <Fields fields={house.form.fields} edit={house.edit} />}
      </details>
      <div class="start-bar">
        {problem && (
          <p class="clash" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="primary large" disabled={starting}>
          Run the study
        </button>
      </div>
    </form>
  );
}
