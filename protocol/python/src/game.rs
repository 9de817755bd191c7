//! `Game`, and `View`, which is a game as one side may see it.

use crate::arguments::{self, count, keyword, named, optional_side, seed_from};
use crate::errors::{bad_value, illegal};
use crate::values::{self, Value};
use crate::{events, limits};
use astragal::internals::{
    Diagram, Pasted, Record, picture, play_all, read_event, read_pasted, rules_json, waiting,
};
use astragal_engine::playout::{Dealer, Observation, Player, PlayoutError, play_out};
use astragal_engine::{self as engine, Actor, ByColor, Color, Dice, Event, Eyes, Limits, Square};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use std::path::PathBuf;

/// A game of one variant: a starting position and the events since, each checked by the rules.
///
/// `position` is anything that `astragal analyze` reads: a position string, a list of moves or PGN.
/// `sheets` is a folder of further warband sheets. The other keywords are house rules.
#[pyclass(module = "astragal", subclass)]
pub struct Game {
    pub inner: engine::Game,
    /// Whose view this is, if it is one.
    viewer: Option<Color>,
}

/// A copy of a game that holds only what one side may see. Each hidden card is a `?`.
#[pyclass(module = "astragal", extends = Game)]
pub struct View {
    side: Color,
    limits: Limits,
}

impl From<engine::Game> for Game {
    fn from(inner: engine::Game) -> Self {
        Self { inner, viewer: None }
    }
}

impl Game {
    /// The side that is named, or else the viewer, or else the one whose turn it is.
    pub fn side_meant(&self, name: Option<&str>) -> PyResult<Color> {
        match (optional_side(name)?.or(self.viewer), self.inner.status().actor) {
            (Some(side), _) | (None, Actor::Side(side)) => Ok(side),
            (None, Actor::Both) => {
                Err(bad_value("both sides choose now, so name 'white' or 'black'"))
            }
            (None, Actor::Chance | Actor::None) => Ok(self.inner.turn()),
        }
    }

    fn to_json(&self) -> String {
        Record::new(self.inner.clone(), ByColor::default()).to_json()
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "battle", position = None, *, sheets = None, **house_rules))]
    fn new(
        py: Python<'_>,
        variant: &str,
        position: Option<&str>,
        sheets: Option<PathBuf>,
        house_rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let variant = named(variant)?;
        let rules = arguments::rules(py, variant, sheets.as_deref(), house_rules)?;
        let Some(text) = position else { return Ok(engine::Game::new(&rules).into()) };
        let pasted = read_pasted(text, &rules, Some(variant)).map_err(bad_value)?;
        let pasted = pasted.ok_or_else(|| bad_value("the text holds no position"))?;
        let own = pasted.game.rules();
        if let Some(rule) = rules.changed().find(|&rule| own.get(rule) != rules.get(rule)) {
            let (keyword, value) = (keyword(rule), own.get(rule));
            return Err(bad_value(format!("this position brings its own {keyword}, '{value}'")));
        }
        if pasted.is_chess960 {
            py.import("warnings")?.call_method1("warn", (Pasted::CHESS960_WARNING,))?;
        }
        Ok(pasted.game.into())
    }

    /// `battle`, `chance`, `trickster` or `chess`.
    #[getter]
    fn variant(&self) -> &'static str {
        self.inner.rules().variant().name()
    }

    /// The house rules, pools, prices and sheets, as the protocol's `rules` gives them.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> Value<'py> {
        py.import("json")?.call_method1("loads", (rules_json(self.inner.rules()),))
    }

    /// The kind of event that the game is waiting for, such as `move` or `wager`.
    #[getter]
    fn phase(&self) -> &'static str {
        self.inner.status().phase.name()
    }

    /// Who supplies the next event: `white`, `black`, `both`, `chance`, or `none` at the end.
    #[getter]
    fn actor(&self) -> &'static str {
        values::actor(self.inner.status().actor)
    }

    /// The side whose turn it is, or that is to place a piece.
    #[getter]
    fn turn(&self) -> &'static str {
        values::side(self.inner.turn())
    }

    /// The turns since a pawn moved or a piece left the board.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.inner.clock()
    }

    /// The move number, which rises after each of Black's turns.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.inner.move_number()
    }

    /// A new list of the events so far.
    #[getter]
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        events::list(py, self.inner.events())
    }

    /// How many events have been played.
    #[getter]
    fn event_count(&self) -> usize {
        self.inner.events().len()
    }

    /// The phase, who acts in it, and the result if there is one.
    fn status<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::status(py, self.inner.status())
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.inner.status().outcome.is_some()
    }

    /// Whether the side whose turn it is stands in check. Only chess and Chance Chess have check.
    fn is_check(&self) -> bool {
        self.inner.in_check()
    }

    /// A side's score in a finished game: 1, 0.5 or 0. None before the end.
    fn score(&self, side: &str) -> PyResult<Option<f64>> {
        let side = named(side)?;
        Ok(self.inner.status().outcome.map(|outcome| outcome.score(side)))
    }

    /// What a side may choose now, or nothing if it is not to act. The side must be named when both
    /// choose, unless this is a view.
    #[pyo3(signature = (side = None))]
    fn legal<'py>(&self, py: Python<'py>, side: Option<&str>) -> PyResult<Bound<'py, PyList>> {
        events::legal(py, &self.inner, self.side_meant(side)?)
    }

    /// A side's choice if it has exactly one, and otherwise None.
    #[pyo3(signature = (side = None))]
    fn forced<'py>(
        &self,
        py: Python<'py>,
        side: Option<&str>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        events::optional(py, self.inner.forced(self.side_meant(side)?))
    }

    /// Every way that a throw, deal or draw can go, with exact probabilities. Throws with one result
    /// are merged. Empty unless the actor is chance.
    fn outcomes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.inner.outcomes().into_iter().map(|outcome| values::outcome(py, outcome)).collect()
    }

    /// The exact odds of each result of the throw that is owed. Empty if none is.
    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let odds = PyDict::new(py);
        for (name, chance) in self.inner.odds().iter().flat_map(|odds| odds.iter()) {
            odds.set_item(name, values::fraction(py, chance)?)?;
        }
        Ok(odds)
    }

    /// A fair throw, deal or draw, which is not played. It comes from `rng`, or the module `random`.
    #[pyo3(signature = (rng = None))]
    fn sample<'py>(&self, py: Python<'py>, rng: Option<&Bound<'_, PyAny>>) -> Value<'py> {
        let event = self.inner.sample(&mut Dice::new(seed_from(py, rng)?)).map_err(bad_value)?;
        events::to_python(py, event)
    }

    /// Plays all of these events, or raises `IllegalEventError` and plays none. A move may be in
    /// algebraic notation, and a string may hold several events with spaces between them.
    #[pyo3(signature = (*events))]
    fn play(&mut self, events: &Bound<'_, PyTuple>) -> PyResult<()> {
        let texts: Vec<PyBackedStr> = events.extract()?;
        // An event from `legal` or `sample` need not be compared with each move's algebraic name.
        // But `B1c3` names a bishop, though it would also read as a move from b1.
        if let [text] = &texts[..]
            && (!text.starts_with('B') || text.contains('@'))
            && text.parse().and_then(|event| self.inner.play(event)).is_ok()
        {
            return Ok(());
        }
        let words = texts.iter().flat_map(|text| text.split_whitespace()).map(String::from);
        play_all(&mut self.inner, &words.collect::<Vec<_>>()).map_err(illegal)
    }

    /// Plays both sides' sealed choices, such as `wager:2` and `wager:0`, as one event.
    fn play_sealed(&mut self, white: &str, black: &str) -> PyResult<()> {
        if self.inner.status().actor != Actor::Both {
            return Err(illegal(format!("no sealed choices are owed: {}", waiting(&self.inner))));
        }
        let white = events::choice(&self.inner, Color::White, white)?;
        let black = events::choice(&self.inner, Color::Black, black)?;
        let event = Event::join(white, black).expect("both are choices of this phase");
        self.inner.play(event).map_err(illegal)
    }

    /// Plays the game to its end between two bots, and returns the last status. A bot is a function
    /// from a view to a choice, and is not asked when it has only one.
    #[pyo3(signature = (white, black, *, rng = None))]
    fn play_out<'py>(
        &mut self,
        py: Python<'py>,
        white: Bound<'py, PyAny>,
        black: Bound<'py, PyAny>,
        rng: Option<&Bound<'_, PyAny>>,
    ) -> Value<'py> {
        if !Color::ALL.iter().all(|&side| self.inner.knows_hand(side)) {
            return Err(bad_value(
                "both hands must be known; deal_unknown() deals the hidden cards",
            ));
        }
        let mut dealer = Dealer::new(seed_from(py, rng)?);
        match play_out(&mut self.inner, &mut (Function(white), Function(black)), &mut dealer) {
            Ok(_) => self.status(py),
            Err(PlayoutError::Player(_, raised)) => Err(raised),
            Err(error) => Err(bad_value(error)),
        }
    }

    /// Takes back the last `count` events. It raises `IndexError` if there are not so many.
    #[pyo3(signature = (count = 1))]
    fn undo(&mut self, count: i128) -> PyResult<()> {
        let undone = self.inner.undo(self::count("count", count, 0)?);
        undone.map_err(|error| PyIndexError::new_err(error.to_string()))
    }

    /// The piece on a square such as `e4`, or None. In mid-turn the board is as the turn found it.
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        values::piece(py, &self.inner, named(square)?)
    }

    /// Every piece on the board, by its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for square in Square::all().filter(|&square| self.inner.piece_on(square).is_some()) {
            pieces.set_item(square.to_string(), values::piece(py, &self.inner, square)?)?;
        }
        Ok(pieces)
    }

    /// The piece that a choice would try to capture. None unless it is such a move.
    fn victim<'py>(&self, py: Python<'py>, choice: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Event::Move(mv) = read_event(&self.inner, choice).map_err(illegal)? else {
            return Ok(None);
        };
        self.inner
            .check_half(self.inner.turn(), engine::Half::Chosen(Event::Move(mv)))
            .map_err(illegal)?;
        self.inner.victim(mv).map_or(Ok(None), |square| values::piece(py, &self.inner, square))
    }

    /// The latest attempted capture, as far as it has gone. None before the first.
    fn contest<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.contest().map(|contest| values::contest(py, contest)).transpose()
    }

    /// A side's cards in Trickster's Chess. It raises `ValueError` in the other variants.
    fn deck<'py>(&self, py: Python<'py>, side: &str) -> Value<'py> {
        values::deck(py, self.inner.deck(named(side)?, Eyes::All).ok_or_else(no_cards)?)
    }

    /// The letters of the pieces that a side has yet to place, such as `KQPP`.
    fn reserve(&self, side: &str) -> PyResult<String> {
        Ok(self.inner.reserve(named(side)?).to_string())
    }

    /// For each card from 1 to 12, the chance that a side holds it, judged from public events alone.
    /// It raises `ValueError` in a variant without cards.
    fn belief<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyDict>> {
        values::belief(py, self.inner.belief(named(side)?))?.ok_or_else(no_cards)
    }

    /// A copy that holds only what a side may see.
    fn view<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, View>> {
        let side = named(side)?;
        View::create(py, seen_by(&self.inner, Eyes::Side(side)), side, Limits::new())
    }

    /// A copy that holds only what a spectator may see.
    fn public(&self) -> Self {
        seen_by(&self.inner, Eyes::Public).into()
    }

    /// A copy with a card for each `?`. Every deal that fits the events is equally likely.
    #[pyo3(signature = (rng = None))]
    fn deal_unknown(&self, py: Python<'_>, rng: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Ok(self.inner.deal_unknown(&mut Dice::new(seed_from(py, rng)?)).into())
    }

    /// The position string of this turn's start, then `moves` and the turn's events if it has any.
    fn fen(&self) -> String {
        self.inner.fen(Eyes::All)
    }

    /// The whole game, as it follows the protocol's word `position`.
    fn text(&self) -> String {
        self.inner.text(Eyes::All)
    }

    /// A legal move in algebraic notation.
    fn san(&self, r#move: &str) -> PyResult<Option<String>> {
        Ok(self.inner.san(self.inner.parse_move(r#move).map_err(illegal)?))
    }

    /// The board as an SVG picture, with the points or cards that this game knows of.
    fn svg(&self) -> String {
        picture(&self.inner, Eyes::All)
    }

    /// An independent copy.
    fn copy<'py>(this: &Bound<'py, Self>) -> Value<'py> {
        let (py, game) = (this.py(), this.try_borrow()?.inner.clone());
        let Ok(view) = this.cast::<View>() else {
            return Ok(Bound::new(py, Self::from(game))?.into_any());
        };
        let view = view.try_borrow()?;
        Ok(View::create(py, game, view.side, view.limits.clone())?.into_any())
    }

    fn __copy__<'py>(this: &Bound<'py, Self>) -> Value<'py> {
        Self::copy(this)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(this: &Bound<'py, Self>, _memo: &Bound<'_, PyAny>) -> Value<'py> {
        Self::copy(this)
    }

    /// A game is pickled as its record, which holds its house rules and sheets.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        Ok((unpickle, (self.to_json(), self.viewer.map(values::side))))
    }

    #[staticmethod]
    fn _unpickle<'py>(py: Python<'py>, json: &str, viewer: Option<&str>) -> Value<'py> {
        let game = Self::from(Record::from_json(json).map_err(bad_value)?.game);
        match viewer {
            Some(side) => game.view(py, side).map(Bound::into_any),
            None => Bound::new(py, game).map(Bound::into_any),
        }
    }

    /// Two games are equal if their rules, their starts and their events are.
    fn __eq__(&self, other: &Self) -> bool {
        let [ours, theirs] = [&self.inner, &other.inner];
        let start = |game: &engine::Game| game.truncated(0).fen(Eyes::All);
        ours.rules() == theirs.rules()
            && ours.events() == theirs.events()
            && start(ours) == start(theirs)
    }

    fn __str__(&self) -> String {
        format!("{}{}", Diagram::new(&self.inner, Eyes::All), waiting(&self.inner))
    }

    fn __repr__(&self) -> String {
        let rules = self.inner.rules();
        let house =
            rules.changed().map(|rule| format!(", {}='{}'", keyword(rule), rules.get(rule)));
        let game =
            format!("Game('{}', '{}'{})", self.variant(), self.fen(), String::from_iter(house));
        self.viewer.map_or_else(|| game.clone(), |side| format!("{game}.view('{side}')"))
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}

/// A record, and the viewer if there is one.
type Pickled = (String, Option<&'static str>);

fn no_cards() -> PyErr {
    bad_value("only trickster has cards")
}

/// Hiding cards replays a game, which one without cards is spared.
fn seen_by(game: &engine::Game, eyes: Eyes) -> engine::Game {
    if game.deck(Color::White, eyes).is_some() { game.seen_by(eyes) } else { game.clone() }
}

impl View {
    /// `seen` must hide all that the side may not see.
    fn create(
        py: Python<'_>,
        seen: engine::Game,
        side: Color,
        limits: Limits,
    ) -> PyResult<Bound<'_, Self>> {
        let game = PyClassInitializer::from(Game { inner: seen, viewer: Some(side) });
        Bound::new(py, game.add_subclass(Self { side, limits }))
    }
}

#[pymethods]
impl View {
    /// Whose view it is.
    #[getter]
    fn side(&self) -> &'static str {
        values::side(self.side)
    }

    /// The limits that a GUI or referee has set for this choice, as keywords for `Searcher.search`.
    #[getter]
    fn limits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        limits::to_keywords(py, &self.limits, self.side)
    }
}

/// A bot: a Python function from a view to a choice.
pub struct Function<'py>(pub Bound<'py, PyAny>);

impl Function<'_> {
    /// Its choice, which has been checked. `seen` must hide all that the side may not see.
    pub fn ask(&self, seen: &engine::Game, side: Color, limits: Limits) -> PyResult<Event> {
        let answer = self.0.call1((View::create(self.0.py(), seen.clone(), side, limits)?,))?;
        let Ok(text) = answer.cast::<PyString>() else {
            let cause = format!("a bot must return one of view.legal(), not {}", answer.repr()?);
            return Err(PyTypeError::new_err(cause));
        };
        events::choice(seen, side, text.to_str()?)
    }
}

/// Shows a bot a side's view of a game, and returns its choice, which has been checked.
#[pyfunction]
pub fn ask<'py>(bot: Bound<'py, PyAny>, game: &Game, side: &str) -> Value<'py> {
    let (py, side) = (bot.py(), named(side)?);
    let choice = Function(bot).ask(&seen_by(&game.inner, Eyes::Side(side)), side, Limits::new())?;
    events::to_python(py, choice)
}

impl Player for Function<'_> {
    type Error = PyErr;

    fn choose(&mut self, seen: &Observation<'_>) -> PyResult<Event> {
        self.ask(&seen.to_game(), seen.side(), Limits::new())
    }
}
