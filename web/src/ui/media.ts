import { signal } from "@preact/signals";

const query = matchMedia("(min-width: 900px)");

/** Whether a page has room for two columns. The style sheets use the same width. */
export const wide = signal(query.matches);

query.addEventListener("change", () => (wide.value = query.matches));
