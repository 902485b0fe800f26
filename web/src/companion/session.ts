import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { ApiError } from "../api/client";
import { listen } from "../api/socket";
import { complain, messageOf, tell } from "../ui/toasts";
import { type Control, companions, type Desk, type Tap } from "./api";
import { dropTaps, keepDesk, keepTap, keptDesk, keptTaps } from "./keeping";

const MOST_AT_ONCE = 40;
const RETRY_MS = 3000;
// A phone at the edge of a network may never hear that a request has failed.
const PATIENCE_MS = 12_000;

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");

/** Whether asking again could help. */
const isPassing = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 0 || error.status === 429 || error.status >= 500;

const inTime = <T>(request: Promise<T>) =>
  Promise.race([
    request,
    new Promise<never>((_, fail) => setTimeout(fail, PATIENCE_MS, new Error("The server did not answer."))),
  ]);

/** One phone's hold on a companion game. A tap stays in its outbox until the server has answered for it. */
export class Session {
  readonly desk;
  readonly outbox;
  readonly offline = signal(false);
  /** Why the game cannot be shown or kept up to date. */
  readonly trouble = signal("");
  /** Each dial's and tick's value, with the taps in the outbox. */
  readonly values = computed(() => valuesOf(this.desk.value, this.outbox.value));
  private busy = false;
  private stale = false;
  private retry = 0;
  private closed = false;

  constructor(readonly id: string) {
    this.desk = signal(keptDesk(id));
    this.outbox = signal(keptTaps(id));
  }

  /** Returns the function that stops it. */
  open() {
    const stop = listen(this.id, {
      onOpen: this.refresh,
      onLost: () => this.offline.peek() || this.refresh(),
      onNews: (news: { type: string; version?: number }) => {
        const isNewer = (news.version ?? 0) > (this.desk.peek()?.version ?? 0);
        // A concession is no tap, a friend who joins takes over their secret choices, and a pulse makes up
        // for any message that was missed.
        if (isNewer || news.type === "pulse" || news.type === "presence" || hasOutcome(news)) this.refresh();
      },
    });
    this.refresh();
    return () => {
      this.closed = true;
      stop();
    };
  }

  canTap(control: Control) {
    const desk = this.desk.value;
    if (!desk?.yours.length || desk.outcome) return false;
    const canWait =
      control.type === "dial" || control.type === "tick" || ("feed" in control && !!control.feed);
    return canWait || !(this.offline.value || this.outbox.value.some(({ key }) => key === control.key));
  }

  tap(key: string, amount = 1) {
    const tap = { id: newId(), key, amount };
    if (!keepTap(this.id, tap) && this.offline.peek())
      tell("This browser cannot store taps, so do not reload before they are sent.");
    this.outbox.value = [...this.outbox.peek(), tap];
    this.refresh();
  }

  get canUndo() {
    const desk = this.desk.value;
    return !!desk?.last_tap && desk.yours.length > 0 && !this.offline.value && !this.outbox.value.length;
  }

  readonly undo = () => {
    const last = this.desk.peek()?.last_tap;
    if (last) companions.undo(this.id, last).catch(complain).finally(this.refresh);
  };

  /** Requests go one at a time, so that a desk never holds a tap that is still shown as waiting. */
  readonly refresh = () => {
    this.stale = true;
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.retry);
    void this.exchange().finally(() => (this.busy = false));
  };

  private async exchange() {
    while (this.stale || this.outbox.peek().length) {
      this.stale = false;
      const taps = this.outbox.peek().slice(0, MOST_AT_ONCE);
      try {
        this.accept(
          await inTime(taps.length ? companions.tap(this.id, taps) : companions.desk(this.id)),
          taps,
        );
      } catch (error) {
        this.offline.value = isPassing(error);
        const isSilent = !(error instanceof ApiError) || error.status === 0;
        this.trouble.value = isSilent && this.desk.peek() ? "" : messageOf(error);
        if (isPassing(error) && !this.closed) this.retry = setTimeout(this.refresh, RETRY_MS);
        return;
      }
    }
  }

  private accept(desk: Desk, taps: Tap[]) {
    const sent = new Set(taps.map(({ id }) => id));
    const refused = taps.filter(({ id }) => id in desk.refused);
    const controls = controlsOf(this.desk.peek());
    const names = refused.map(({ key }) => controls.get(key.split("=")[0] ?? "")?.label.text ?? "A tap");
    if (refused[0]) tell(`Not counted: ${[...new Set(names)].join("; ")}. ${desk.refused[refused[0].id]}`);
    keepDesk(this.id, desk);
    dropTaps(this.id, sent);
    batch(() => {
      this.desk.value = desk;
      this.outbox.value = this.outbox.peek().filter(({ id }) => !sent.has(id));
      this.offline.value = false;
      this.trouble.value = "";
    });
  }
}

const hasOutcome = (news: object) => "update" in news && !!(news.update as { outcome?: object }).outcome;

const controlsOf = (desk?: Desk) =>
  new Map(desk?.panels.flatMap(({ controls }) => controls.map((control) => [control.key, control])));

function valuesOf(desk: Desk | undefined, taps: Tap[]) {
  const controls = controlsOf(desk);
  const values = new Map<string, number>();
  for (const [key, control] of controls)
    if (control.type === "dial" || control.type === "tick") values.set(key, Number(control.value));
  /** Returns by how much it changed. */
  const turn = (key: string, amount: number) => {
    const [control, before] = [controls.get(key), values.get(key) ?? 0];
    if (control?.type === "dial")
      values.set(key, Math.min(control.high, Math.max(control.low, before + amount)));
    else if (control?.type === "tick") values.set(key, amount);
    else return 1;
    return (values.get(key) ?? 0) - before;
  };
  for (const { key, amount } of taps) {
    const [control, change] = [controls.get(key), turn(key, amount)];
    if (control && "feed" in control && control.feed) turn(control.feed.dial, control.feed.by * change);
  }
  return values;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession() {
  const session = useContext(SessionContext);
  if (!session?.desk.value) throw new Error("This component must be inside a companion that has loaded.");
  return { session, desk: session.desk.value };
}
