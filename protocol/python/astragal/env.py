"""PettingZoo environments for each variant: `env(variant="battle")`.

The agents take turns, as in PettingZoo's own chess. The environment throws the dice, deals the
cards, and makes any choice that is forced. Of two sealed choices White's is asked for first, and
Black's observation shows nothing of it.
"""

from __future__ import annotations

import math
import operator
import os
import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

try:
    import numpy as np
    from gymnasium import logger, spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"astragal.env needs {error.name}: install astragal with its extra, as astragal[env]",
        name=error.name,
    ) from error

from astragal import Bot, Event, Game, HouseRules, Searcher, Side, View, _native

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["AstragalEnv", "Observation", "as_bot", "encode", "env", "raw_env"]

Observation = dict[str, NDArray[Any]]
"""The features under `observation`, and the legal actions under `action_mask`."""

_SIDES: dict[str, Side] = {"player_0": "white", "player_1": "black"}
_AGENTS = {side: agent for agent, side in _SIDES.items()}

# The opponent's searches are small, and it gets a new table for each game.
_OPPONENT_HASH = 1


class AstragalEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """One variant as a PettingZoo environment. `player_0` is White, and `player_1` is Black.

    With an `opponent` there is one agent, which plays `side`. The opponent is a level of Astragal
    from 0 to 20, which searches `opponent_nodes` for each choice, or else any bot. Each game starts
    from `position`, if one is given. `sheets` and the house rules are as for a `Game`.
    """

    metadata = {
        "name": "astragal_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str = "battle",
        *,
        opponent: int | Bot | None = None,
        opponent_nodes: int = 2000,
        side: Side = "white",
        position: str | None = None,
        render_mode: str | None = None,
        sheets: str | os.PathLike[str] | None = None,
        **house_rules: Unpack[HouseRules],
    ) -> None:
        self._start = Game(variant, position, sheets=sheets, **house_rules)
        if self._start.is_over():
            raise ValueError("the game is already over in this position")
        if side not in _AGENTS:
            raise ValueError(f"side must be 'white' or 'black', not {side!r}")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        if opponent is not None and not callable(opponent):
            opponent = _Engine(opponent, opponent_nodes)
        self._opponent = opponent
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "name": f"astragal_{self._start.variant}_v0"}
        self.possible_agents = list(_SIDES) if opponent is None else [_AGENTS[side]]

        self.layout = {name: tuple(shape) for name, shape in _native.layout(self._start)}
        """The name and the shape of each section of an observation, in order."""
        features = sum(math.prod(shape) for shape in self.layout.values())
        actions = _native.action_count(self._start)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

        self.agents: list[str] = []
        self._rng = random.Random()
        self._game = self._start.copy()
        # The side that is being asked, and its actions so far towards a warband or an army.
        self._asked: Side | None = None
        self._draft: list[int] = []
        # The sealed choices that have been made, and are not yet shown.
        self._sealed: dict[Side, str] = {}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A copy of the game so far, with both hands. An agent may see only its `view` of that."""
        return self._game.copy()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. A seed decides the dice and Astragal's play, in later games too."""
        if seed is not None:
            self._rng = random.Random(operator.index(seed))
        if isinstance(self._opponent, _Engine):
            self._opponent.new_game(self._rng.getrandbits(64))
        self._game = self._start.deal_unknown(self._rng)
        self._draft, self._sealed = [], {}
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._advance()

    def observe(self, agent: str) -> Observation:
        """What an agent may see. Its mask is empty unless it is the one to act."""
        side = _SIDES[agent]
        if side == self._asked:
            return _observe(self._game, side, self._draft)
        return _observe(self._game, side, (), is_asked=False)

    def last(
        self, observe: bool = True
    ) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        """The current agent's observation, reward, termination, truncation and info."""
        self._require_game()
        return super().last(observe)

    def step(self, action: SupportsIndex | None) -> None:
        """Takes an action. One outside the mask raises `IllegalEventError`, and changes nothing."""
        self._require_game()
        # A wrapper may have ended the game before the rules have.
        agent = self.agent_selection
        if self._asked is None or self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the game is not over, so the action cannot be None")
        action = operator.index(action)
        choice = _native.choice_of(self._game, self._asked, self._draft, action)
        if choice is None:
            self._draft.append(action)
            return
        self._draft = []
        self._submit(self._asked, choice)
        self._advance()

    def legal_actions(self) -> dict[int, str]:
        """The actions in the current agent's mask, each with what it means."""
        if self._asked is None:
            return {}
        return _native.legal_actions(self._game, self._asked, self._draft)

    def split(self, features: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The sections of one array of features, or of a batch, in the shapes of `layout`."""
        ends = np.cumsum([math.prod(shape) for shape in self.layout.values()])
        parts = np.split(features, ends[:-1], axis=-1)
        return {
            name: part.reshape(features.shape[:-1] + shape)
            for (name, shape), part in zip(self.layout.items(), parts, strict=True)
        }

    def render(self) -> str | None:
        """Returns the board as a spectator sees it, or prints that in the mode `human`."""
        if self.render_mode is None:
            logger.warn("render() needs a render_mode, which is 'ansi' or 'human'")
        elif self.render_mode == "human":
            print(self._game.public())
        else:
            return str(self._game.public())
        return None

    def close(self) -> None:
        """Does nothing, since an environment holds no window, process or file."""

    def _require_game(self) -> None:
        if not self.agents:
            raise RuntimeError("no game is under way: call reset() first")

    def _submit(self, side: Side, choice: str) -> None:
        if self._game.actor != "both":
            self._game.play(choice)
        elif side == "white":
            self._sealed[side] = choice
        else:
            self._game.play_sealed(self._sealed.pop("white"), choice)

    def _advance(self) -> None:
        """Plays on until an agent has a choice to make, or the game ends."""
        try:
            self._asked = self._next_to_ask()
        except BaseException:
            # The opponent has failed or was interrupted, and the game cannot go on without it.
            self._asked, self.agents = None, []
            raise
        if self._asked is None:
            self._finish()
        else:
            self.agent_selection = _AGENTS[self._asked]
        if self.render_mode == "human":
            self.render()

    def _next_to_ask(self) -> Side | None:
        game = self._game
        while (actor := game.actor) != "none" and game.event_count < _native.MOST_EVENTS:
            if actor == "chance":
                game.play(game.sample(self._rng))
                continue
            side: Side = actor if actor != "both" else "black" if self._sealed else "white"
            choice: str | None = game.forced(side)
            if choice is None:
                if self._opponent is None or _AGENTS[side] in self.agents:
                    return side
                choice = _native.ask(self._opponent, game, side)
            self._submit(side, choice)
        return None

    def _finish(self) -> None:
        status = self._game.status()
        for agent in self.agents:
            score = self._game.score(_SIDES[agent])
            self.rewards[agent] = 0.0 if score is None else 2 * score - 1
            self.terminations[agent] = score is not None
            self.truncations[agent] = score is None
            self.infos[agent] = {"result": status.result, "reason": status.reason}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]


# PettingZoo's environments go by both names. This one needs no wrapper, so they are the same.
env = AstragalEnv
raw_env = AstragalEnv


class _Engine:
    """Astragal at a level, as a bot whose play follows from a seed for each game."""

    def __init__(self, level: int, nodes: int) -> None:
        if isinstance(level, bool) or not isinstance(level, SupportsIndex):
            raise TypeError(f"opponent must be a level from 0 to 20 or a bot, not {level!r}")
        if operator.index(nodes) < 1:
            raise ValueError(f"opponent_nodes must be at least 1, not {nodes}")
        self._level, self._nodes = operator.index(level), nodes
        self.new_game(0)

    def new_game(self, seed: int) -> None:
        self._searcher = Searcher(self._level, hash=_OPPONENT_HASH, seed=seed)

    def __call__(self, view: View) -> Event:
        return self._searcher.choose(view, nodes=self._nodes)


def _observe(game: Game, side: Side, draft: Sequence[int], is_asked: bool = True) -> Observation:
    features, mask = _native.observe(game, side, draft, is_asked)
    return {
        "observation": np.frombuffer(features, np.float32),
        "action_mask": np.frombuffer(mask, np.int8),
    }


def _viewer(view: View) -> Side:
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as from game.view(side), not {type(view).__name__}")
    return view.side


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Bot:
    """The bot that plays by a policy, which is a function from an observation to an action.

    It can be given to `astragal.serve` or `Game.play_out`, or be another environment's opponent.
    """

    def bot(view: View) -> Event:
        side = _viewer(view)
        draft: list[int] = []
        while True:
            action = operator.index(policy(_observe(view, side, draft)))
            choice = _native.choice_of(view, side, draft, action)
            if choice is not None:
                return choice
            draft.append(action)

    return bot


def encode(view: View, choice: str) -> list[tuple[Observation, int]]:
    """Each observation and action by which an agent would make a choice, to learn from games."""
    side = _viewer(view)
    actions = _native.actions_of(view, side, choice)
    return [(_observe(view, side, actions[:taken]), action) for taken, action in enumerate(actions)]
