import { signal } from "@preact/signals";
import { api } from "../api/client";
import type { Pinged, Said, Table } from "../api/types";
import { tell } from "../ui/toasts";

const PING_MS = 3000;

/** The other people at a match: who is here, what they say and where they point. */
export class Company {
  readonly present = signal<number[]>([]);
  readonly vacant;
  readonly chat = signal<Said[]>([]);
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
    if (!this.isOwn(said)) tell(`${this.nameOf(said.seat)}: ${said.text}`);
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
