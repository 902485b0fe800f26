import { useEffect, useState } from "preact/hooks";
import type { Decision, DecisionOption } from "../api/types";
import { Icon, IconButton } from "../ui/Icon";
import { percent } from "../ui/numbers";
import { Chips, RuleButton, WorkingOut } from "../ui/rules";
import { isPick, isPointed } from "./aim";
import { useMatch } from "./context";
import { Turners } from "./Held";
import { exits, listed } from "./listing";
import { Shares } from "./Shares";
import { nameOf } from "./scene";

/** Whether a decision has anything to say about a piece or a feature. */
export const concerns = (decision: Decision, id: string) =>
  [...decision.options, ...(decision.barred ?? [])].some(({ target }) => target === id) ||
  decision.options.some((option) => isPick(option, decision) && option.piece === id);

export function Options({ decision }: { decision: Decision }) {
  const { aim } = useMatch();
  const inspected = aim.inspected.value;
  return inspected && concerns(decision, inspected) ? (
    <Against decision={decision} target={inspected} />
  ) : (
    <All decision={decision} />
  );
}

const MOST_AT_FULL_SIZE = 6;

/** Stays in sight, however long the list above it. */
export function Exits({ decision }: { decision: Decision }) {
  const options = exits(decision);
  return options.length ? (
    <footer class="pinned">
      <Buttons options={options} />
    </footer>
  ) : null;
}

/** Moves first, then a row of tiles for each target, likeliest first, then the rest. */
function All({ decision }: { decision: Decision }) {
  const { aim, playback } = useMatch();
  const [everything, showEverything] = useState(false);
  const { options, repeat } = listed(decision, aim.held.value ? aim.proposed.value : undefined);
  const usual =
    everything || options.every(({ minor }) => minor) ? options : options.filter(({ minor }) => !minor);
  const shown = usual.filter((option) => option !== repeat);
  const barred = (decision.barred ?? []).filter(({ target }) => !target);
  const against = (target?: string) => shown.filter((option) => (option.target ?? undefined) === target);
  const best = (target: string) => Math.max(...against(target).map(({ chance }) => chance ?? 0));
  const targets = [...new Set(shown.flatMap(({ target }) => target ?? []))].sort((a, b) => best(b) - best(a));
  return (
    <>
      <Buttons options={against().filter(({ kind }) => kind === "move")} />
      {targets.map((target) => {
        const name = nameOf(playback.items.value.get(target));
        const [first, second] = against(target);
        const namesItself = !second && !!name && first?.label.includes(name);
        return (
          <section key={target} class="target" aria-label={name}>
            {!namesItself && (
              <h3>
                <span class="grow">{name}</span>
                <button type="button" class="quiet" onClick={() => (aim.inspected.value = target)}>
                  Details
                </button>
              </h3>
            )}
            <Buttons options={against(target)} tiles={against(target).length > 1} />
          </section>
        );
      })}
      <Buttons options={against().filter(({ kind }) => kind !== "move")} />
      {everything && <Reasons barred={barred} />}
      {!everything && (usual.length < options.length || barred.length > 0) && (
        <button type="button" class="quiet" onClick={() => showEverything(true)}>
          More options
        </button>
      )}
    </>
  );
}

/** Everything that can be done to one target, with its working, and why the rest cannot. */
function Against({ decision, target }: { decision: Decision; target: string }) {
  const { aim, playback } = useMatch();
  const name = nameOf(playback.items.value.get(target));
  return (
    <section class="target" aria-label={name}>
      <h3>
        <span class="grow">{name}</span>
        <button type="button" class="quiet" onClick={() => (aim.inspected.value = null)}>
          <Icon name="back" />
          All options
        </button>
      </h3>
      <Buttons
        options={decision.options.filter(
          (option) => (isPick(option, decision) ? option.piece : option.target) === target,
        )}
      />
      <Reasons barred={decision.barred?.filter((entry) => entry.target === target) ?? []} />
    </section>
  );
}

function Reasons({ barred }: { barred: NonNullable<Decision["barred"]> }) {
  const distinct = new Map(barred.map(({ refusal }) => [refusal.reason, refusal.rule]));
  return (
    <>
      {[...distinct].map(([reason, rule]) => (
        <p key={reason} class="row hint">
          <span class="grow">{reason}</span>
          <RuleButton id={rule} />
        </p>
      ))}
    </>
  );
}

function Buttons({ options, tiles = false }: { options: DecisionOption[]; tiles?: boolean }) {
  return (
    <div class={`options ${tiles ? "as-tiles" : ""} ${options.length > MOST_AT_FULL_SIZE ? "many" : ""}`}>
      {options.map((option) =>
        option.kind === "assign" ? (
          <Shares key={option.id} option={option} />
        ) : (
          <OptionButton key={option.id} option={option} explained={!tiles} />
        ),
      )}
    </div>
  );
}

function OptionButton({ option, explained }: { option: DecisionOption; explained: boolean }) {
  const { aim } = useMatch();
  const [open, setOpen] = useState(false);
  const pointed = isPointed(option);
  // A button that goes from under the pointer is never left.
  useEffect(
    () => () => {
      if (aim.considered.peek() === option) aim.considered.value = null;
    },
    [aim, option],
  );
  const inHand = aim.tool.value === option && !aim.held.value;
  const consider = (which: DecisionOption | null) => () => (aim.considered.value = which);
  return (
    <div class={`option ${pointed ? "tool" : ""} ${open ? "open" : ""}`}>
      <button
        type="button"
        data-option={option.id}
        aria-pressed={pointed ? aim.tool.value === option : undefined}
        onClick={() => (pointed ? aim.pickUp(option) : aim.give({ option: option.id }))}
        onPointerEnter={consider(option)}
        onPointerLeave={consider(null)}
        onFocus={consider(option)}
        onBlur={consider(null)}
      >
        {option.icon && <Icon name={option.icon} />}
        <span class="grow">
          <b>{option.label}</b>
          {option.detail && <small>{option.detail}</small>}
          {inHand && (
            <small>{option.kind === "move" ? "Drag it on the table." : "Pick a place on the table."}</small>
          )}
          {option.warning && <small class="bad">{option.warning}</small>}
        </span>
        {option.chance != null && (
          <span class="chance">
            {percent(option.chance)} <small>{option.chance_of}</small>
          </span>
        )}
      </button>
      {inHand && option.turns && <Turners />}
      {explained && option.working && (
        <IconButton
          icon="help"
          label={`Explain: ${option.label}`}
          onClick={() => {
            aim.considered.value = open ? null : option;
            setOpen(!open);
          }}
        />
      )}
      {open && (
        <div class="workings">
          <Chips labels={[{ text: option.label, rule: option.rule, icon: "book" }]} />
          {option.working?.map((working, n) => (
            <WorkingOut key={n} working={working} />
          ))}
        </div>
      )}
    </div>
  );
}
