import { useState } from "preact/hooks";
import type { Label, Rule, Scenario, Working } from "../api/types";
import { useGame } from "./context";
import { Icon, IconButton } from "./Icon";

const BASES = { book: "From the book", derived: "Follows from the book", house: "House rule" };

export function RuleText({ rule }: { rule: Rule }) {
  return (
    <div class="rule-text">
      <p>{rule.summary}</p>
      {rule.ruling && (
        <p class="house-ruling">
          <b>House ruling.</b> {rule.ruling}
        </p>
      )}
      <p class="tags">
        <span class={`chip ${rule.basis === "house" ? "warn" : ""}`}>{BASES[rule.basis]}</span>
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

export function Primer({ scenario }: { scenario?: Scenario }) {
  const { game } = useGame();
  return (
    <ul class="primer">
      {(scenario?.primer?.length ? scenario.primer : game.primer).map((point) => (
        <li key={point.text}>
          <Icon name={point.icon ?? "check"} />
          <span>{point.text}</span>
          {point.rule && <RuleButton id={point.rule} />}
        </li>
      ))}
    </ul>
  );
}

const isOurs = ({ basis, ruling }: Rule) => basis === "house" || !!ruling;

export function RulesReference() {
  const { rules } = useGame().game;
  const [query, setQuery] = useState("");
  const [chapter, setChapter] = useState("");
  const [oursOnly, setOursOnly] = useState(false);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (...texts: string[]) => words.every((word) => texts.join(" ").toLowerCase().includes(word));
  const chapters = [...new Set(rules.map((rule) => rule.chapter))];
  // A search puts the rules that it names first.
  const heading = (rule: Rule) => (words.length && holds(rule.name) ? "By name" : rule.chapter);
  const found = rules
    .filter((rule) => (!chapter || rule.chapter === chapter) && (!oursOnly || isOurs(rule)))
    .filter((rule) => holds(rule.name, rule.chapter, rule.summary, rule.ruling ?? ""))
    .sort((a, b) => chapters.indexOf(heading(a)) - chapters.indexOf(heading(b)));
  return (
    <div class="reference">
      <div class="sieve">
        <input
          type="search"
          aria-label="Search the rules"
          placeholder="Search the rules"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <select aria-label="Chapter" onChange={(event) => setChapter(event.currentTarget.value)}>
          <option value="">Every chapter</option>
          {chapters.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <label class="check">
          <input type="checkbox" checked={oursOnly} onChange={() => setOursOnly(!oursOnly)} />
          House rulings only
        </label>
      </div>
      {found.map((rule, n) => {
        const before = found[n - 1];
        return (
          <article key={rule.id}>
            {(!before || heading(before) !== heading(rule)) && <h2>{heading(rule)}</h2>}
            <h3>{rule.name}</h3>
            <RuleText rule={rule} />
          </article>
        );
      })}
      {!found.length && <p class="muted">No rule holds all of those words.</p>}
    </div>
  );
}
