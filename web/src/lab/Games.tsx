import { useEffect, useState } from "preact/hooks";
import { go } from "../route";
import { IconButton } from "../ui/Icon";
import { complain } from "../ui/toasts";
import { type GameRow, lab } from "./api";
import { Panel, Scrolling } from "./SheetView";
import { whole } from "./words";

const PAGE = 10;

export function Games({ id, games }: { id: string; games: number }) {
  const [first, setFirst] = useState(1);
  const [rows, setRows] = useState<GameRow[]>([]);
  const [opening, setOpening] = useState(0);
  const last = Math.min(first + PAGE - 1, games);
  useEffect(() => {
    let isLatest = true;
    lab.games(id, first).then((found) => isLatest && setRows(found), complain);
    return () => {
      isLatest = false;
    };
  }, [id, first, last]);

  const open = (number: number) => {
    const here = location.hash;
    setOpening(number);
    lab
      .open(id, number)
      .then((table) => location.hash === here && go("match", table.id), complain)
      .finally(() => setOpening(0));
  };
  const turnTo = (number: number) => number && setFirst(Math.min(Math.max(Math.trunc(number), 1), games));
  return (
    <Panel title="Games" isWide onDownload={() => lab.download(id, "games").catch(complain)}>
      <Scrolling>
        <table class="lab-table">
          <thead>
            <tr>
              {["Watch", "Result", "Ending", "Went first"].map((name) => (
                <th scope="col" class="text" key={name}>
                  {name}
                </th>
              ))}
              <th scope="col">Rounds</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.number}>
                <th scope="row" class="lab-watch">
                  <button
                    type="button"
                    disabled={!!opening || row.result === "failed"}
                    onClick={() => open(row.number)}
                  >
                    {opening === row.number ? "Replaying…" : `Game ${whole(row.number)}`}
                  </button>
                </th>
                <td class="text">{resultOf(row)}</td>
                <td class="text">{row.ending}</td>
                <td class="text">{row.went_first}</td>
                <td>{row.rounds}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
      <div class="row end lab-pager">
        <IconButton
          icon="back"
          label="Earlier games"
          disabled={first === 1}
          onClick={() => turnTo(Math.max(first - PAGE, 1))}
        />
        <input
          type="number"
          aria-label="First game shown"
          min={1}
          value={first}
          onChange={(event) => turnTo(event.currentTarget.valueAsNumber)}
        />
        <span>
          to {whole(last)} of {whole(games)}
        </span>
        <IconButton
          icon="next"
          label="Later games"
          disabled={last === games}
          onClick={() => turnTo(last + 1)}
        />
      </div>
    </Panel>
  );
}

function resultOf({ army, opponent, bot, opponent_bot, result, seed }: GameRow) {
  const [one, other] =
    bot === opponent_bot ? [army, opponent] : [`${army} (${bot})`, `${opponent} (${opponent_bot})`];
  if (result === "failed") return `Failed, with seed ${seed}`;
  if (result === "drawn") return `${one} drew with ${other}`;
  return (
    <>
      <b>{result === "won" ? one : other}</b> beat {result === "won" ? other : one}
    </>
  );
}
