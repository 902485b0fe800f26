import { useState } from "preact/hooks";
import type { Label, Rule, Working } from "../api/types";
import { useGame } from "./context";
import { Icon, IconButton } from "./Icon";

const BASES = { book: "From the book", derived: "Follows from the book", house: "House rule" };

export function RuleText({ rule }: { rule: Rule }) {
  return (
    <div class="rule-text">
      <p>{rule.summary}</p>
      {rule.ruling && (
        <p class="muted">
          <b>Ruling.</b> {rule.ruling}
        </p>
      )}
      <p class="tags">
        <span class="chip">{BASES[rule.basis]}</span>
        {rule.status === "manual" && <span class="chip warn">Manual: the players apply this</span>}
      </p>
    </div>
  );
}

/** A label that opens its rule, if it has one. */
export function Chip({ label }: { label: Label }) {
  const { openRule, rule: find } = useGame();
  const { rule } = label;
  const manual = find(rule ?? "")?.status === "manual";
  const style = `chip ${label.tone ?? ""} ${manual ? "manual" : ""}`;
  const content = (
    <>
      {label.icon && <Icon name={label.icon} />}
      {label.text}
      {manual && !/manual/i.test(label.text) && <small>manual</small>}
    </>
  );
  if (!rule) return <span class={style}>{content}</span>;
  return (
    <button type="button" class={style} onClick={() => openRule(rule)}>
      {content}
    </button>
  );
}

export function Chips({ labels }: { labels: Label[] }) {
  if (!labels.length) return null;
  return (
    <div class="tags">
      {labels.map((label, n) => (
        <Chip key={n} label={label} />
      ))}
    </div>
  );
}

export function Problems({ texts = [] }: { texts?: string[] }) {
  return <Chips labels={[...new Set(texts)].map((text) => ({ text, tone: "bad" }))} />;
}

export function RuleButton({ id }: { id: string }) {
  const { rule, openRule } = useGame();
  return <IconButton icon="help" label={`Rule: ${rule(id)?.name ?? id}`} onClick={() => openRule(id)} />;
}

/** Where a roll's target comes from, term by term. */
export function WorkingOut({ working }: { working: Working }) {
  const { rule } = useGame();
  const terms = working.modifiers.map(({ rule: id, value }) => ({
    text: `${value < 0 ? "−" : "+"}${Math.abs(value)} ${rule(id)?.name ?? id}`,
    rule: id,
  }));
  return <Chips labels={[{ text: working.base, rule: working.rule }, ...terms, { text: working.needs }]} />;
}

export function Primer() {
  return (
    <ul class="primer">
      {useGame().game.primer.map((point) => (
        <li key={point.text}>
          <Icon name={point.icon ?? "check"} />
          <span>{point.text}</span>
          {point.rule && <RuleButton id={point.rule} />}
        </li>
      ))}
    </ul>
  );
}

export function RulesReference() {
  const { rules } = useGame().game;
  const [query, setQuery] = useState("");
  const words = query.toLowerCase().split(/\s+/);
  const found = rules.filter((rule) => {
    const text = `${rule.name} ${rule.chapter} ${rule.summary} ${rule.ruling ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return (
    <div class="reference">
      <input
        type="search"
        aria-label="Search the rules"
        placeholder="Search the rules"
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {found.map((rule, n) => (
        <article key={rule.id}>
          {rule.chapter !== found[n - 1]?.chapter && <h2>{rule.chapter}</h2>}
          <h3>{rule.name}</h3>
          <RuleText rule={rule} />
        </article>
      ))}
      {!found.length && <p class="muted">No rule holds all of those words.</p>}
    </div>
  );
}
