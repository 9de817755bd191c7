//! Playing a game out, with its luck counted.

use astragal_engine::playout::{Dealer, Player, next_event};
use astragal_engine::{Actor, Game, Searcher};
use std::convert::Infallible;

/// Plays on until the game is over, and returns White's luck. Before each event `goes_on` is shown
/// the game and White's luck so far, and may stop it there.
pub fn play_on(
    game: &mut Game,
    players: &mut impl Player<Error = Infallible>,
    seed: u64,
    mut goes_on: impl FnMut(&Game, f64) -> bool,
) -> f64 {
    let (mut dealer, mut judge, mut luck) = (Dealer::new(seed), Searcher::new(), 0.0);
    while goes_on(game, luck)
        && let Some(event) = next_event(game, players, &mut dealer).expect("they keep the rules")
    {
        if game.status().actor == Actor::Chance {
            luck += judge.luck(game, event);
        }
        game.play(event).expect("the event is legal");
    }
    luck
}
