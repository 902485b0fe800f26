import type * as T from "./types";

const BASE = "/api/internal";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly rule?: string,
  ) {
    super(message);
  }
}

async function send<Reply>(method: string, path: string, body?: object): Promise<Reply> {
  const isFile = body instanceof Blob;
  const response = await fetch(BASE + path, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: body ? { "Content-Type": isFile ? "application/octet-stream" : "application/json" } : {},
  }).catch(() => {
    throw new ApiError(
      "The server cannot be reached. Everything so far is saved: start it and try again.",
      0,
    );
  });
  const reply = await response.json().catch(() => undefined);
  if (!response.ok) throw new ApiError(reply?.detail ?? response.statusText, response.status, reply?.rule);
  return reply;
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
  armyFile: (game: string, id: string) => `${BASE}${armies(game, id)}/file`,
  readScenario: (game: string, file: Blob) =>
    send<T.Scenario>("POST", `/games/${part(game)}/scenarios`, file),
  scenarioFile: (game: string, id: string) => `${BASE}/games/${part(game)}/scenarios/${part(id)}/file`,
  matches: () => send<T.Summary[]>("GET", "/matches"),
  start: (match: T.NewMatch) => send<T.Table>("POST", "/matches", match),
  tryMatch: (match: T.NewMatch) => send<T.Scene>("POST", "/matches/trial", match),
  upload: (record: Blob) => send<T.Table>("POST", "/matches/upload", record),
  table: (id: string) => send<T.Table>("GET", `/matches/${part(id)}`),
  deleteMatch: (id: string) => send<void>("DELETE", `/matches/${part(id)}`),
  record: (id: string) => `${BASE}/matches/${part(id)}/record`,
};

/** The requests that change a match, and what each takes besides the serial number. */
export interface Moves {
  answer: { answer: T.Answer };
  bots: object;
  "finish-setup": { stage_only?: boolean };
  undo: object;
  seats: { seats: [T.Seat, T.Seat] };
  ruling: { draft: T.Draft };
}

/** The requests that only ask about a match, and their replies. */
export interface Enquiries {
  drag: [Omit<T.Drag, "serial">, T.Proposal];
  reach: [{ option: string }, T.Reach];
  suggestion: [{ placed: boolean }, T.Proposal];
  "ruling-form": [{ draft: T.Draft }, T.Form];
}

export const post = <Reply>(id: string, what: keyof Moves | keyof Enquiries, serial: number, body: object) =>
  send<Reply>("POST", `/matches/${part(id)}/${what}`, { serial, ...body });
