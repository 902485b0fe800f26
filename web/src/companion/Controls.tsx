import { useId } from "preact/hooks";
import { SelectInput } from "../forms/Picks";
import { useGame } from "../ui/context";
import { Icon } from "../ui/Icon";
import { RuleButton } from "../ui/rules";
import type { Control, Dial, OneOf, Press, Tick } from "./api";
import { useSession } from "./session";

// A longer label than this takes a whole row, and a choice of more picks than this is a menu.
const SHORT_LABEL = 16;
const MOST_AS_BUTTONS = 3;

/** `explained` gives short ticks and buttons their rule buttons too. */
export function ControlView({ control, explained }: { control: Control; explained: boolean }) {
  if (control.type === "dial") return <DialView dial={control} />;
  if (control.type === "oneof") return <OneOfView choice={control} />;
  const { text, rule } = control.label;
  const isLong = text.length > SHORT_LABEL;
  return (
    <div class={`tappable ${isLong ? "long" : ""}`}>
      {control.type === "tick" ? <TickView tick={control} /> : <PressView press={control} />}
      {rule && (explained || isLong) && <RuleButton id={rule} />}
    </div>
  );
}

function DialView({ dial }: { dial: Dial }) {
  const { session } = useSession();
  const { openRule } = useGame();
  const { key, label, low, high, leap = 0 } = dial;
  const value = session.values.value.get(key) ?? dial.value;
  const isWaiting = value !== dial.value;
  const step = (amount: number, text: string) => (
    <button
      type="button"
      class="step"
      aria-label={`${label.text} ${text}`}
      disabled={!session.canTap(dial) || (amount < 0 ? value <= low : value >= high)}
      onClick={() => session.tap(key, amount)}
    >
      {Math.abs(amount) > 1 ? text : <Icon name={amount < 0 ? "minus" : "plus"} />}
    </button>
  );
  return (
    <div class="dial">
      <button
        type="button"
        class={`dial-name ${label.text.length > 2 * SHORT_LABEL ? "wordy" : ""}`}
        onClick={() => label.rule && openRule(label.rule)}
      >
        <span>{label.text}</span>
        {dial.note && <small class={isWaiting ? "dated" : ""}>{dial.note}</small>}
      </button>
      {leap > 1 && step(-leap, `−${leap}`)}
      {step(-1, "−1")}
      <output aria-label={label.text} class={isWaiting ? "warn" : ""}>
        {value}
      </output>
      {step(1, "+1")}
    </div>
  );
}

function TickView({ tick }: { tick: Tick }) {
  const { session } = useSession();
  const isOn = !!session.values.value.get(tick.key);
  return (
    <button
      type="button"
      class="tick"
      aria-pressed={isOn}
      disabled={!session.canTap(tick)}
      onClick={() => session.tap(tick.key, isOn ? 0 : 1)}
    >
      <Icon name="check" />
      {tick.label.text}
    </button>
  );
}

export function PressView({ press }: { press: Press }) {
  const { session } = useSession();
  return (
    <button
      type="button"
      class={press.primary ? "primary" : ""}
      disabled={!session.canTap(press)}
      onClick={() => session.tap(press.key)}
    >
      {press.label.icon && <Icon name={press.label.icon} />}
      {press.label.text}
    </button>
  );
}

function OneOfView({ choice }: { choice: OneOf }) {
  const { session } = useSession();
  const id = useId();
  const { key, label, value, picks } = choice;
  const set = (picked: string) => picked && picked !== value && session.tap(`${key}=${picked}`);
  const chosen = picks.find((pick) => pick.value === value);
  const rule = chosen?.rule ?? label.rule;
  const offered = chosen ? picks : [{ value: "", label: "Choose…" }, ...picks];
  return (
    <fieldset class="one-of" aria-label={label.text} disabled={!session.canTap(choice)}>
      <div class="row">
        <label for={id}>{label.text}</label>
        {rule && <RuleButton id={rule} />}
      </div>
      {picks.length > MOST_AS_BUTTONS ? (
        <SelectInput
          id={id}
          field={{ type: "select", key, label: label.text, value: chosen?.value ?? "", picks: offered }}
          set={set}
        />
      ) : (
        <div class="choices">
          {picks.map((pick) => (
            <button
              type="button"
              key={pick.value}
              aria-pressed={pick === chosen}
              onClick={() => set(pick.value)}
            >
              {pick.label}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
