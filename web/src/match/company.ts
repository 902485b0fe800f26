import { signal } from "@preact/signals";
import { api } from "../api/client";
import type { Pinged, Said, Table, Update } from "../api/types";
import { tell } from "../ui/toasts";

const PING_MS = 3000;
// Of a chat line that is shown over the table.
const GLIMPSE = 70;

/** The other people at a match: who is here, what they say and where they point. */
export class Company {
  readonly present = signal<number[]>([]);
  readonly vacant;
  readonly chat = signal<Said[]>([]);
  readonly isChatting = signal(false);
  readonly pings = signal<Pinged[]>([]);

  constructor(private readonly table: Table) {
    this.vacant = signal(table.vacant);
  }

  nameOf(seat: number | null) {
    return seat === null ? "A spectator" : this.table.sides[seat];
  }

  isOwn({ seat }: Said | Pinged) {
    return seat === (this.table.yours[0] ?? null);
  }

  arrive(seats: number[]) {
    this.present.value = seats;
    this.vacant.value = this.vacant.value.filter((seat) => !seats.includes(seat));
  }

  hear(said: Said) {
    this.note([said]);
    const letters = [...said.text];
    const glimpse = letters.length > GLIMPSE ? `${letters.slice(0, GLIMPSE).join("")}…` : said.text;
    if (!this.isOwn(said) && !this.isChatting.peek()) tell(`${this.nameOf(said.seat)}: ${glimpse}`);
  }

  /** Says what somebody else has done that the table does not show. */
  announce(before: Update, now: Update) {
    const { yours, sides } = this.table;
    if (before.plea && !now.plea && yours.includes(before.plea.seat))
      tell(now.granted ? "Your opponent agrees." : "Your opponent does not agree.");
    for (const seat of [0, 1] as const)
      if (!yours.includes(seat) && !now.seats[seat].bot !== !before.seats[seat].bot)
        tell(`${now.seats[seat].bot ? "A bot" : "A person"} now plays ${sides[seat]}.`);
  }

  see(ping: Pinged) {
    this.pings.value = [...this.pings.value, ping];
    setTimeout(() => (this.pings.value = this.pings.value.filter((each) => each !== ping)), PING_MS);
  }

  async say(text: string) {
    this.note([await api.say(this.table.id, text)]);
  }

  async catchUp() {
    this.note(await api.chat(this.table.id));
  }

  private note(lines: Said[]) {
    const byNumber = new Map([...this.chat.value, ...lines].map((line) => [line.number, line]));
    this.chat.value = [...byNumber.values()].sort((a, b) => a.number - b.number);
  }
}
