"""A model as the client draws it."""

from wartable.engine.scene import Gauge, Label, Piece
from wartable.games.wh40k.display.icons import icon_for
from wartable.games.wh40k.play import Play
from wartable.games.wh40k.state import Model
from wartable.table import Body


def piece_of(play: Play, model: Model, body: Body | None = None) -> Piece:
    own, body = play.miniature(model), body or model.body
    most = own.characteristics.wounds
    is_worn = model.wounds < most or (most > 6 and model.life == "alive")
    badges = (Label("Upstairs", "terrain-movement", count=1),) * bool(body.z)
    return Piece(
        id=model.id,
        seat=model.seat,
        name=own.name,
        icon=icon_for(own.keywords),
        x=body.x,
        y=body.y,
        z=body.z,
        radius=body.radius,
        badges=badges,
        facing=body.facing if body.stretch else None,
        stretch=body.stretch,
        gauge=Gauge(model.wounds, most, "warn" if 2 * model.wounds <= most else "plain") if is_worn else None,
        squad=model.unit,
    )
