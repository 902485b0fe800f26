import { api } from "../api/client";
import type { Scenario, Scene } from "../api/types";
import { PickOptions } from "../forms/Picks";
import { briefing, indexed } from "../match/scene";
import { useGame } from "../ui/context";
import { FileButton } from "../ui/FileButton";
import { Icon } from "../ui/Icon";
import { Chips } from "../ui/rules";
import { courseOf } from "./Course";
import { lastChoices, remember } from "./choices";
import { MapPreview } from "./MapPreview";

const MOST_AS_TILES = 6;
const MOST_OF_ONES_OWN = 20;

interface Props {
  scenarios: Scenario[];
  chosen: Scenario;
  choose: (scenario: Scenario) => void;
  preview: Scene | null;
}

export function ScenarioChoice(props: Props) {
  return props.scenarios.length > MOST_AS_TILES ? <Listed {...props} /> : <Tiled {...props} />;
}

function Listed({ scenarios, chosen, choose, preview }: Props) {
  const { game } = useGame();
  const course = courseOf(game).filter(({ lesson }) => !lesson);
  const isBuiltIn = ({ id }: Scenario) => game.scenarios.some((each) => each.id === id);
  const under = (heading: string, some: Scenario[]) =>
    some.map(({ id, name }) => ({ value: id, label: name, heading }));
  const picks = [
    ...under(
      "Your scenarios",
      scenarios.filter((each) => !isBuiltIn(each)),
    ),
    ...under("To learn by, in this order", course),
    ...under(
      "Scenarios",
      scenarios.filter((each) => isBuiltIn(each) && !course.some(({ id }) => id === each.id)),
    ),
  ];
  return (
    <section class="scenario box">
      <div class="scenario-choice">
        <h2>
          <label for="scenario">Scenario</label>
        </h2>
        <select
          id="scenario"
          value={chosen.id}
          onChange={({ currentTarget }) =>
            choose(scenarios.find(({ id }) => id === currentTarget.value) ?? chosen)
          }
        >
          <PickOptions picks={picks} />
        </select>
      </div>
      <MapPreview scene={preview} />
      <p>{chosen.summary}</p>
      <Chips labels={briefing(indexed(preview?.items ?? []))} />
      {Object.keys(chosen.terms ?? {}).length > 0 && (
        <Files download={isBuiltIn(chosen) ? chosen.id : undefined} choose={choose} />
      )}
    </section>
  );
}

function Files({ download, choose }: { download?: string; choose: Props["choose"] }) {
  const { game } = useGame();
  const bring = async (file: File) => {
    const scenario = await api.readScenario(game.id, file);
    const others = (lastChoices.value[game.id]?.scenarios ?? []).filter(({ id }) => id !== scenario.id);
    remember(game.id, { scenarios: [scenario, ...others].slice(0, MOST_OF_ONES_OWN) });
    choose(scenario);
  };
  return (
    <div class="row files">
      <FileButton label="Open a scenario file" onFile={bring} />
      {download && (
        <a class="button quiet" href={api.scenarioFile(game.id, download)} download>
          <Icon name="download" />
          Download
        </a>
      )}
    </div>
  );
}

function Tiled({ scenarios, chosen, choose }: Props) {
  return (
    <fieldset class="tiles broad">
      <legend>Table</legend>
      {scenarios.map((each) => (
        <label key={each.id} class="tile">
          <input type="radio" name="scenario" checked={each.id === chosen.id} onChange={() => choose(each)} />
          <b>{each.name}</b>
          <small>{each.summary}</small>
        </label>
      ))}
    </fieldset>
  );
}
