//! Order text: the template is always good, and nothing is fatal.

use proptest::{collection::vec, prelude::*, sample::select};
use turnpike_engine::{
    model::Rulings,
    text::{Narrator, Receipt, template},
    turn::{self, Orders},
    view::{KnownWays, View},
};

use super::{
    campaign::{Played, resolve},
    for_all, for_all_turns,
};
use crate::{
    game::{Game, army, state},
    waterways::{CHAIN, river},
};

#[test]
fn the_template_is_accepted_and_changes_nothing() {
    for_all_turns(40, |Played { outcome, .. }| {
        let (world, mut orders) = (&outcome.world, Orders::new());
        for faction in world.setting().players() {
            let view = View::of(world, faction);
            let text = template(&view);
            let receipt = Receipt::for_orders(&view, &text);
            assert!(receipt.is_taken() && receipt.refused.is_empty(), "{text}{receipt:?}");
            // With ways to remember, each journey is planned in full.
            let ways = KnownWays::default();
            assert_eq!(template(&View::of(world, faction).remembering(Some(&ways))), text);
            orders.insert(faction, text);
        }
        assert_eq!(
            state(&resolve(world, &orders).world),
            state(&resolve(world, &Orders::new()).world)
        );
    });
}

#[test]
fn any_text_gets_a_receipt_and_a_turn() {
    const WORDS: &str = "r1 r2 red-1 move travel attack to and patrol give detach all slowest foot 1 2 3 0 -1 place \
                         f1 left from via side drop cargo troops unload dump raze ashford elmstead NE 0307 0307/SE 0戦/N / \
                         ORDERS END 18446744073709551615 \" “ ” # . , ( ) İ 戦 \u{301} \u{85} \0 \u{9f} \r \t \u{feff}";
    let word = prop_oneof![
        9 => select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => (any::<char>(), select(vec![1, 3, 150, 2_100])).prop_map(|(c, times)| c.to_string().repeat(times)),
    ];
    let starts = ",r1 ,r1 move ,r1 give ,r1 detach ,f1 ,f1 follow river ,f1 barge to ,f1 load ,f1 found \
         village ,route ,village ";
    let start = select(Vec::from_iter(starts.split(',')));
    let line = (start, vec(word, 0..6), select(vec![" ", " ", ""]));
    let line = line.prop_map(|(start, words, gap)| format!("{start}{}", words.join(gap)));
    let games = [
        Game::new(&[&army("r1", "red", 1, 9), &army("r2", "red", 1, 9)]),
        river(&[
            CHAIN,
            "armies.f1 = { faction = 'red', at = '0311', cargo = 9, squads = [{ unit = 'barge' \
             }] }",
        ]),
    ];

    for_all(800, (0..games.len(), vec(line, 1..6)), |(game, lines)| {
        let (game, text) = (&games[game], lines.join("\n"));
        let red = game.faction("red");
        let receipt = game.check("red", &text);
        assert_eq!(
            receipt.diagnostics("red.txt").len(),
            receipt.refused.len() + receipt.warnings.len()
        );
        for remark in receipt.refused.iter().chain(&receipt.warnings) {
            assert_eq!(remark.parts().concat(), remark.text);
            assert!(!remark.reason.contains(char::is_control), "{remark:?}");
        }
        let outcome = turn::resolve(&game.world, &[(red, text)].into(), &Rulings::default(), "");
        assert!(!Narrator::new(&game.world, &outcome).report(Some(red)).text(&[]).contains('\0'));
    });
}
