"""`Game`, its views and its records, against the rules and python-chess."""

import copy
import pickle
import random
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import astragal
import chess
import pytest
from astragal import Game, IllegalEventError, View
from support import MARSH, ROOT, TRICK, VARIANTS, random_bot


def test_chess_has_the_moves_the_notation_and_the_positions_of_python_chess() -> None:
    rng = random.Random(1)
    for _ in range(10):
        game, board = Game("chess"), chess.Board()
        while not game.is_over():
            assert sorted(game.legal()) == sorted(move.uci() for move in board.legal_moves)
            assert game.is_check() == board.is_check()
            event = rng.choice(game.legal())
            move = chess.Move.from_uci(event)
            assert event.from_square == chess.square_name(move.from_square)
            assert event.to_square == chess.square_name(move.to_square)
            assert event.role == (chess.piece_name(move.promotion) if move.promotion else None)
            assert (game.victim(event) is not None) == board.is_capture(move)
            assert game.san(event) == board.san(move)
            game.play(rng.choice([event, board.san(move)]))
            board.push(move)
        pieces = {chess.square_name(at): piece.symbol() for at, piece in board.piece_map().items()}
        assert {square: piece.symbol for square, piece in game.piece_map().items()} == pieces
        assert game.halfmove_clock == board.halfmove_clock
        assert game.fullmove_number == board.fullmove_number
        assert game.status().result == board.result(claim_draw=True)


def test_the_odds_of_a_fight_are_those_of_counting_every_throw() -> None:
    game = Game("battle", "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1 moves e4d5 wager:0/1")
    die = range(1, 7)
    leads = [pawn - max(first, second) - 1 for pawn in die for first in die for second in die]
    expected = {
        "white": Fraction(sum(lead > 0 for lead in leads), 216),
        "black": Fraction(sum(lead < 0 for lead in leads), 216),
        "tie": Fraction(leads.count(0), 216),
    }
    assert game.odds() == expected
    assert {outcome.name: outcome.probability for outcome in game.outcomes()} == expected
    for outcome in game.outcomes():
        after = game.copy()
        after.play(outcome.event)
        contest = after.contest()
        assert contest and (contest.winner or "tie") == outcome.name
        assert contest.points == {"white": 0, "black": 7}


def test_a_deal_is_any_two_hands_with_equal_chances() -> None:
    outcomes = Game("trickster", "4k3/8/8/8/8/8/8/4K3 w - - 0 1").outcomes()
    assert len({outcome.event for outcome in outcomes}) == 66 * 66
    assert {outcome.probability for outcome in outcomes} == {Fraction(1, 66 * 66)}


def test_a_trick_shows_in_the_contest_and_the_decks() -> None:
    game = Game("trickster", f"{TRICK} hands=5,9/1,2 moves d1d5")
    assert [choice.card for choice in game.legal("white")] == [5, 9, None]
    game.play("card:9/top", "draw:3/12")
    contest = game.contest()
    # The rook's ceiling is 9, and a tie goes to the attacker.
    assert contest and contest.cards == {"white": 9, "black": 12}
    assert (contest.values, contest.captured) == ({"white": 9, "black": 9}, ("d5",))
    white, black = game.deck("white"), game.view("white").deck("black")
    assert (white.hand, white.hidden, white.pile, white.burnt) == ((3, 5), 0, 9, (9,))
    assert (black.hand, black.hidden, black.burnt, black.warband) == ((), 2, (12,), "-")
    assert game.belief("black")[12] == 0
    assert sum(game.belief("black").values()) == pytest.approx(2, abs=1e-4)


def test_a_refused_event_changes_nothing() -> None:
    game = Game("battle", "startpos moves e4 d5")
    for events in (["Nf3", "Nf3"], ["e2e5"], ["what"], ["exd5 dice:7/1"], ["wager:0/0"]):
        with pytest.raises(IllegalEventError):
            game.play(*events)
        assert game.events == ["e2e4", "d7d5"]
    with pytest.raises(IllegalEventError, match="no sealed choices"):
        game.play_sealed("exd5", "exd5")
    with pytest.raises(IndexError):
        game.undo(3)
    game.undo(2)
    assert game == Game("battle")


def test_bad_arguments_raise_pythons_kinds_of_error(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="shogi"):
        Game("shogi")
    with pytest.raises(ValueError, match="points=e4:1"):
        Game("battle", "4k3/8/8/8/4P3/8/8/4K3 w - - 0 1 points=e4:1")
    with pytest.raises(ValueError, match="no position"):
        Game("battle", " ")
    with pytest.raises(ValueError, match="1001"):
        Game(draw_clock=1001)
    with pytest.raises(TypeError, match="drawclock.*draw_clock"):
        Game(drawclock=5)  # type: ignore[call-arg]
    with pytest.raises(FileNotFoundError):
        Game("trickster", sheets=tmp_path / "nowhere")
    with pytest.raises(TypeError):
        Game().play(5)  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="random.Random"):
        Game("chance").sample(5)  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="name 'white' or 'black'"):
        Game("trickster").legal()
    with pytest.raises(ValueError, match="chance"):
        Game("battle").sample()
    with pytest.raises(ValueError, match="deal_unknown"):
        Game("trickster", f"{TRICK} hands=5,9/?").play_out(random_bot, random_bot)
    with pytest.raises(IllegalEventError, match="the phase is fight"):
        Game("battle").play("e4 d5 exd5 Qxd5")
    with pytest.raises(ValueError, match="i9"):
        Game().piece_at("i9")


def test_every_house_rule_is_a_typed_keyword() -> None:
    game = Game("trickster", open_hands=True, ceilings=(1, 2, 3, 4, 5, 6), warbands=["veil"])
    rules = game.rules["house_rules"]
    assert (rules["OpenHands"], rules["Ceilings"]) == (True, "1,2,3,4,5,6")
    assert rules["Warbands"] == "veil"
    keywords = {keyword.replace("_", "") for keyword in astragal.HouseRules.__annotations__}
    assert keywords == {name.lower() for name in rules}
    assert eval(repr(game)) == game


def test_the_lists_of_warbands_and_armies_follow_the_rules_and_are_the_callers_own() -> None:
    # Six of twelve cards can be picked in 924 ways, and there is the plain deck.
    for _ in range(2):
        Game("trickster").legal("white").clear()
        assert len(Game("trickster").legal("white")) == 3 * 924 + 1
        assert len(Game("trickster", warbands="iron").legal("black")) == 924 + 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seed_repeats_a_game_and_its_text_and_pickle_restore_it(variant: str) -> None:
    def played(seed: int) -> Game:
        random.seed(seed)
        game = Game(variant, sheets=MARSH, draw_clock=30)
        assert game.play_out(random_bot, random_bot) == game.status()
        return game

    game = played(1)
    assert game.is_over() and game == played(1) != played(2)
    assert {game.score("white"), game.score("black")} in ({0, 1}, {0.5})
    assert Game(variant, game.text(), sheets=MARSH, draw_clock=30).events == game.events
    restored = pickle.loads(pickle.dumps(game))
    assert (restored.events, restored.status()) == (game.events, game.status())


def test_a_view_holds_nothing_of_the_other_hand_in_any_form() -> None:
    def forms(hand: str) -> list[object]:
        view = Game("trickster", f"{TRICK} moves deal:5,9/{hand} d1d5").view("white")
        dealt = view.deal_unknown(random.Random(1))
        pickled = pickle.dumps(view)
        texts = [str(view), repr(view), view.svg(), view.text(), dealt.text()]
        return [*texts, pickled, view.events, view.legal("black"), view.belief("black")]

    assert forms("1,2") == forms("11,12")


def test_a_copy_of_a_view_is_a_view_and_is_independent() -> None:
    view = Game("trickster", f"{TRICK} hands=5,9/1,2", sheets=MARSH).view("black")
    for twin in (view.copy(), copy.deepcopy(view), pickle.loads(pickle.dumps(view))):
        assert isinstance(twin, View) and twin.side == "black" and twin == view
        twin.play("d1d5")
        assert twin.legal() == ["card:1", "card:2", "card:top"] and view.event_count == 0


def test_a_bots_fault_reaches_the_caller_of_play_out() -> None:
    with pytest.raises(ZeroDivisionError):
        Game().play_out(lambda view: str(1 / 0), random_bot)
    with pytest.raises(IllegalEventError, match="e2e5"):
        Game().play_out(lambda view: "e2e5", random_bot)
    with pytest.raises(TypeError, match="not None"):
        Game().play_out(lambda view: None, random_bot)  # type: ignore[arg-type, return-value]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_notebook_gets_a_picture_with_every_piece_and_all_that_it_refers_to(variant: str) -> None:
    game = Game(variant)
    game.play_out(random_bot, random_bot, rng=random.Random(1))
    elements = list(ElementTree.fromstring(game._repr_svg_()).iter())
    used = [it.attrib["href"].removeprefix("#") for it in elements if "href" in it.attrib]
    assert set(used) <= {element.get("id") for element in elements}
    pieces = [piece.side[0] + piece.symbol.upper() for piece in game.piece_map().values()]
    assert sorted(name for name in used if len(name) == 2) == sorted(pieces)


def test_records_of_the_first_release_are_read_and_written_back(tmp_path: Path) -> None:
    released = list(astragal.read_records(ROOT / "tests/released/1.0.0/matches.jsonl"))
    for record in released:
        record.append_to(tmp_path / "again.jsonl")
        assert record.result == record.game().status().result
    assert list(astragal.read_records(tmp_path / "again.jsonl")) == released
    assert released[0] != released[1]


def test_a_link_may_not_overrule_a_house_rule_that_was_asked_for() -> None:
    link = "https://example.org/#variant=battle&DrawClock=10&moves=e2e4"
    assert Game("battle", link) == Game("battle", link, draw_clock=10)
    with pytest.raises(ValueError, match="draw_clock, '10'"):
        Game("battle", link, draw_clock=60)


def test_a_pickled_value_names_only_the_public_module() -> None:
    status = Game().status()
    assert b"_values" not in pickle.dumps(status)
    assert pickle.loads(pickle.dumps(status)) == status


def test_a_damaged_record_hides_none_after_it(tmp_path: Path) -> None:
    path = tmp_path / "games.jsonl"
    with pytest.raises(FileNotFoundError):
        astragal.read_records(path)
    sound = astragal.Record(Game("battle", "1. e4"), white="Zoë").to_json()
    path.write_text(f"{sound.replace('e2e4', 'e2e5')}\r\n{sound}\r\n", encoding="utf-16")
    records = astragal.read_records(path)
    with pytest.raises(ValueError, match="line 1.*e2e5"):
        next(records)
    assert [(record.white, record.result) for record in records] == [("Zoë", "*")]
