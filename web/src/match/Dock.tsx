import { useLayoutEffect, useRef } from "preact/hooks";
import type { Decision } from "../api/types";
import { CardView } from "../ui/CardView";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { Chips, RuleButton } from "../ui/rules";
import { Building, occupants } from "./Building";
import { useMatch } from "./context";
import { DiceEntry } from "./DiceEntry";
import { Held } from "./Held";
import { concerns, Exits, Options } from "./Options";
import { Reminders } from "./Reminders";
import { Replay } from "./Replay";
import { SpeedControl } from "./SpeedControl";
import { cardOf, nameOf } from "./scene";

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
        </small>
        <h2>{decision.prompt}</h2>
        <RuleButton id={decision.rule} />
        <button type="button" class="suggest" onClick={() => aim.suggest()}>
          <Icon name="idea" />
          Suggest
        </button>
      </header>
      <Held />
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

function Waiting() {
  const { live, playback, sides } = useMatch();
  const { bot_due: due, asked, in_secret: inSecret, seats } = live.update.value;
  const { yours } = live.table;
  const friend =
    playback.atEnd.value && due === null && asked !== null && !yours.includes(asked) ? asked : null;
  const paused = live.paused.value;
  const hasManualRules = live.table.own_rules.some(({ status }) => status === "manual");
  const seat = playback.events.value.at(-1)?.seat ?? due;
  if (friend !== null)
    return (
      <>
        <header class={`prompt awaiting seat-${friend}`} aria-live="polite">
          <h2 class="grow">
            {inSecret ? `${sides[friend]} is choosing in secret…` : `Waiting for ${sides[friend]}…`}
          </h2>
        </header>
        <p class="muted">
          {live.company.present.value.includes(friend)
            ? "They have the game open."
            : "They are away. The game is saved, and the home page shows each player when it is their turn."}
          {seats[friend]?.own_dice && " They roll real dice, and type them in."}
        </p>
      </>
    );
  return (
    <>
      <header class={`prompt seat-${seat}`}>
        <h2 class="grow">
          {paused ? "Paused" : seat != null && seats[seat]?.bot ? `${sides[seat]} is playing…` : "…"}
        </h2>
        {playback.playing.value && seats.some((each) => !each.bot) && (
          <button type="button" class="quiet" onClick={() => playback.seek(Number.POSITIVE_INFINITY)}>
            Skip
            <Icon name="next" />
          </button>
        )}
        {yours.length > 0 && (paused || hasManualRules || seats.every((each) => each.bot)) && (
          <IconButton
            icon={paused ? "play" : "pause"}
            label={paused ? "Play on" : "Pause"}
            onClick={() => (live.paused.value = !paused)}
          />
        )}
      </header>
      <SpeedControl />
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
