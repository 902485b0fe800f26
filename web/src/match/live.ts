import { batch, computed, effect, signal } from "@preact/signals";
import { ApiError, api, type Enquiries, type Moves, post } from "../api/client";
import type { Decision, Scene, Table, Update } from "../api/types";
import { shield } from "../ui/shield";
import { complain, tell } from "../ui/toasts";
import { Playback } from "./playback";

// Bots may run this many frames ahead of what has been shown.
const LOOK_AHEAD = 6;

// What these change is not played out move by move.
const AT_ONCE: (keyof Moves)[] = ["undo", "finish-setup"];

const isStale = (error: unknown) => error instanceof ApiError && error.status === 409;

/** A match on the server. It sends one change at a time, and asks bots to play when they are due. */
export class Live {
  readonly update;
  readonly playback;
  readonly sending = signal(0);
  readonly paused = signal(false);
  /** What a person is being asked, once the table has caught up. */
  readonly decision = computed(() => (this.playback.atEnd.value ? this.update.value.decision : null));
  private queue = Promise.resolve(true);

  constructor(readonly table: Table) {
    this.update = signal(table.now);
    this.playback = new Playback(table.opening);
    this.take(table.now, true, table.scene);
  }

  /** Keeps bots playing, and the table up to date, until the returned function is called. */
  start() {
    const stop = effect(() => {
      const { frames, shown } = this.playback;
      const due = this.update.value.bot_due !== null && !this.paused.value && !this.sending.value;
      if (due && frames.value.length - shown.value <= LOOK_AHEAD) void this.send("bots", {});
    });
    const onReturn = () => document.hidden || this.catchUp();
    document.addEventListener("visibilitychange", onReturn);
    return () => {
      document.removeEventListener("visibilitychange", onReturn);
      stop();
      this.playback.stop();
    };
  }

  /** Resolves to whether the server took it. */
  send<What extends keyof Moves>(what: What, body: Moves[What]) {
    const askedAt = this.update.peek().serial;
    if (what === "answer" || what === "finish-setup") shield();
    this.sending.value = this.sending.peek() + 1;
    this.queue = this.queue.then(async () => {
      // An answer belongs to the decision that was on screen. Anything else applies to the latest.
      const serial = what === "answer" ? askedAt : this.update.value.serial;
      try {
        this.take(await post<Update>(this.table.id, what, serial, body), AT_ONCE.includes(what));
        return true;
      } catch (error) {
        await this.recover(error, what);
        return false;
      } finally {
        this.sending.value -= 1;
      }
    });
    return this.queue;
  }

  /** Resolves to nothing if the game has moved on, and then shows where it stands. */
  async ask<What extends keyof Enquiries>(what: What, body: Enquiries[What][0]) {
    const { serial } = this.update.peek();
    try {
      return await post<Enquiries[What][1]>(this.table.id, what, serial, body);
    } catch (error) {
      if (!isStale(error)) throw error;
      await this.catchUp(serial);
    }
  }

  /** Resolves once the table has caught up, to what is then being asked of a person. */
  nextDecision() {
    return new Promise<Decision | null>((resolve) => {
      const stop = effect(() => {
        if (!this.playback.atEnd.value) return;
        resolve(this.decision.value);
        queueMicrotask(() => stop());
      });
    });
  }

  /** Takes in what another tab has played, unless this one has moved on from `serial` by itself. */
  private catchUp(serial = this.update.peek().serial) {
    this.queue = this.queue.then(async () => {
      if (serial !== this.update.value.serial) return true;
      if (await this.refresh()) tell("The game had moved on elsewhere. This is how it stands now.");
      return true;
    });
    return this.queue;
  }

  /** Resolves to whether anything had changed. */
  private async refresh() {
    const table = await api.table(this.table.id).catch(complain);
    if (!table || table.now.serial === this.update.value.serial) return false;
    this.take(table.now, true, table.scene);
    return true;
  }

  private take(update: Update, atOnce: boolean, scene?: Scene) {
    batch(() => {
      this.playback.extend(update.keep, update.frames, scene);
      this.update.value = update;
      if (atOnce) this.playback.seek(Number.POSITIVE_INFINITY);
      else void this.playback.play();
    });
  }

  private async recover(error: unknown, what: keyof Moves) {
    const stale = isStale(error);
    if (stale) await this.refresh();
    else if (what === "bots") this.paused.value = true;
    if (!stale || what !== "bots") complain(error);
  }
}
