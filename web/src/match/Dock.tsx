import { useLayoutEffect, useRef } from "preact/hooks";
import type { Decision } from "../api/types";
import { CardView } from "../ui/CardView";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { Chips, RuleButton } from "../ui/rules";
import { useMatch } from "./context";
import { DiceEntry } from "./DiceEntry";
import { Exits, Options } from "./Options";
import { Replay } from "./Replay";
import { SpeedControl } from "./SpeedControl";
import { cardOf, nameOf } from "./scene";

/** The panel where the player answers. */
export function Dock() {
  const { live, playback } = useMatch();
  const { serial, outcome } = live.update.value;
  const decision = live.decision.value;
  const panel = useRef<HTMLElement>(null);
  const ended = useRef(false);
  ended.current = !!outcome && (ended.current || playback.atEnd.value);
  useLayoutEffect(() => panel.current?.scrollTo(0, 0), [decision]);
  return (
    <section ref={panel} class="dock panel" aria-label="Decision" data-serial={decision ? serial : undefined}>
      {decision ? <Asked key={serial} decision={decision} /> : ended.current ? <Replay /> : <Waiting />}
      <Inspected />
      {decision && <Exits decision={decision} />}
    </section>
  );
}

function Asked({ decision }: { decision: Decision }) {
  const { live, aim, sides } = useMatch();
  const roll = decision.options.find((option) => option.kind === "roll");
  return (
    <>
      <header class={`prompt seat-${decision.seat}`}>
        <div class="grow" role="status">
          <small>
            <SeatMark seat={decision.seat} /> {sides[decision.seat]}
          </small>
          <h2>{decision.prompt}</h2>
        </div>
        <RuleButton id={decision.rule} />
        <button type="button" class="suggest" onClick={() => aim.suggest()}>
          <Icon name="idea" />
          Suggest
        </button>
      </header>
      <Held />
      {decision.setup && (
        <button type="button" class="primary" onClick={() => live.send("finish-setup", {})}>
          Set up the rest for me
        </button>
      )}
      {roll && <DiceEntry option={roll} />}
      <Options decision={decision} />
    </>
  );
}

/** A proposal that waits to be confirmed, or else how to make one. */
function Held() {
  const { aim, playback } = useMatch();
  const proposal = aim.held.value ? aim.proposal.value : null;
  const tool = aim.tool.value;
  const turner = tool?.turns && <IconButton icon="turn" label="Turn it (R)" onClick={() => aim.turn(1)} />;
  if (!proposal) {
    if (!tool) return null;
    return (
      <p class="hint row">
        <span class="grow">
          {tool.kind === "move"
            ? "Drag the model to move it, or pick an action."
            : `${tool.label}: pick a place on the table.`}
        </span>
        {turner}
      </p>
    );
  }
  const option = aim.proposed.value;
  const target = nameOf(playback.items.value.get(option?.target ?? ""));
  return (
    <div class="held">
      <p class="grow">
        <b>{target ? `${option?.label}: ${target}` : option?.label}</b>
        <small>{proposal.refusal?.text ?? (proposal.reason || option?.detail)}</small>
        {option?.warning && <small class="bad">{option.warning}</small>}
      </p>
      {turner}
      <IconButton icon="close" label="Cancel" onClick={() => aim.cancel()} />
      <ConfirmButton refused={!!proposal.refusal} />
    </div>
  );
}

function ConfirmButton({ refused }: { refused: boolean }) {
  const { aim } = useMatch();
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus({ preventScroll: true }), [refused]);
  return (
    <button ref={button} type="button" class="primary" disabled={refused} onClick={() => aim.confirm()}>
      Confirm
    </button>
  );
}

function Waiting() {
  const { live, playback, sides } = useMatch();
  const { bot_due: due, seats } = live.update.value;
  const paused = live.paused.value;
  const seat = playback.events.value.at(-1)?.seat ?? due;
  return (
    <>
      <header class={`prompt seat-${seat}`}>
        <h2 class="grow">
          {paused ? "Paused" : seat != null && seats[seat]?.bot ? `${sides[seat]} is playing…` : "…"}
        </h2>
        {(paused || seats.every((each) => each.bot)) && (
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
  if (card) return <CardView card={card} />;
  if (item?.type !== "feature" && item?.type !== "marker") return null;
  return (
    <article class="card">
      <h3>{nameOf(item)}</h3>
      <Chips labels={item.type === "feature" ? (item.traits ?? []) : [item.label]} />
    </article>
  );
}
