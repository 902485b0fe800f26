import type { RefObject } from "preact";
import { useImperativeHandle, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Draft, FormPick } from "../api/types";
import { Fields } from "../forms/Fields";
import { useForm } from "../forms/useForm";
import { useGame } from "../ui/context";
import type { Change, Stock } from "./api";
import { Amount, One, Some } from "./Choices";
import { whole } from "./words";

const WAYS = ["Units", "Whole list", "A cost", "House rules"] as const;
const MOST_POINTS = 10_000;

interface Props {
  stock: Stock;
  armies: FormPick[];
  house: Draft;
  change: Change;
  onChange: (change: Change) => void;
  /** While house rules are being edited: their change, once the server has seen the last edit. */
  settled: RefObject<() => Promise<Change>>;
}

export function ChangeChoice(props: Props) {
  const { stock, armies, house, change, onChange, settled } = props;
  const [way, setWay] = useState<(typeof WAYS)[number]>("Units");
  const choose = (next: typeof way) => {
    setWay(next);
    const profile = stock.bought[0]?.profile ?? "";
    onChange(next === "A cost" ? { costs: { [profile]: costOf(stock, profile) } } : {});
  };
  return (
    <section class="box">
      <h2>The change</h2>
      <div class="segments">
        {WAYS.map((name) => (
          <button type="button" key={name} aria-pressed={name === way} onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </div>
      {way === "Units" && <Swap {...props} />}
      {way === "Whole list" && (
        <One
          label="Play this list instead"
          value={change.army ?? ""}
          picks={[{ value: "", label: "Choose…" }, ...armies]}
          onChange={(army) => onChange({ army: army || null })}
        />
      )}
      {way === "A cost" && <Cost {...props} />}
      {way === "House rules" && <OtherRules house={house} settled={settled} />}
    </section>
  );
}

function Swap({ stock: { budget, bought, market }, change, onChange }: Props) {
  const { remove = [], add = [] } = change;
  const picks = (units: Stock["market"]) =>
    [...new Map(units.map((unit) => [unit.label, unit])).values()].map(({ label, points }) => ({
      value: label,
      label: `${label} (${points})`,
    }));
  const total = (units: Stock["market"], labels: string[]) =>
    labels.reduce((sum, label) => sum + (units.find((unit) => unit.label === label)?.points ?? 0), 0);
  const spent = bought.reduce((sum, { points }) => sum + points, 0);
  const left = budget - spent + total(bought, remove) - total(market, add);
  return (
    <>
      <Some
        label="Give up"
        repeats
        values={remove}
        picks={picks(bought)}
        onChange={(remove) => onChange({ remove, add })}
      />
      <Some
        label="Take"
        repeats
        values={add}
        picks={picks(market)}
        onChange={(add) => onChange({ remove, add })}
      />
      <p class={left < 0 ? "bad" : "muted"}>
        Points {left < 0 ? "over the limit" : "to spare"}: {whole(Math.abs(left))}
      </p>
    </>
  );
}

const costOf = ({ market }: Stock, profile: string) =>
  market.find((unit) => unit.profile === profile)?.points ?? 1;

function Cost({ stock, change, onChange }: Props) {
  const [profile, points] = Object.entries(change.costs ?? {})[0] ?? ["", 1];
  const profiles = [...new Set(stock.market.map((unit) => unit.profile))];
  const set = (name: string, cost: number) => onChange({ costs: { [name]: cost } });
  return (
    <>
      <div class="lab-fields">
        <One
          label="Profile"
          value={profile}
          picks={profiles.map((name) => ({ value: name, label: `${name} (${costOf(stock, name)})` }))}
          onChange={(name) => set(name, costOf(stock, name))}
        />
        <Amount
          label="New cost"
          value={points}
          min={1}
          max={MOST_POINTS}
          onChange={(cost) => set(profile, cost)}
        />
      </div>
      <p class="muted">Every list sheds what it can no longer afford, or spends what it has saved.</p>
    </>
  );
}

function OtherRules({ house, settled }: Pick<Props, "house" | "settled">) {
  const { game } = useGame();
  // A later edit to the rules for every game is no part of the change.
  const [before] = useState(house);
  const rules = useForm(before, (draft) => api.form(game.id, "house", draft));
  useImperativeHandle(settled, () => async () => {
    const differs = ([key, value]: [string, unknown]) =>
      JSON.stringify(value) !== JSON.stringify(before[key]);
    return { house_rules: Object.fromEntries(Object.entries(await rules.settled()).filter(differs)) };
  });
  return rules.form && <Fields fields={rules.form.fields} edit={rules.edit} />;
}
