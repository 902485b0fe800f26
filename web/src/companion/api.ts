import { BASE, send } from "../api/client";
import type { components } from "../api/schema";
import type { Draft, Form } from "../api/types";

type Schemas = components["schemas"];

export type Deck = Schemas["Deck"];
export type Desk = Schemas["Desk"];
export type Dial = Schemas["Dial"];
export type OneOf = Schemas["OneOf"];
export type Panel = Schemas["Panel"];
export type Press = Schemas["Press"];
export type Tap = Required<Schemas["Tap"]>;
export type Tick = Schemas["Tick"];
export type Control = Panel["controls"][number];

const part = encodeURIComponent;
const at = (id: string) => `/companions/${part(id)}`;
const deck = (game: string, army: string) => `/games/${part(game)}/armies/${part(army)}/cards`;

export const companions = {
  start: (wanted: Schemas["NewCompanion"]) => send<Schemas["Started"]>("POST", "/companions", wanted),
  desk: (id: string) => send<Desk>("GET", at(id)),
  tap: (id: string, taps: Tap[]) => send<Desk>("POST", `${at(id)}/taps`, { taps }),
  undo: (id: string, tap: string) => send<Desk>("POST", `${at(id)}/undo`, { tap }),
  attack: (id: string, draft: Draft) => send<Form>("POST", `${at(id)}/attack`, draft),
  deck: (game: string, army: string) => send<Deck>("GET", deck(game, army)),
  deckAddress: (game: string, army: string) => BASE + deck(game, army),
};
