import { batch, computed, effect, signal } from "@preact/signals";
import { ApiError, api, type Enquiries, type Moves, post } from "../api/client";
import { listen } from "../api/socket";
import type { Decision, News, Scene, Seat, Table, Update } from "../api/types";
import { shield } from "../ui/shield";
import { complain, messageOf, tell } from "../ui/toasts";
import { Company } from "./company";
import { Playback } from "./playback";

// Bots may run this many frames ahead of what has been shown.
const LOOK_AHEAD = 6;

// What these change is not played out move by move.
const AT_ONCE: (keyof Moves)[] = ["undo", "finish-setup"];

// These belong to what was on screen. Anything else applies to the latest.
const AS_SEEN: (keyof Moves)[] = ["answer", "reply"];

const BOT_RETRY_MS = 1500;

const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof ApiError && statuses.includes(error.status);
const isStale = (error: unknown) => hasStatus(error, 409);
// The server is out of reach or busy, perhaps behind a proxy.
const willPass = (error: unknown) => hasStatus(error, 0, 429, 502, 504);

/** A match on the server. It sends one change at a time, hears the others, and asks bots to play when they are due. */
export class Live {
  readonly update;
  readonly playback;
  readonly company;
  /** Why the table may be out of date, if it may. */
  readonly trouble = signal("");
  readonly sending = signal(0);
  readonly paused = signal(false);
  /** What a person is being asked, once the table has caught up. */
  readonly decision = computed(() => (this.playback.atEnd.value ? this.update.value.decision : null));
  /** Set from Skip until the bots stop, as their turn comes in several parts. */
  private skipping = false;
  private queue = Promise.resolve(true);

  constructor(readonly table: Table) {
    this.update = signal(table.now);
    this.playback = new Playback(table.opening);
    this.company = new Company(table);
    this.take(table.now, true, table.scene);
  }

  /** Keeps bots playing, and the table up to date, until the returned function is called. */
  start() {
    const stop = effect(() => {
      const { frames, shown } = this.playback;
      const due = this.update.value.bot_due !== null && !this.paused.value && !this.sending.value;
      if (due && this.table.yours.length && frames.value.length - shown.value <= LOOK_AHEAD)
        void this.send("bots", {});
    });
    const hangUp = listen(this.table.id, {
      onOpen: () => this.reconnect(),
      onNews: (news) => this.hear(news),
      // Where sockets never get through, this keeps the game going.
      onLost: () => void this.inTurn(() => this.refresh()),
    });
    return () => {
      hangUp();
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
      const serial = AS_SEEN.includes(what) ? askedAt : this.update.value.serial;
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

  /** Jumps to the end of what is being played out, and of what the bots have yet to play. */
  skip() {
    this.skipping = this.update.peek().bot_due !== null;
    this.playback.seek(Number.POSITIVE_INFINITY);
  }

  changeSeat(seat: number, changes: Seat) {
    return this.send("seats", { seat, settings: { ...this.update.peek().seats[seat], ...changes } });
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

  private hear(news: News) {
    if (news.type === "presence") this.company.arrive(news.seats);
    else if (news.type === "said") this.company.hear(news);
    else if (news.type === "pinged") this.company.see(news);
    else
      void this.inTurn(async () => {
        const { serial } = this.update.value;
        if (news.type === "pulse") {
          if (news.serial !== serial) await this.refresh();
        } else if (news.update.serial === serial + 1) {
          this.company.announce(this.update.value, news.update);
          this.take(news.update, false);
        } else if (news.update.serial > serial) await this.refresh();
      });
  }

  private reconnect() {
    this.trouble.value = "";
    this.company.catchUp().catch(() => {}); // the socket is then lost too, and this is tried again
    if (this.company.vacant.value.length) void this.inTurn(() => this.refresh());
  }

  /** Runs after whatever has been sent or heard so far. */
  private inTurn(job: () => Promise<unknown>) {
    this.queue = this.queue.then(job).then(() => true);
    return this.queue;
  }

  /** Takes in what was played elsewhere, unless this page has moved on from `serial` by itself. */
  private catchUp(serial: number) {
    return this.inTurn(async () => {
      if (serial === this.update.value.serial && (await this.refresh()))
        tell("The game had moved on elsewhere. This is how it stands now.");
    });
  }

  /** Resolves to whether anything had changed. */
  private async refresh() {
    try {
      const { now, scene, vacant } = await api.table(this.table.id);
      this.trouble.value = "";
      this.company.vacant.value = vacant;
      if (now.serial === this.update.value.serial) return false;
      this.take(now, true, scene);
      return true;
    } catch (error) {
      this.trouble.value = willPass(error) ? "The connection is lost. Reconnecting…" : messageOf(error);
      return false;
    }
  }

  private take(update: Update, atOnce: boolean, scene?: Scene) {
    batch(() => {
      this.playback.extend(update.keep, update.frames, scene);
      this.update.value = update;
      if (atOnce || this.skipping) this.playback.seek(Number.POSITIVE_INFINITY);
      else void this.playback.play();
      this.skipping &&= update.bot_due !== null;
    });
  }

  private async recover(error: unknown, what: keyof Moves) {
    if (what === "bots" && willPass(error)) return new Promise((done) => setTimeout(done, BOT_RETRY_MS));
    const stale = isStale(error);
    if (stale) await this.refresh();
    else if (what === "bots") this.paused.value = true;
    if (!stale || what !== "bots") complain(error);
  }
}
