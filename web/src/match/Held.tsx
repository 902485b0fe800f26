import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { useMatch } from "./context";
import { nameOf } from "./scene";

/** A proposal that waits to be confirmed, or else a way to turn on the spot. */
export function Held() {
  const { aim, playback } = useMatch();
  const proposal = aim.held.value ? aim.proposal.value : null;
  if (!proposal) return <Hint />;
  const option = aim.proposed.value;
  const target = nameOf(playback.items.value.get(option?.target ?? ""));
  const shares = proposal.answer.shares?.map(
    ([id, share]) => `${option?.bins?.find((bin) => bin.id === id)?.label}: ${share}`,
  );
  // A formation has no button in the list to give its terms.
  const notes = option?.squad ? [option.detail, proposal.reason] : [proposal.reason || option?.detail];
  return (
    <div class="held">
      <b class="grow">
        {target && !option?.label.includes(target) ? `${option?.label}: ${target}` : option?.label}
      </b>
      {option?.turns && <Turners />}
      <IconButton icon="close" label="Cancel" onClick={() => aim.cancel()} />
      <ConfirmButton refused={!!proposal.refusal} />
      <p>
        {shares && <small>{shares.join(", ")}</small>}
        {proposal.refusal ? (
          <small class="bad">{proposal.refusal.text}</small>
        ) : (
          <small>{notes.join(" ")}</small>
        )}
        {option?.warning && <small class="bad">{option.warning}</small>}
        {option?.squad && (
          <small>
            {(proposal.answer.models?.length ?? 0) > 1
              ? "Pick another place, or drag a model."
              : "Pick another place, or drag it."}
          </small>
        )}
      </p>
    </div>
  );
}

/** A tool's own button says how to use it. */
function Hint() {
  const { aim } = useMatch();
  if (aim.tool.value || !aim.turnable.value) return null;
  return (
    <p class="hint row">
      <span class="grow">Turn it, or pick an action.</span>
      <Turners />
    </p>
  );
}

export function Turners() {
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
