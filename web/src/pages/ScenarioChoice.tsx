import type { Scenario } from "../api/types";
import { PickOptions } from "../forms/Picks";

const MOST_AS_TILES = 6;

interface Props {
  scenarios: Scenario[];
  chosen: Scenario;
  choose: (scenario: Scenario) => void;
}

export function ScenarioChoice({ scenarios, chosen, choose }: Props) {
  if (scenarios.length > MOST_AS_TILES)
    return (
      <section class="scenario-choice">
        <h2>
          <label for="scenario">Scenario</label>
        </h2>
        <select
          id="scenario"
          value={chosen.id}
          onChange={(event) => choose(scenarios[event.currentTarget.selectedIndex] ?? chosen)}
        >
          <PickOptions picks={scenarios.map(({ id, name }) => ({ value: id, label: name }))} />
        </select>
        <p class="muted">{chosen.summary}</p>
      </section>
    );
  return (
    <fieldset class="tiles">
      <legend>Table</legend>
      {scenarios.map((each) => (
        <label key={each.id} class="tile">
          <input type="radio" name="scenario" checked={each === chosen} onChange={() => choose(each)} />
          <b>{each.name}</b>
          <small>{each.summary}</small>
        </label>
      ))}
    </fieldset>
  );
}
