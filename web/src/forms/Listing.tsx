import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const SEARCH_FROM = 12;

interface Props<Entry> {
  entries: Entry[];
  /** The words that an entry is found by, besides its heading. */
  words: (entry: Entry) => string;
  layout: string;
  children: (entry: Entry) => ComponentChildren;
}

export function byHeading<Entry extends { heading?: string }>(entries: Entry[]) {
  const headings = [...new Set(entries.map(({ heading }) => heading ?? ""))];
  return headings.map((name) => [name, entries.filter(({ heading }) => (heading ?? "") === name)] as const);
}

/** Entries under their headings, with a search box if there are many. */
export function Listing<Entry extends { heading?: string }>({
  entries,
  words,
  layout,
  children,
}: Props<Entry>) {
  const [query, setQuery] = useState("");
  const wanted = query.toLowerCase().split(/\s+/);
  const found = entries.filter((entry) => {
    const text = `${entry.heading ?? ""} ${words(entry)}`.toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
  return (
    <div class="listing">
      {entries.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      )}
      {byHeading(found).map(([heading, some]) => (
        <div key={heading}>
          {heading && <h3 class="list-heading">{heading}</h3>}
          <div class={layout}>{some.map(children)}</div>
        </div>
      ))}
      {!found.length && <p class="muted">Nothing holds all of those words.</p>}
    </div>
  );
}
