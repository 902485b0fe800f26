import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Army } from "../api/types";
import { go, link } from "../route";
import { CopyBox } from "../ui/CopyBox";
import { useGame } from "../ui/context";
import { Confirm, Dialog } from "../ui/Dialog";
import { FileButton } from "../ui/FileButton";
import { Icon, IconButton } from "../ui/Icon";
import { LinkBox } from "../ui/LinkBox";
import { Loaded } from "../ui/Loaded";
import { complain } from "../ui/toasts";
import { ArmySummary } from "./ArmySummary";
import { Page } from "./Page";

export function ArmiesPage() {
  const { game } = useGame();
  const bring = async (file: File) => {
    const { draft } = await api.readFile(game.id, "army", file);
    go("armies", game.id, (await api.saveArmy(game.id, undefined, draft)).id);
  };
  return (
    <Page title={`${game.name}: armies`}>
      <div class="row">
        <a class="button primary" href={link("armies", game.id, "new")}>
          <Icon name="plus" />
          New army
        </a>
        {game.list_makers && (
          <a class="button" href={link("paste", game.id)}>
            Paste a list
          </a>
        )}
        <FileButton label="Open a file" onFile={bring} />
      </div>
      <Loaded load={() => api.armies(game.id)}>
        {(armies, reload) => (
          <div class="two-up">
            {armies.map((army) => (
              <ArmyBox key={army.id} army={army} reload={reload} />
            ))}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function ArmyBox({ army, reload }: { army: Army; reload: () => void }) {
  const { game } = useGame();
  const [deleting, setDeleting] = useState(false);
  const [sharing, setSharing] = useState(false);
  const [text, setText] = useState("");
  return (
    <section class="box" aria-label={army.check.name}>
      <div class="row">
        <h2 class="grow">{army.check.name}</h2>
        <a class="button" href={link("armies", game.id, army.id)}>
          {army.built_in ? "Copy" : "Edit"}
        </a>
        <a class="button" href={link("table", game.id, army.id)}>
          Cards
        </a>
        {game.list_makers && (
          <button
            type="button"
            onClick={() => api.armyText(game.id, army.id).then((sent) => setText(sent.text), complain)}
          >
            Text
          </button>
        )}
        <IconButton
          icon="download"
          label="Download"
          onClick={() => api.downloadArmy(game.id, army.id).catch(complain)}
        />
        {!army.built_in && <IconButton icon="people" label="Share" onClick={() => setSharing(true)} />}
        {!army.built_in && <IconButton icon="trash" label="Delete" onClick={() => setDeleting(true)} />}
      </div>
      <ArmySummary army={army} />
      {text && <CopyBox title="The list as text" text={text} onClose={() => setText("")} />}
      {sharing && (
        <Dialog title="A link to this army" onClose={() => setSharing(false)}>
          <p>Anyone with this can play with {army.check.name}, and change it.</p>
          <LinkBox make={() => api.linkArmy(game.id, army.id)} />
        </Dialog>
      )}
      {deleting && (
        <Confirm
          title="Delete this army?"
          verb="Delete"
          onClose={() => setDeleting(false)}
          onConfirm={() => api.deleteArmy(game.id, army.id).then(reload, complain)}
        >
          Games already played with {army.check.name} are kept.
        </Confirm>
      )}
    </section>
  );
}
