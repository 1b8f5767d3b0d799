//! The computer against itself.

use super::{Plan, fingerprint};
use crate::game::{Game, Position, Variant};
use crate::search::{Limits, Opponent};

/// So that games differ, the players misjudge positions by up to this much, in hundredths of a pawn.
/// Random opening moves would vary them too, but hide the advantage of moving first under blunders.
const OPENING_NOISE: u16 = 100;
const OPENING_PLIES: usize = 8;
const LATER_NOISE: u16 = 20;

/// A variant, and a player that has studied it.
pub(crate) struct SelfPlay {
    variant: Variant,
    /// With none, each game draws its own set-up if the variant is shuffled.
    start: Option<Position>,
    player: Opponent,
}

impl SelfPlay {
    pub fn new(variant: Variant, start: Option<Position>) -> SelfPlay {
        SelfPlay { player: Opponent::new(variant.rules(), Opponent::SMALL_TABLE), variant, start }
    }

    /// Plays to the end or to the plan's last ply. `None` if it was told to stop first.
    pub fn play(&self, plan: &Plan, number: u32, stop: &dyn Fn() -> bool) -> Option<Game> {
        let mut random = fastrand::Rng::with_seed(fingerprint([&*plan.seed.to_string(), &*number.to_string()]));
        let set_up = random.u32(..).into();
        let mut game = self.start.clone().map_or_else(|| Game::from_seed(&self.variant, Some(set_up)), Game::new);
        // Each side misjudges in its own way, and keeps its own memory.
        let mut players = [(); 2].map(|()| (self.player.clone(), random.u64(..)));
        while game.moves().len() < plan.max_plies as usize && game.outcome().is_none() {
            let (player, seed) = &mut players[game.board().turn() as usize];
            let noise = if game.moves().len() < OPENING_PLIES { OPENING_NOISE } else { LATER_NOISE };
            let limits = Limits { nodes: Some(plan.nodes), seed: *seed, noise, ..Limits::default() };
            let report = player.think(self.variant.rules(), game.boards(), &limits, stop, &mut |_| {});
            game.push(report.filter(|_| !stop())?.best().clone());
        }
        Some(game)
    }
}
