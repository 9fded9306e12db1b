//! B: one battle between two sides. The work grows with squads and rounds, never with soldiers
//! (B3).

mod bodies;
mod pursuit;
mod ruled;
mod side;
mod strike;

use serde::{Deserialize, Serialize};

use self::{bodies::Bodies, strike::Phase};
pub(crate) use self::{
    pursuit::pursue,
    ruled::take_losses,
    side::{BattleSide, Fighter, Post},
};
use crate::model::{BattleFigures, Dice, is_default};

/// How the loser lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Routed,
    Destroyed,
    /// The attacker had not won when the rounds ran out.
    Withdrew,
    /// B5: the GM entered the result.
    Ruled,
    /// J5: the GM declared a draw. The side that stays on the field is given as the winner.
    Drawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Round {
    /// Only ranged squads struck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volley: bool,
    /// B7: the winner ran down some of the beaten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pursuit: bool,
    pub attacker_lost: u64,
    pub defender_lost: u64,
}

pub(crate) struct BattleResult {
    pub attacker_won: bool,
    pub ending: Ending,
    pub rounds: Vec<Round>,
}

/// Fights until a side routs or the rounds run out, leaving the losses in the sides.
pub(crate) fn fight<'a>(
    attacker: &mut BattleSide<'a>,
    defender: &mut BattleSide<'a>,
    figures: &BattleFigures,
    dice: &mut Dice,
) -> BattleResult {
    if !attacker.setting.rules.tactics.bodies {
        return fight_rounds(attacker, defender, figures, dice);
    }
    let ((ours, mut attacking), (theirs, mut defending)) =
        (Bodies::of(attacker), Bodies::of(defender));
    let result = fight_rounds(&mut attacking, &mut defending, figures, dice);
    ours.dismiss(&attacking, attacker);
    theirs.dismiss(&defending, defender);
    result
}

fn fight_rounds<'a>(
    attacker: &mut BattleSide<'a>,
    defender: &mut BattleSide<'a>,
    figures: &BattleFigures,
    dice: &mut Dice,
) -> BattleResult {
    let opens_with_volley =
        attacker.fighters.iter().chain(&defender.fighters).any(|fighter| fighter.unit.ranged);
    let mut rounds = Vec::new();
    for number in 1..=usize::from(figures.rounds.get()) {
        let phase = match number - usize::from(opens_with_volley) {
            0 => Phase::Volley,
            1 => Phase::FirstClash,
            _ => Phase::Melee,
        };
        // Both sides strike before either falls, so that neither gains from going first.
        let to_defender = strike::harm(attacker, defender, phase, figures, dice);
        let to_attacker = strike::harm(defender, attacker, phase, figures, dice);
        let attacker_lost = attacker.suffer(&to_attacker, number, figures, dice);
        let defender_lost = defender.suffer(&to_defender, number, figures, dice);
        rounds.push(Round {
            volley: phase == Phase::Volley,
            pursuit: false,
            attacker_lost,
            defender_lost,
        });

        if attacker.is_routed(figures) || defender.is_routed(figures) {
            let attacker_won = attacker.fared_better_than(defender);
            let (winner, loser) =
                if attacker_won { (attacker, defender) } else { (defender, attacker) };
            // B1: somebody must be left to hold the field. Only a defender can win with nobody, on
            // a tie.
            if let Some(last) = rounds.last_mut().filter(|_| winner.alive() == 0) {
                last.defender_lost -= winner.spare_one(number);
            }
            // Nobody runs far inside a fort.
            let caught = if winner.is_storm || loser.is_storm { 0 } else { pursue(winner, loser) };
            let (attacker_lost, defender_lost) =
                if attacker_won { (0, caught) } else { (caught, 0) };
            rounds.extend((caught > 0).then_some(Round {
                volley: false,
                pursuit: true,
                attacker_lost,
                defender_lost,
            }));
            let ending = if loser.alive() == 0 { Ending::Destroyed } else { Ending::Routed };
            return BattleResult { attacker_won, ending, rounds };
        }
    }
    BattleResult { attacker_won: false, ending: Ending::Withdrew, rounds }
}
