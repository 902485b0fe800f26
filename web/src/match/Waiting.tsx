import { Icon, IconButton } from "../ui/Icon";
import { useMatch } from "./context";
import { SpeedControl } from "./SpeedControl";

/** The dock while nothing is asked of this browser. */
export function Waiting() {
  const { live, playback } = useMatch();
  const { bot_due: due, asked } = live.update.value;
  const isForAnother =
    playback.atEnd.value && due === null && asked !== null && !live.table.yours.includes(asked);
  return (
    <>
      {isForAnother ? <ForFriend seat={asked} /> : <PlayingOut />}
      <OwnPart />
    </>
  );
}

function ForFriend({ seat }: { seat: number }) {
  const { live, sides } = useMatch();
  const { in_secret: inSecret, seats } = live.update.value;
  const whereabouts = () => {
    if (live.trouble.value) return "";
    if (live.company.vacant.value.includes(seat)) return "Nobody has that seat yet.";
    return live.company.present.value.includes(seat)
      ? "They have the game open."
      : "They are away. The game is saved, and the home page shows each player when it is their turn.";
  };
  return (
    <>
      <header class={`prompt awaiting seat-${seat}`} aria-live="polite">
        <h2 class="grow">
          {inSecret ? `${sides[seat]} is choosing in secret…` : `Waiting for ${sides[seat]}…`}
        </h2>
      </header>
      <p class="muted">
        {whereabouts()}
        {seats[seat]?.own_dice && " They roll real dice, and type them in."}
      </p>
    </>
  );
}

function PlayingOut() {
  const { live, playback, sides } = useMatch();
  const { bot_due: due, seats } = live.update.value;
  const paused = live.paused.value;
  const hasManualRules = live.table.own_rules.some(({ status }) => status === "manual");
  const seat = playback.events.value.at(-1)?.seat ?? due;
  const isAnothers = seat != null && (!!seats[seat]?.bot || !live.table.yours.includes(seat));
  return (
    <>
      <header class={`prompt seat-${seat}`}>
        <h2 class="grow">{paused ? "Paused" : isAnothers ? `${sides[seat]} is playing…` : "…"}</h2>
        {playback.playing.value && seats.some((each) => !each.bot) && (
          <button type="button" class="quiet" onClick={() => live.skip()}>
            Skip
            <Icon name="next" />
          </button>
        )}
        {live.table.yours.length > 0 && (paused || hasManualRules || seats.every((each) => each.bot)) && (
          <IconButton
            icon={paused ? "play" : "pause"}
            label={paused ? "Play on" : "Pause"}
            onClick={() => (live.paused.value = !paused)}
          />
        )}
      </header>
      <SpeedControl />
    </>
  );
}

/** Why this browser will not be asked at all, if it will not. */
function OwnPart() {
  const { live } = useMatch();
  const { yours, shared } = live.table;
  const [seat] = yours;
  if (seat === undefined) return <p class="muted">You are a spectator, and can chat and point.</p>;
  if (!shared || !live.update.value.seats[seat]?.bot) return null;
  return (
    <div class="row">
      <p class="grow">A bot is playing for you.</p>
      <button type="button" onClick={() => live.changeSeat(seat, { bot: null })}>
        Take my seat back
      </button>
    </div>
  );
}
