import type { components } from "./schema";

type Schemas = components["schemas"];

export type Addition = Schemas["Addition"];
export type Answer = Schemas["Answer"];
export type Army = Schemas["Army"];
export type Barred = Schemas["Barred"];
export type Bout = Schemas["Bout"];
export type Card = Schemas["Card"];
export type Change = Schemas["Change"];
export type Chart = Schemas["Chart"];
export type Choice = Schemas["Choice"];
export type Claimed = Schemas["Claimed"];
export type Cue = Schemas["Cue"];
export type Decision = Schemas["Decision"];
export type Die = Schemas["Die"];
export type Doubt = Schemas["Doubt"];
export type Drag = Schemas["Drag"];
export type Feature = Schemas["Feature"];
export type Form = Schemas["Form"];
export type Frame = Schemas["Frame"];
export type GameInfo = Schemas["GameInfo"];
export type Gauge = Schemas["Gauge"];
export type Grid = Schemas["Grid"];
export type Label = Schemas["Label"];
export type Link = Schemas["Link"];
export type Mark = Schemas["Mark"];
export type Marker = Schemas["Marker"];
export type NewMatch = Schemas["NewMatch"];
export type Outcome = Schemas["Outcome"];
export type Passage = Schemas["Passage"];
export type Pasted = Schemas["Pasted"];
export type Piece = Schemas["Piece"];
export type Pinged = Schemas["Pinged"];
export type Pose = Schemas["Pose"];
export type Proposal = Schemas["Proposal"];
export type Reach = Schemas["Reach"];
export type Review = Schemas["Review"];
export type Row = Schemas["Row"];
export type Rule = Schemas["Rule"];
export type Said = Schemas["Said"];
export type Scenario = Schemas["Scenario"];
export type Scene = Schemas["Scene"];
export type Seat = Schemas["Seat"];
export type Squad = Schemas["Squad"];
export type Summary = Schemas["Summary"];
export type Table = Schemas["Table"];
export type Total = Schemas["Total"];
export type Track = Schemas["Track"];
export type Update = Schemas["Update"];
export type Working = Schemas["Working"];
export type Zone = Schemas["Zone"];
// Named apart from the browser's own Event and Option, and TypeScript's Pick.
export type GameEvent = Schemas["Event"];
export type FormPick = Schemas["Pick"];
export type DecisionOption = Schemas["Option"];

export type Point = [number, number];
export type Draft = Form["draft"];
export type Field = Form["fields"][number];
export type FieldOf<Type extends Field["type"]> = Extract<Field, { type: Type }>;
export type Item = Scene["items"][number];
export type Invitee = Schemas["Inviting"]["to"];
/** What a match's socket carries. OpenAPI does not describe sockets. */
export type News =
  | { type: "moved"; update: Update }
  | { type: "pulse"; serial: number }
  | { type: "presence"; seats: number[] }
  | Said
  | Pinged;
export type Order = Schemas["Window"]["default"];
// The schema loses the type of a list that has a length limit.
export type Part = Omit<Schemas["Part"], "outline"> & { outline: Point[] };
