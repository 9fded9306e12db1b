//! The rules that can be worked out from a board or a view: movement, rivers, banks, battle, money
//! and victory.
//!
//! Each is a pure function with a typed answer. None knows how an order is spelt.

mod battle;
mod couriers;
mod economy;
mod land;
mod market;
mod movement;
mod odds;
mod seasons;
mod supply;
mod tactical;
mod victory;
mod waterways;

pub(crate) use self::{
    battle::{BattleResult, BattleSide, Fighter, Post, fight, pursue, take_losses},
    couriers::{headquarters, way_of_a_courier},
    economy::{can_raise, income, recruits_at},
    land::{can_found, claimants, counts_for, has_room_for_a_village},
    market::{market_at, prices_with_a_market, worth_carrying},
    movement::{Mover, slope},
    odds::MOST_SQUADS_FOR_ODDS,
    seasons::advance_calendar,
    supply::{Eater, Feeding, FoodSource, Keeper, Lines, Reached, harvest, village_harvest},
    tactical::{Field, Shifts, are_on_one_bank},
    victory::{holds, holds_enough, judge, score_in, team_sales, with_their_teams},
    waterways::{
        Bank, Jetsam, Network, RiverHome, Voyage, bank_steps, founder, is_stranded, jettison,
        lighten, river_home,
    },
};
pub use self::{
    battle::{Ending, Round},
    economy::Unraisable,
    market::prices,
    movement::{Hindrance, Journey, Obstacle, Planner, Reach, SquareEntry, Stop},
    odds::{NoOdds, Odds},
    supply::{FORECAST_TURNS, Forecast, forage, reach_of_supply},
    tactical::Marcher,
    victory::score,
    waterways::{Hand, RiverOrder},
};
