//! Testing a world's balance, one game at a time, so that it stops when its author leaves.

use std::time::{Duration, Instant};

use turnpike_engine::{
    bot::play_turn,
    model::{Key, World},
    text::victory_conditions,
};

use crate::app::{
    App,
    error::{Error, Result},
    gates::Gate,
    identity::Organiser,
    limits,
};

const MOST_TURNS: u32 = 100;
const MOST_PLACES: usize = 10_000;
const MOST_ARMIES: usize = 1_000;
const LONGEST_GAME: Duration = Duration::from_secs(15);

impl App {
    /// The winners of a game between computer players: none if it was drawn, or did not end.
    pub async fn try_world(&self, organiser: &Organiser, id: i64, game: u32) -> Result<Vec<Key>> {
        self.count_against(
            &limits::GAMES_AN_ORGANISER,
            organiser.email.as_deref().unwrap_or_default(),
        )
        .await?;
        let checked = self
            .inspect(organiser, &self.kept_world(organiser, id).await?, &mut Vec::new())
            .await?;
        self.run_after(vec![Gate::Trials, Gate::Visitors], move || {
            let is_sound = checked.inspection.flaws.iter().all(|flaw| flaw.is_warning);
            let world = checked.inspection.world.as_ref().filter(|_| is_sound);
            play(
                world.ok_or_else(|| Error::invalid("mend the world's faults first"))?,
                &game.to_string(),
            )
        })
        .await
    }
}

fn play(world: &World, seed: &str) -> Result<Vec<Key>> {
    let too_large = || {
        Error::TooLarge(
            "This world is too large to test here. Download it, and give it to \
            `turnpike simulate`."
                .to_owned(),
        )
    };
    if victory_conditions(world.setting(), None).is_empty() || world.setting().players().count() < 2
    {
        return Err(Error::invalid("a test needs two factions, and a way to win"));
    }
    if world.setting().map.places.ids().len() > MOST_PLACES || world.armies().len() > MOST_ARMIES {
        return Err(too_large());
    }
    let (began, mut world) = (Instant::now(), world.clone());
    for _ in 0..MOST_TURNS {
        if let Some(conclusion) = &world.board().conclusion {
            return Ok(conclusion.winners.clone());
        }
        if began.elapsed() > LONGEST_GAME {
            return Err(too_large());
        }
        world = play_turn(&world, seed).world;
    }
    Ok(Vec::new())
}
