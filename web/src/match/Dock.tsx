import { useLayoutEffect, useRef } from "preact/hooks";
import { Choices } from "../analysis/Choices";
import type { Decision } from "../api/types";
import { CardView } from "../ui/CardView";
import { Icon, SeatMark } from "../ui/Icon";
import { Chips, RuleButton } from "../ui/rules";
import { Building, occupants } from "./Building";
import { useMatch } from "./context";
import { DiceEntry } from "./DiceEntry";
import { Held } from "./Held";
import { concerns, Exits, Options } from "./Options";
import { Reminders } from "./Reminders";
import { Replay } from "./Replay";
import { cardOf, nameOf } from "./scene";
import { Waiting } from "./Waiting";

/** The panel where the player answers. */
export function Dock() {
  const { live, aim, playback } = useMatch();
  const { serial, outcome } = live.update.value;
  const decision = live.decision.value;
  const panel = useRef<HTMLElement>(null);
  const ended = useRef(false);
  ended.current = !!outcome && (ended.current || playback.atEnd.value);
  const inspected = aim.inspected.value;
  useLayoutEffect(() => {
    panel.current?.scrollTo(0, 0);
    // A tap on a bystander asks for its card, which may be below a long list of options.
    if (inspected && !aim.held.peek() && !(decision && concerns(decision, inspected)))
      panel.current?.querySelector(".card")?.scrollIntoView({ block: "nearest" });
  }, [decision, inspected]);
  return (
    <section
      ref={panel}
      class="dock panel"
      aria-label="Decision"
      aria-busy={!!decision && live.sending.value > 0}
      data-serial={decision ? serial : undefined}
    >
      <Advice />
      {decision ? <Asked key={serial} decision={decision} /> : ended.current ? <Replay /> : <Waiting />}
      {!outcome && <Reminders />}
      <Inspected />
      {decision && <Exits decision={decision} />}
    </section>
  );
}

function Advice() {
  const advice = useMatch().playback.notices.value.filter(({ kind }) => kind === "advice");
  return (
    <>
      {advice.map(({ id, label }) => (
        <aside key={id} class="advice" aria-label="Advice" aria-live="polite">
          <Icon name={label.icon ?? "idea"} />
          <p class="grow">{label.text}</p>
          {label.rule && <RuleButton id={label.rule} />}
        </aside>
      ))}
    </>
  );
}

function Asked({ decision }: { decision: Decision }) {
  const { live, aim, sides } = useMatch();
  const roll = decision.options.find((option) => option.kind === "roll");
  return (
    <>
      <header class={`prompt asked seat-${decision.seat}`} aria-live="polite">
        <small>
          <SeatMark seat={decision.seat} /> {sides[decision.seat]}
          {live.update.value.in_secret && ", in secret"}
        </small>
        <h2>{decision.prompt}</h2>
        <RuleButton id={decision.rule} />
        <button type="button" class="suggest" onClick={() => aim.suggest()}>
          <Icon name="idea" />
          Suggest
        </button>
      </header>
      <Held />
      <Choices />
      {decision.setup && (
        <div class="delegate">
          {decision.stage && (
            <button type="button" onClick={() => live.send("finish-setup", { stage_only: true })}>
              Set up {decision.stage} for me
            </button>
          )}
          <button type="button" onClick={() => live.send("finish-setup", {})}>
            Set up the rest for me
          </button>
        </div>
      )}
      {roll && <DiceEntry option={roll} />}
      <Options decision={decision} />
    </>
  );
}

/** The card of whatever the player is looking at, or else of the model that is acting. */
function Inspected() {
  const { live, aim, playback } = useMatch();
  const items = playback.items.value;
  const id = aim.hovered.value ?? aim.inspected.value ?? live.decision.value?.piece ?? aim.tool.value?.piece;
  const [card, item] = [cardOf(items, id), items.get(id ?? "")];
  const lodging = playback.features.value.find((feature) => id && occupants(feature).includes(id));
  if (card)
    return (
      <>
        <CardView card={card} />
        {lodging && <Building feature={lodging} />}
      </>
    );
  if (item?.type === "feature") return <Building feature={item} traits />;
  if (item?.type !== "marker") return null;
  return (
    <article class="card">
      <h3>{nameOf(item)}</h3>
      <Chips labels={[item.label]} />
    </article>
  );
}
