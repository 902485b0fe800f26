import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { useMatch } from "./context";
import { nameOf } from "./scene";

/** A proposal that waits to be confirmed, or else how to make one. */
export function Held() {
  const { aim, playback } = useMatch();
  const proposal = aim.held.value ? aim.proposal.value : null;
  if (!proposal) return <Hint />;
  const option = aim.proposed.value;
  const target = nameOf(playback.items.value.get(option?.target ?? ""));
  const shares = proposal.answer.shares?.map(
    ([id, share]) => `${option?.bins?.find((bin) => bin.id === id)?.label}: ${share}`,
  );
  return (
    <div class={`held ${option?.turns ? "turns" : ""}`}>
      <p class="grow">
        <b>{target && !option?.label.includes(target) ? `${option?.label}: ${target}` : option?.label}</b>
        {shares && <small>{shares.join(", ")}</small>}
        {proposal.refusal ? (
          <small class="bad">{proposal.refusal.text}</small>
        ) : (
          <small>{proposal.reason || option?.detail}</small>
        )}
        {option?.warning && <small class="bad">{option.warning}</small>}
        {(proposal.answer.models?.length ?? 0) > 1 && (
          <small>Pick another place, or drag a model to adjust it.</small>
        )}
      </p>
      {option?.turns && <Turners />}
      <IconButton icon="close" label="Cancel" onClick={() => aim.cancel()} />
      <ConfirmButton refused={!!proposal.refusal} />
    </div>
  );
}

function Hint() {
  const { aim } = useMatch();
  const tool = aim.tool.value ?? aim.turnable.value;
  if (!tool) return null;
  const moving = aim.tool.value ? "Drag it to move it, or pick an action." : "Turn it, or pick an action.";
  const hint = tool.kind === "move" ? moving : `${tool.label}: pick a place on the table.`;
  return (
    <p class="hint row">
      <span class="grow">{hint}</span>
      {tool.turns && <Turners />}
    </p>
  );
}

function Turners() {
  const { aim } = useMatch();
  return (
    <>
      <IconButton icon="turn-back" label="Turn left (Shift+R)" onClick={() => aim.turn(-1)} />
      <IconButton icon="turn" label="Turn right (R)" onClick={() => aim.turn(1)} />
    </>
  );
}

function ConfirmButton({ refused }: { refused: boolean }) {
  const { aim } = useMatch();
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    button.current?.focus({ preventScroll: true });
    button.current?.scrollIntoView({ block: "nearest" });
  }, [refused]);
  return (
    <button ref={button} type="button" class="primary" disabled={refused} onClick={() => aim.confirm()}>
      Confirm
    </button>
  );
}
