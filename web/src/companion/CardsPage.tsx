import type { Card, Label } from "../api/types";
import { Page } from "../pages/Page";
import { link } from "../route";
import { CardBody, CardTitle } from "../ui/CardView";
import { useGame } from "../ui/context";
import { WithGame } from "../ui/game";
import { Loaded } from "../ui/Loaded";
import { companions, type Deck } from "./api";

/** An army as reference cards, to read with no connection or to print. */
export function CardsPage({ army }: { army: string }) {
  const { game } = useGame();
  return (
    <Loaded load={() => companions.deck(game.id, army)}>
      {(deck) => (
        <WithGame game={game} ownRules={deck.own_rules}>
          <div class="deck">
            <Page title={deck.check.name} back={link("armies", game.id)}>
              <Cards deck={deck} />
            </Page>
          </div>
        </WithGame>
      )}
    </Loaded>
  );
}

const labelsOf = (card: Card): Label[] => [
  ...(card.rules ?? []),
  ...(card.lines ?? []).flatMap(({ rules = [] }) => rules),
];

function Cards({ deck: { check, cards } }: { deck: Deck }) {
  const { game, rule } = useGame();
  const copies = new Map<string, Card[]>();
  for (const card of cards) {
    const look = JSON.stringify({ ...card, id: "" });
    copies.set(look, [...(copies.get(look) ?? []), card]);
  }
  const cited = new Set(cards.flatMap(labelsOf).flatMap((label) => rule(label.rule ?? "") ?? []));
  return (
    <>
      <div class="row">
        <p class="grow">
          {game.name}, {check.points} points{check.legal ? "" : " (not legal)"}
        </p>
        <button type="button" class="primary unprinted" onClick={() => print()}>
          Print
        </button>
      </div>
      <div class="deck-cards">
        {[...copies].map(
          ([look, [card, ...others]]) =>
            card && (
              <article key={look} class="card" aria-label={card.name}>
                <header>
                  <CardTitle card={card} />
                  {others.length > 0 && <b>× {others.length + 1}</b>}
                </header>
                <CardBody card={card} />
              </article>
            ),
        )}
      </div>
      {cited.size > 0 && (
        <section class="glossary" aria-label="Their rules">
          <h2>Their rules</h2>
          <div>
            {[...cited]
              .sort((a, b) => a.name.localeCompare(b.name))
              .map(({ id, name, summary }) => (
                <p key={id}>
                  <b>{name}.</b> {summary}
                </p>
              ))}
          </div>
        </section>
      )}
    </>
  );
}
