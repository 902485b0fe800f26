import { download } from "../forms/sharing";
import { KEY } from "./key";
import type * as T from "./types";

export const BASE = "/api/internal";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly rule?: string,
  ) {
    super(message);
  }
}

async function request(method: string, path: string, body?: object) {
  const isFile = body instanceof Blob;
  const response = await fetch(BASE + path, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: {
      "Wartable-Key": KEY,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
  }).catch(() => {
    throw new ApiError(
      "The server cannot be reached. Everything so far is saved: start it and try again.",
      0,
    );
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => undefined);
  throw new ApiError(problem?.detail ?? response.statusText, response.status, problem?.rule);
}

export async function send<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const response = await request(method, path, body);
  return response.status === 204 ? (undefined as Reply) : response.json();
}

/** A plain link cannot carry the key. */
export async function save(path: string) {
  const response = await request("GET", path);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  download(await response.blob(), name ?? "wartable");
}

type FormKind = "army" | "house" | "odds";
const part = encodeURIComponent;
const armies = (game: string, id?: string) => `/games/${part(game)}/armies${id ? `/${part(id)}` : ""}`;

export const api = {
  games: () => send<T.GameInfo[]>("GET", "/games"),
  form: (game: string, kind: FormKind, draft: T.Draft) =>
    send<T.Form>("POST", `/games/${part(game)}/forms/${kind}`, draft),
  readFile: (game: string, kind: FormKind, file: Blob) =>
    send<T.Form>("POST", `/games/${part(game)}/files/${kind}`, file),
  readList: (game: string, list: Blob) => send<T.Pasted>("POST", `/games/${part(game)}/lists`, list),
  armyText: (game: string, id: string) => send<{ text: string }>("GET", `${armies(game, id)}/text`),
  armies: (game: string) => send<T.Army[]>("GET", armies(game)),
  saveArmy: (game: string, id: string | undefined, draft: T.Draft) =>
    send<T.Army>(id ? "PUT" : "POST", armies(game, id), draft),
  deleteArmy: (game: string, id: string) => send<void>("DELETE", armies(game, id)),
  downloadArmy: (game: string, id: string) => save(`${armies(game, id)}/file`),
  linkArmy: (game: string, id: string) => send<T.Link>("POST", `${armies(game, id)}/links`),
  readScenario: (game: string, file: Blob) =>
    send<T.Scenario>("POST", `/games/${part(game)}/scenarios`, file),
  scenarioFile: (game: string, id: string) => `${BASE}/games/${part(game)}/scenarios/${part(id)}/file`,
  matches: () => send<T.Summary[]>("GET", "/matches"),
  start: (match: T.NewMatch) => send<T.Table>("POST", "/matches", match),
  tryMatch: (match: T.NewMatch) => send<T.Scene>("POST", "/matches/trial", match),
  upload: (record: Blob) => send<T.Table>("POST", "/matches/upload", record),
  table: (id: string) => send<T.Table>("GET", `/matches/${part(id)}`),
  deleteMatch: (id: string) => send<void>("DELETE", `/matches/${part(id)}`),
  downloadRecord: (id: string) => save(`/matches/${part(id)}/record`),
  linkMatch: (id: string, to: T.Invitee) => send<T.Link>("POST", `/matches/${part(id)}/links`, { to }),
  claim: (token: string) => send<T.Claimed>("POST", "/links", { token }),
  chat: (id: string) => send<T.Said[]>("GET", `/matches/${part(id)}/chat`),
  say: (id: string, text: string) => send<T.Said>("POST", `/matches/${part(id)}/chat`, { text }),
  ping: (id: string, x: number, y: number) => send<T.Pinged>("POST", `/matches/${part(id)}/ping`, { x, y }),
};

/** The requests that change a match, and what each takes besides the serial number. */
export interface Moves {
  answer: { answer: T.Answer };
  bots: object;
  "finish-setup": { stage_only?: boolean };
  undo: object;
  seats: { seat: number; settings: T.Seat };
  reply: { agreed: boolean };
  concede: { seat: number };
  ruling: { draft: T.Draft };
}

/** The requests that only ask about a match, and their replies. */
export interface Enquiries {
  drag: [Omit<T.Drag, "serial">, T.Proposal];
  reach: [{ option: string }, T.Reach];
  suggestion: [{ placed: boolean }, T.Proposal];
  choices: [object, T.Choice[]];
  review: [{ step: number }, T.Review];
  "ruling-form": [{ draft: T.Draft }, T.Form];
}

export const post = <Reply>(id: string, what: keyof Moves | keyof Enquiries, serial: number, body: object) =>
  send<Reply>("POST", `/matches/${part(id)}/${what}`, { serial, ...body });
