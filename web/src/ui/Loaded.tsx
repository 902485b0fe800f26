import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";

interface Props<T> {
  load: () => Promise<T>;
  children: (value: T, reload: () => void) => ComponentChildren;
}

/** Loads once, and again on request. Give it a `key` to load something else. */
export function Loaded<T>({ load, children }: Props<T>) {
  const [state, setState] = useState<{ value?: T; error?: Error }>({});
  const first = useRef(load);
  const reload = useCallback(() => {
    first.current().then(
      (value) => setState({ value }),
      (error) => setState({ error }),
    );
  }, []);
  useEffect(reload, [reload]);
  useEffect(() => {
    if (!state.error) return;
    addEventListener("online", reload);
    return () => removeEventListener("online", reload);
  }, [state.error, reload]);
  if (state.error)
    return (
      <div class="notice-page" role="alert">
        <p>{state.error.message}</p>
        <div class="row">
          <button type="button" onClick={reload}>
            Try again
          </button>
          <a class="button" href="#/">
            Home
          </a>
        </div>
      </div>
    );
  if (state.value === undefined) return <p class="notice-page loading">Setting the table…</p>;
  return <>{children(state.value, reload)}</>;
}
