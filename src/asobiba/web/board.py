"""What a game must offer to be shown in the browser. docs/boards.md has the markup."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVarTuple, cast

from markupsafe import Markup
from typing_extensions import TypeVar

from asobiba.core.options import Options
from asobiba.render.lines import LogLine

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Pieces = Sequence[str]
"""HTML that has not been joined, so that a page is sent only the pieces that it lacks."""

# A board names its game's types. The frame, which serves any game, says just `Scene`.
View = TypeVar("View", default=Any)
Event = TypeVar("Event", default=Any)
Previews = TypeVar("Previews", default=Any)
GameOptions = TypeVar("GameOptions", bound=Options, default=Any)
Cards = TypeVar("Cards", default=Any)


class Nameplate(NamedTuple):
    """Who is in a seat."""

    seat: int
    name: str
    bot: bool = False
    """A bot moves for this seat, for good or until its person is back."""
    away: bool = False
    """The seat's person is not at the table."""
    level: str = ""
    """That of the bot, if one moves for this seat."""
    face: str = ""
    """The address of the portrait of the seat's character, if it has one."""


class Memory:
    """What was last worked out for a table, in one language. Most of it outlasts a move."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}

    def keep(self, place: Hashable, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`work(*arguments)`, which is done again only when the arguments for this place change.

        `work` must depend on nothing but the language and its arguments, which nobody may alter
        afterwards. So a viewer gets what its own arguments make, and no secret can cross.
        """
        key = work, place
        last = self._last.get(key)
        result: T = last[1] if last and last[0] == arguments else work(*arguments)
        self._last[key] = arguments, result  # the newest arguments are the quickest to compare
        return result


@dataclass(eq=False)  # freezing it would triple the time to make one
class Scene(Generic[View, Event, Previews, GameOptions, Cards]):
    """All that one viewer may know at one moment. A board is given nothing else."""

    game: str
    options: GameOptions
    cards: Cards
    """The `CardSet`, in a game that has one, from `Board.illustrated`."""
    players: tuple[Nameplate, ...]
    seat: int | None
    """The viewer's seat, or None for a spectator."""
    view: View
    events: Sequence[Event]
    fresh: int
    """How many of the last events this viewer has not been shown yet. 0 on a page's first load."""
    legal: Sequence[str]
    """The viewer's own moves, whole: `1 hit`. Empty for a spectator, and in a replay."""
    to_move: Sequence[int]
    over: bool
    scores: Sequence[int]
    winners: Sequence[int]
    foresee: Callable[[Sequence[str]], Previews]
    """Works out the previews for a draft."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """The address of each of the table's pictures, by path."""
    draft: Sequence[str] = ()
    """The legal moves that are ticked, but not yet sent, in a form marked `data-preview`."""
    guided: bool = False
    replay: bool = False
    memory: Memory = field(default_factory=Memory)
    common: Self | None = None
    """The spectator's scene that all viewers of this moment share, unless this is it."""
    _done: dict[Hashable, object] = field(default_factory=dict, init=False)

    def shared(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(a spectator's scene, *arguments)`, done once for all viewers of this moment."""
        common = self.common or self
        done, key = common._done, (work, *arguments)
        if key not in done:
            done[key] = work(common, *arguments)
        return cast(T, done[key])

    @cached_property
    def rules(self) -> Mapping[str, Any]:
        """The options by their keys."""
        return self.options.model_dump(mode="json")

    @cached_property
    def previews(self) -> Previews:
        """What the viewer's choices would lead to. For a spectator, how things stand."""
        return self.foresee(self.draft)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def latest(self, count: int) -> Sequence[Event]:
        return self.events[len(self.events) - count :]


class Drawing(NamedTuple):
    """A scene as HTML. The dock is empty once the game is over."""

    board: Pieces
    dock: str


class Board(Protocol):
    """One game in the browser. Every text is in the current language.

    Its methods may take a `Scene` of its own game's types.
    """

    @property
    def title(self) -> str: ...

    @property
    def tagline(self) -> str:
        """One sentence for the front page."""

    def illustrated(self, cards: Any, addresses: Mapping[str, str]) -> object:
        """A match's cards as a page shows them. `addresses` has the table's pictures, by path."""

    def draw(self, scene: Scene) -> Drawing:
        """It is asked for each viewer at each move."""

    def once(self, options: Any, cards: Any, pictures: Mapping[str, str]) -> Markup:
        """What never changes, and what tables that are set up alike share."""

    def narrate(self, scene: Scene, since: int) -> Sequence[LogLine]:
        """The log's lines for `scene.events[since:]`. Lines once given are never revised."""

    def prompt(self, scene: Scene) -> str:
        """What the viewer must decide, or what the table waits for. Not asked once it is over."""
