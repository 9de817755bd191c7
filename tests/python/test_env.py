"""The PettingZoo environments: their own tests, what they hide, and the promised numbering."""

import copy
import functools
import random
from typing import Any

import numpy as np
import pytest
from astragal import Game, IllegalEventError, Side, View
from astragal.env import AstragalEnv, Observation, as_bot, encode, env
from pettingzoo.test import api_test, seed_test
from support import MARSH, TRICK, VARIANTS, random_bot


def started(variant: str, position: str | None = None, **keywords: Any) -> AstragalEnv:
    environment = env(variant, position=position, **keywords)
    environment.reset(seed=1)
    return environment


def take(environment: AstragalEnv, *names: str) -> AstragalEnv:
    for name in names:
        environment.step({it: action for action, it in environment.legal_actions().items()}[name])
    return environment


def seen(environment: AstragalEnv, agent: str) -> list[bytes]:
    return [array.tobytes() for array in environment.observe(agent).values()]


def sections(environment: AstragalEnv) -> dict[str, Any]:
    return environment.split(environment.observe(environment.agent_selection)["observation"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("opponent", [None, 0, 20])
def test_pettingzoos_own_tests_pass(variant: str, opponent: int | None) -> None:
    make = functools.partial(env, variant, opponent=opponent, opponent_nodes=50, side="black")
    api_test(make(), num_cycles=300 if opponent is None else 40)
    seed_test(make, num_cycles=60)


def test_an_observation_does_not_change_with_the_opponents_hidden_cards() -> None:
    def through_a_trick(hands: str, **rules: Any) -> list[object]:
        environment = started("trickster", f"{TRICK} hands={hands}", **rules)
        observations: list[object] = [seen(environment, "player_0")]
        for name in ("d1d5", "card:5"):
            observations.append(seen(take(environment, name), "player_0"))
        return observations

    assert through_a_trick("5,9/1,2") == through_a_trick("5,9/11,12")
    assert through_a_trick("5,9/1,2") != through_a_trick("5,8/1,2")
    face_up = functools.partial(through_a_trick, open_hands=True)
    assert face_up("5,9/1,2") != face_up("5,9/11,12")


def test_no_observation_of_a_whole_game_changes_when_the_hidden_cards_are_dealt_afresh() -> None:
    rng, redealt = random.Random(1), 0
    environment = env("trickster")
    for seed in range(5):
        environment.reset(seed=seed)
        while actions := list(environment.legal_actions()):
            agent, game = environment.agent_selection, environment.game
            if game.phase in ("move", "card"):
                side: Side = "white" if agent == "player_0" else "black"
                world = game.view(side).deal_unknown(rng)
                twin = env("trickster", position=world.text(), opponent=random_bot, side=side)
                twin.reset()
                assert seen(twin, agent) == seen(environment, agent)
                redealt += world != game
            environment.step(rng.choice(actions))
    assert redealt > 50


@pytest.mark.parametrize(
    ("variant", "position", "one", "other"),
    [
        ("battle", "4k3/8/8/3q4/4B3/8/8/4K3 w - - 0 1 moves e4d5", ["wager:0"], ["wager:5"]),
        ("trickster", f"{TRICK} hands=5,9/1,2 moves d1d5", ["card:9"], ["card:top"]),
        ("trickster", None, ["warband:-"], ["sheet veil", *(f"pick {n}" for n in range(1, 7))]),
        ("trickster", "startpos moves warband:-/-", ["army:K"], ["recruit queen", "army:KQ"]),
    ],
)
def test_an_observation_does_not_change_with_the_opponents_sealed_choice(
    variant: str, position: str | None, one: list[str], other: list[str]
) -> None:
    first, second = started(variant, position), started(variant, position)
    waiting = seen(first, "player_1")
    for name in other:
        assert seen(second, "player_1") == waiting
        take(second, name)
    assert take(first, *one).agent_selection == second.agent_selection == "player_1"
    assert seen(first, "player_1") == seen(second, "player_1")
    assert first.infos == second.infos and first.game == second.game


def test_a_stake_that_is_said_aloud_is_observed() -> None:
    position = "4k3/8/8/3q4/4B3/8/8/4K3 w - - 0 1 moves e4d5"
    said = sections(take(started("battle", position, wagers="attacker-first"), "wager:3"))
    assert np.flatnonzero(said["stake_said"]).tolist() == [3]


def test_black_sees_the_board_from_its_own_end() -> None:
    black = sections(started("battle", "r3k3/8/8/8/3pP3/8/8/4K3 b q e3 25 1 points=e8:4"))
    # Its pawn, rook and king, then White's pawn and king, as side, role, rank and file.
    pieces = [[0, 0, 4, 3], [0, 3, 0, 0], [0, 5, 0, 4], [1, 0, 4, 4], [1, 5, 7, 4]]
    assert np.argwhere(black["pieces"]).tolist() == pieces
    assert np.argwhere(black["rights"]).tolist() == [[0, 0], [5, 4]]
    assert black["points"][0, 4] == black["points"].sum() == 0.5
    assert (black["is_white"], black["is_own_turn"], black["clock"]) == (0, 1, 0.25)


@pytest.mark.parametrize(
    ("variant", "position", "side", "choice", "actions"),
    [
        ("battle", "startpos moves e4", "black", "e7e5", [64 * 12 + 28]),
        ("chess", "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "white", "b7b8q", [64 * 49 + 57]),
        ("chess", "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "white", "b7a8r", [4096 + 12 + 2]),
        ("chance", "2P5/8/7k/8/8/8/8/4K3 w - - 0 1 moves dice:1", "white", "c8c8n", [4129]),
        ("chance", "r6k/8/8/8/8/8/8/4K3 w - - 0 1 moves dice:1", "white", "0000", [4192]),
        ("battle", "8/8/8/3q4/4B3/8/8/8 w - - 0 1 moves e4d5", "black", "wager:8", [4201]),
        ("trickster", "startpos moves warband:-/- army:KN/K", "white", "N@b1", [4266 + 33]),
        ("trickster", f"{TRICK} hands=5,9/1,2 moves d1d5", "white", "card:9", [4458 + 8]),
        ("trickster", "startpos moves warband:-/-", "black", "army:KQP", [4475, 4471, 4476]),
        ("trickster", "startpos", "black", "warband:-", [4501]),
        ("trickster", "startpos", "white", "warband:iron:1,2,3,4,5,6", [4503, *range(4477, 4483)]),
    ],
)
def test_actions_are_numbered_as_the_manual_says(
    variant: str, position: str, side: Side, choice: str, actions: list[int]
) -> None:
    view = Game(variant, position).view(side)
    assert [action for _, action in encode(view, choice)] == actions


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_legal_choice_has_actions_of_its_own_that_make_it(variant: str) -> None:
    def checked(view: View) -> str:
        legal = view.legal()
        choice = random.choice(legal)
        steps = encode(view, choice)
        if view.phase not in ("warband", "army"):
            assert steps[0][0]["action_mask"].sum() == len(legal)

        def replay(observation: Observation) -> int:
            expected, action = steps.pop(0)
            assert np.array_equal(observation["observation"], expected["observation"])
            assert observation["action_mask"][action]
            return action

        assert as_bot(replay)(view) == choice and not steps
        return choice

    random.seed(1)
    for _ in range(4):
        Game(variant, sheets=MARSH, warbands="marsh,iron").play_out(checked, checked)


def test_the_winner_gets_1_and_the_loser_minus_1() -> None:
    environment = take(started("chess"), "f2f3", "e7e5", "g2g4", "d8h4")
    ends = {}
    for agent in environment.agent_iter():
        _, reward, terminated, truncated, info = environment.last()
        ends[agent] = (reward, terminated, truncated, info["reason"])
        environment.step(None)
    assert ends == {
        "player_0": (-1, True, False, "checkmate"),
        "player_1": (1, True, False, "checkmate"),
    }


def test_astragal_as_the_opponent_takes_a_mate_in_one() -> None:
    environment = take(started("chess", "1. f3 e5", opponent=20), "g2g4")
    assert environment.possible_agents == ["player_0"]
    assert environment.last()[1:3] == (-1, True)


def test_a_game_that_never_ends_is_truncated() -> None:
    shuffle = " a1b1 h8g8 b1a1 g8h8" * 12_499
    environment = started("battle", f"7k/8/8/8/8/8/8/K7 w - - 0 1 moves{shuffle}", draw_clock=0)
    assert take(environment, *shuffle.split()[:4]).last()[1:4] == (0, False, True)


def test_a_bad_action_is_refused_and_changes_nothing() -> None:
    for too_early in (env().last, functools.partial(env().step, 0)):
        with pytest.raises(RuntimeError, match="reset"):
            too_early()
    environment = take(started("trickster"), "sheet iron", "pick 1")
    before = seen(environment, "player_0")
    for action in (-1, 0, 4477, 10**6):
        with pytest.raises(IllegalEventError, match=f"action {action} "):
            environment.step(action)
    assert seen(environment, "player_0") == before


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ("e2e5", IllegalEventError),
        ("e7e5 d1h5 g7g6", IllegalEventError),
        ("", IllegalEventError),
        (None, TypeError),
    ],
)
def test_an_opponent_that_gives_no_legal_choice_ends_the_game(answer: Any, error: Any) -> None:
    environment = started("chess", opponent=lambda view: answer)
    with pytest.raises(error):
        take(environment, "e2e4")
    assert (environment.game.events, environment.agents) == (["e2e4"], [])
    with pytest.raises(RuntimeError, match="reset"):
        environment.step(0)
    environment.reset()
    assert len(environment.legal_actions()) == 20


def test_an_opponents_sealed_choice_is_checked_before_the_agent_is_asked() -> None:
    bishop_attacks = "4k3/8/8/3q4/4B3/8/8/4K3 w - - 0 1 moves e4d5"
    with pytest.raises(IllegalEventError, match="at most 5"):
        started("battle", bishop_attacks, side="black", opponent=lambda view: "wager:8")


def test_arguments_of_the_wrong_type_are_refused_at_once() -> None:
    game: Any = Game()
    with pytest.raises(TypeError, match=r"game\.view"):
        encode(game, "e2e4")
    with pytest.raises(TypeError, match=r"game\.view"):
        as_bot(lambda observation: 0)(game)
    nodes: Any = 1e3
    with pytest.raises(TypeError):
        env(opponent=3, opponent_nodes=nodes)


def test_a_copy_of_an_environment_goes_on_by_itself_in_the_same_way() -> None:
    environment = started("chance")
    twin = copy.deepcopy(environment)
    for each in (environment, twin):
        for _ in range(20):
            each.step(min(each.legal_actions()))
    assert twin.game == environment.game
