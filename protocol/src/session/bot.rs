//! A session whose choices somebody else's function makes, so that a bot needs no protocol code.

use super::job::Searcher;
use super::options::Setting;
use super::{Request, Session};
use crate::text::{BestMove, Command, Go, Refusal, Reply, sanitize};
use astragal_engine::{Color, Control, Event, Eyes, Game, Limits};

const LONGEST_NAME: usize = 100;

/// What takes the place of the search.
pub trait Bot {
    /// A legal choice of a side that is to act. `seen` hides all that the side may not see.
    ///
    /// # Errors
    /// With the reason that the GUI is given in place of a choice.
    fn choose(&mut self, seen: Game, side: Color, limits: &Limits) -> Result<Event, Refusal>;

    /// Restarts its random choices from the option `Seed`, in which 0 asks for the system's.
    fn reseed(&mut self, seed: u64);
}

/// The engine's end of the protocol for a [`Bot`]. It obeys one command at a time, so even `stop`
/// and `isready` wait while the bot thinks.
pub struct BotSession {
    session: Session,
    /// Takes the options that the bot does not announce, and runs `bench` and `go perft`.
    searcher: Searcher,
    introduction: [Reply; 2],
    seed: u64,
    /// The answer to a `go infinite` or `go ponder`, until the GUI asks for it.
    held_back: Option<BestMove>,
}

impl BotSession {
    /// Hands a session's `go` over to a bot with this name and author.
    pub fn new(session: Session, name: &str, author: &str) -> Self {
        let [name, author] = [name, author].map(|text| sanitize(text, LONGEST_NAME));
        Self {
            searcher: session.new_searcher(),
            session,
            introduction: [Reply::Name(name), Reply::Author(author)],
            seed: 0,
            held_back: None,
        }
    }

    /// Obeys a request, and says whether more may follow.
    pub fn obey(&mut self, request: Request, bot: &mut impl Bot) -> bool {
        if !request.only_reads() {
            self.release();
        }
        match &request {
            Request::Valid(Command::Quit) => return false,
            Request::Valid(Command::Uci) => self.introduce(),
            Request::Valid(Command::Go(go)) => self.go(go, bot),
            _ => {
                self.pass_seed_on(&request, bot);
                if let Some(job) = self.session.obey(request, &mut self.searcher, Control::new()) {
                    job.run(&mut self.searcher);
                }
            }
        }
        !self.session.output().is_closed()
    }

    /// Sends the answer that was held back, if there is one.
    pub fn release(&mut self) {
        if let Some(answer) = self.held_back.take() {
            self.session.output().say(Reply::BestMove(answer));
        }
    }

    /// Announces the options of the rules and `Seed`. Those of the search mean nothing to a bot.
    fn introduce(&self) {
        let options = self.session.options.iter().filter(|(setting, _)| {
            matches!(
                setting,
                Setting::Variant | Setting::House(_) | Setting::Sheets | Setting::Seed
            )
        });
        let options = options.map(|(_, spec)| Reply::Option(spec.clone()));
        let lines = self.introduction.iter().cloned().chain(options).chain([Reply::UciOk]);
        self.session.output().say_all(lines);
    }

    fn pass_seed_on(&mut self, request: &Request, bot: &mut impl Bot) {
        match request {
            Request::Valid(Command::SetOption { name, value: Some(value) })
                if name.eq_ignore_ascii_case("Seed") =>
            {
                if let Ok(seed) = value.parse() {
                    self.seed = seed;
                    bot.reseed(seed);
                }
            }
            Request::Valid(Command::NewGame) if self.seed != 0 => bot.reseed(self.seed),
            _ => {}
        }
    }

    fn go(&mut self, go: &Go, bot: &mut impl Bot) {
        let chosen = self.session.asked_about(go).and_then(|(game, side)| {
            let mut choose = || bot.choose(game.seen_by(Eyes::Side(side)), side, &go.limits);
            // Plain chess has legal moves even in the draws that it leaves to the GUI.
            (!game.legal(side).is_empty()).then(&mut choose).transpose()
        });
        match chosen {
            Ok(best) => self.held_back = Some(BestMove { best, ponder: None }),
            Err(refusal) => self.session.refuse("go", &refusal),
        }
        if !go.limits.infinite && !go.limits.ponder {
            self.release();
        }
    }
}
