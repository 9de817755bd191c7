//! What each command does to the current game and the options.

use super::job::{Job, Searcher, Task};
use super::options::{self, Setting};
use super::{Output, Request, Storage, load_sheets, queries};
use crate::record::pasted;
use crate::text::{BestMove, Command, FileError, Go, OptionSpec, Refusal, Reply};
use astragal_engine::internals::net_variant;
use astragal_engine::{Actor, Color, Control, Dice, Game, Host, Phase, Rules, Variant};
use std::{path::Path, sync::Arc};

/// All that the engine has been told.
pub struct Session {
    output: Output,
    host: Arc<dyn Host>,
    storage: Box<dyn Storage>,
    /// The options, with the command line's rules as their defaults.
    pub(super) options: Vec<(Setting, OptionSpec)>,
    rules: Rules,
    /// None after a refused `position`.
    game: Option<Game>,
    /// The words of the `position` that made the game, until anything else changes it.
    position: Option<String>,
    dice: Dice,
    /// A twin of the searcher that never searches, so that a query need not wait for one that does.
    evaluator: Searcher,
    /// The variant of the network that `EvalFile` names.
    net_variant: Option<Variant>,
    debug: bool,
}

impl Session {
    /// A session at `startpos`, which asks nothing of the system but through `host` and `storage`.
    /// `sheets` is the folder that the rules' added sheets came from.
    pub fn hosted(
        rules: Rules,
        sheets: Option<&Path>,
        output: Output,
        host: Arc<dyn Host>,
        storage: Box<dyn Storage>,
    ) -> Self {
        Self {
            output,
            storage,
            options: options::all(&rules, sheets),
            game: Some(Game::new(&rules)),
            rules,
            position: None,
            dice: Dice::new(host.entropy()),
            evaluator: Searcher::with_host(host.clone()),
            host,
            net_variant: None,
            debug: false,
        }
    }

    /// A searcher on the same host, to give to [`obey`](Self::obey).
    pub fn new_searcher(&self) -> Searcher {
        Searcher::with_host(self.host.clone())
    }

    /// The rules that its options have set.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where its replies go.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Answers a request that [only reads](Request::only_reads).
    pub fn answer(&mut self, request: Request) {
        let command = match request {
            Request::Valid(command) => command,
            Request::Refused { name, refusal } => return self.refuse(&name, &refusal),
        };
        let answer = match &command {
            Command::IsReady => Ok(Reply::ReadyOk.to_string()),
            Command::Debug(on) => return self.debug = *on,
            Command::Eval => {
                let game = self.game.as_ref().ok_or_else(no_position);
                game.map(|game| queries::evaluation(&self.evaluator.evaluate(game)))
            }
            Command::Query(query) => {
                let game = self.game.as_ref().ok_or_else(no_position);
                queries::answer(query, &self.rules, game, &mut self.evaluator)
            }
            _ => unreachable!("{command} does more than read"),
        };
        match answer {
            Ok(text) => self.output.say(text),
            Err(refusal) => self.refuse(Command::name_in(&command.to_string()), &refusal),
        }
    }

    /// Obeys any request while no search is under way. What takes time is returned as a job, which
    /// `control` will stop.
    pub fn obey(
        &mut self,
        request: Request,
        searcher: &mut Searcher,
        control: Control,
    ) -> Option<Job> {
        let only_reads = request.only_reads();
        let command = match request {
            Request::Valid(command) if !only_reads => command,
            other => {
                self.answer(other);
                return None;
            }
        };
        match self.execute(&command, searcher) {
            Ok(task) => task.map(|task| Job { task, control, output: self.output.clone() }),
            Err(refusal) => {
                self.refuse(Command::name_in(&command.to_string()), &refusal);
                None
            }
        }
    }

    fn execute(
        &mut self,
        command: &Command,
        searcher: &mut Searcher,
    ) -> Result<Option<Task>, Refusal> {
        match command {
            Command::Go(go) => return self.search(go).map(Some),
            Command::Perft(depth) => return Ok(Some(Task::Perft(self.game()?.clone(), *depth))),
            Command::Bench => return Ok(Some(Task::Bench(self.host.clone()))),
            Command::Uci => {
                self.introduce();
                // The GUI is still reading the options, and no clock runs yet.
                astragal_engine::internals::allocate_table(searcher);
            }
            Command::SetOption { name, value } => self.set(name, value.as_deref(), searcher)?,
            Command::NewGame => {
                searcher.new_game();
                self.restart();
            }
            Command::Position(text) => self.set_position(text)?,
            Command::Play(words) => {
                pasted::play_all(self.game_to_change()?, words)?;
                self.output.say("play ok");
            }
            Command::Undo(count) => {
                self.game_to_change()?.undo(*count)?;
                self.output.say("undo ok");
            }
            Command::Sample => {
                let event = self.game.as_ref().ok_or_else(no_position)?.sample(&mut self.dice)?;
                self.output.say(format_args!("sample {event}"));
            }
            // Signals are the schedule's business, and the rest only read.
            _ => {}
        }
        Ok(None)
    }

    /// Sends the error, and does the little that two commands do even when they are refused.
    pub(super) fn refuse(&mut self, name: &str, refusal: &Refusal) {
        self.output.say(Reply::refusal(name, refusal));
        if name.eq_ignore_ascii_case("position") {
            (self.game, self.position) = (None, None);
        } else if name.eq_ignore_ascii_case("go") {
            self.output.say(Reply::BestMove(BestMove::default()));
        }
    }

    fn game(&self) -> Result<&Game, Refusal> {
        self.game.as_ref().ok_or_else(no_position)
    }

    fn game_to_change(&mut self) -> Result<&mut Game, Refusal> {
        self.position = None;
        self.game.as_mut().ok_or_else(no_position)
    }

    fn restart(&mut self) {
        (self.game, self.position) = (Some(Game::new(&self.rules)), None);
    }

    fn introduce(&self) {
        let name = Reply::Name(format!("Astragal {}", env!("CARGO_PKG_VERSION")));
        let author = Reply::Author("the Astragal project".into());
        let options = self.options.iter().map(|(_, spec)| Reply::Option(spec.clone()));
        self.output.say_all([name, author].into_iter().chain(options).chain([Reply::UciOk]));
    }

    fn set_position(&mut self, text: &str) -> Result<(), Refusal> {
        if self.extend_position(text).is_none() {
            self.game = Some(Game::parse(&self.rules, text)?);
        }
        self.position = Some(text.into());
        Ok(())
    }

    /// A GUI sends the whole game before each move. Playing only what is new keeps the cost of a
    /// move from growing with the game. On failure the game is to be read afresh.
    fn extend_position(&mut self, text: &str) -> Option<()> {
        let game = self.game.as_mut().filter(|game| !game.events().is_empty())?;
        let rest = text.strip_prefix(self.position.as_deref()?)?;
        let events = if rest.is_empty() { rest } else { rest.strip_prefix(' ')? };
        events.split_whitespace().try_for_each(|word| game.play(word.parse().ok()?).ok())
    }

    fn search(&self, go: &Go) -> Result<Task, Refusal> {
        let (game, side) = self.asked_about(go)?;
        Ok(Task::Search(game.view(side), go.limits.clone()))
    }

    /// The game and the side that a `go` asks about.
    pub(super) fn asked_about(&self, go: &Go) -> Result<(&Game, Color), Refusal> {
        let game = self.game()?;
        let status = game.status();
        let side = match (go.side, status.actor) {
            (Some(side), _) | (None, Actor::Side(side)) => side,
            (None, Actor::Both) => {
                let cause = "both sides choose now, so expected 'side white' or 'side black'";
                return Err(Refusal::new(status.phase, cause));
            }
            (None, Actor::Chance | Actor::None) => game.turn(),
        };
        if status.phase == Phase::Card && !game.knows_hand(side) {
            return Err(Refusal::new(
                side,
                "expected this side's hand to be known, to choose a card",
            ));
        }
        if self.debug {
            self.output.say(Reply::Remark(format!("searching for {side}: {status}")));
        }
        Ok((game, side))
    }

    /// Sets an option, of this session or of the searcher.
    pub fn set(
        &mut self,
        name: &str,
        value: Option<&str>,
        searcher: &mut Searcher,
    ) -> Result<(), Refusal> {
        let (setting, spec) = options::find(&self.options, name)?;
        let value = options::Value::of(spec, value)?;
        match setting {
            Setting::Variant => self.rules.set_variant(value.text().parse()?),
            Setting::House(rule) => self.rules.set(rule, value.text())?,
            Setting::Sheets => match value.path() {
                Some(folder) => load_sheets(&mut self.rules, &*self.storage, folder)?,
                None => self.rules.remove_added_sheets(),
            },
            Setting::Hash => searcher.set_hash(value.number()?)?,
            Setting::Threads => searcher.set_threads(value.number()?)?,
            Setting::Lines => searcher.set_lines(value.number()?)?,
            Setting::Skill => searcher.set_skill(value.number()?)?,
            Setting::Overhead => searcher.set_overhead(value.milliseconds()?),
            Setting::Wdl => searcher.set_wdl(value.switch()?),
            Setting::ClearHash => searcher.clear_hash(),
            // The option tells a GUI that it may send `go ponder`, which works either way.
            Setting::Ponder => _ = value.switch()?,
            Setting::Seed => {
                let seed = value.seed()?;
                searcher.set_seed(seed);
                // With the search's own seed, the dice would echo its draws from mixes.
                self.dice = Dice::new(if seed == 0 { self.host.entropy() } else { !seed });
            }
            Setting::Net => {
                let searchers = [searcher, &mut self.evaluator];
                self.net_variant = set_net(&*self.storage, value.path(), searchers)?;
            }
            #[cfg(feature = "lab")]
            Setting::Lab => {
                searcher.tune(value.text())?;
                self.evaluator.tune(value.text())?;
            }
        }
        if matches!(setting, Setting::Variant | Setting::House(_) | Setting::Sheets) {
            self.restart();
        }
        if let (Setting::Variant | Setting::Net, Some(warning)) = (setting, self.idle_network()) {
            self.output.say(Reply::Remark(format!("warning: {warning}")));
        }
        Ok(())
    }

    /// Why `EvalFile` has no effect, if it names a network of another variant. That is no error,
    /// since a GUI may set the variant afterwards.
    pub fn idle_network(&self) -> Option<String> {
        let played = self.rules.variant();
        let other = self.net_variant.filter(|&variant| variant != played)?;
        Some(format!("EvalFile is a network for {other}, so it is not used in {played}"))
    }
}

/// Gives searchers a file's network, or their own again, and says which variant the file is for.
fn set_net(
    storage: &dyn Storage,
    file: Option<&Path>,
    searchers: [&mut Searcher; 2],
) -> Result<Option<Variant>, Refusal> {
    let Some(file) = file else {
        searchers.into_iter().for_each(|searcher| searcher.unload_net());
        return Ok(None);
    };
    let bytes = storage.network(file)?;
    // It is read once before any is unloaded, since the net in use must outlive a damaged file.
    let variant = net_variant(&bytes).map_err(|why| FileError::new(file, why))?;
    for searcher in searchers {
        searcher.unload_net();
        searcher.load_net(&bytes)?;
    }
    Ok(Some(variant))
}

fn no_position() -> Refusal {
    Refusal::because("there is no position, since the last was refused; expected 'position' first")
}
