import { save, send } from "../api/client";
import type { components } from "../api/schema";
import type { Table } from "../api/types";

type Schemas = components["schemas"];

export type Change = Schemas["WantedChange"];
export type GameRow = Schemas["GameRow"];
export type Heading = Schemas["Heading"];
export type NewStudy = Schemas["NewStudy"];
export type Report = Schemas["Report"];
export type Sheet = Schemas["Sheet"];
export type Standing = Schemas["StudyStanding"];
export type Stock = Schemas["Stock"];
export type Study = Schemas["ShownStudy"];
export type Kind = NewStudy["kind"];
export type Line = Sheet["rows"][number];

const part = encodeURIComponent;
const at = (id: string) => `/studies/${part(id)}`;

export const lab = {
  stock: (game: string, army: string) =>
    send<Stock>("GET", `/games/${part(game)}/armies/${part(army)}/stock`),
  studies: (game: string) => send<Standing[]>("GET", `/games/${part(game)}/studies`),
  start: (game: string, study: NewStudy) => send<Study>("POST", `/games/${part(game)}/studies`, study),
  study: (id: string) => send<Study>("GET", at(id)),
  stop: (id: string) => send<Study>("POST", `${at(id)}/stop`),
  resume: (id: string) => send<Study>("POST", `${at(id)}/resume`),
  extend: (id: string) => send<Study>("POST", `${at(id)}/extend`),
  delete: (id: string) => send<void>("DELETE", at(id)),
  download: (id: string, table: string) => save(`${at(id)}/tables/${part(table)}`),
  games: (id: string, first: number) => send<GameRow[]>("GET", `${at(id)}/pages/${first}`),
  open: (id: string, number: number) => send<Table>("POST", `${at(id)}/games/${number}`),
};
