//! B: one battle between two sides. The work grows with squads and rounds, never with soldiers (B3).

mod ruled;
mod side;
mod strike;

pub(crate) use self::{
    ruled::take_losses,
    side::{Fighter, Post, Side},
};
use crate::{
    dice::Dice,
    event::{Ending, Round},
    rules,
};

pub(crate) struct Verdict {
    pub attacker_won: bool,
    pub ending: Ending,
    pub rounds: Vec<Round>,
}

/// Fights until a side routs or the rounds run out, leaving the losses in the sides.
pub(crate) fn fight<'a>(
    attacker: &mut Side<'a>,
    defender: &mut Side<'a>,
    figures: &rules::Battle,
    dice: &mut Dice,
) -> Verdict {
    let opens_with_volley = attacker.fighters.iter().chain(&defender.fighters).any(|fighter| fighter.unit.ranged);
    let mut rounds = Vec::new();
    for number in 1..=usize::from(figures.rounds.get()) {
        let volley = opens_with_volley && number == 1;
        // Both sides strike before either falls, so that neither gains from going first.
        let to_defender = strike::harm(attacker, defender, volley, figures, dice);
        let to_attacker = strike::harm(defender, attacker, volley, figures, dice);
        let attacker_lost = attacker.suffer(&to_attacker, number, figures, dice);
        let defender_lost = defender.suffer(&to_defender, number, figures, dice);
        rounds.push(Round { volley, attacker_lost, defender_lost });

        if attacker.is_routed(figures) || defender.is_routed(figures) {
            let attacker_won = attacker.fared_better_than(defender);
            let (winner, loser) = if attacker_won { (attacker, defender) } else { (defender, attacker) };
            // B1: somebody must be left to hold the field. Only a defender can win with nobody, on a tie.
            if let Some(last) = rounds.last_mut().filter(|_| winner.alive() == 0) {
                last.defender_lost -= winner.spare_one(number);
            }
            let ending = if loser.alive() == 0 { Ending::Destroyed } else { Ending::Routed };
            return Verdict { attacker_won, ending, rounds };
        }
    }
    Verdict { attacker_won: false, ending: Ending::Withdrew, rounds }
}
