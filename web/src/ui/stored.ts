import { effect, signal } from "@preact/signals";

/** A preference that outlasts the tab, where the browser allows that. */
export function stored<T>(name: string, initial: T) {
  const key = `wartable.${name}`;
  const value = signal(initial);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    effect(() => localStorage.setItem(key, JSON.stringify(value.value)));
  } catch {
    // Storage is off or full, so it lasts only as long as the page.
  }
  return value;
}
