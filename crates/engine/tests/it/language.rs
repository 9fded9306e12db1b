//! The order language as a whole: its codes, its table of verbs and its menus.

use std::collections::BTreeSet;

use turnpike_engine::{
    bot::play_turn,
    orders::{Draft, Refusal, Warning, verbs},
    scenario::{Format, Scenario},
    text::{Choice, Menu, Receipt, meaning},
    view::View,
};

use crate::{cases, game::Game};

/// Programs rely on these, so one may be added here but none taken away.
#[test]
fn codes_never_change_and_no_two_are_alike() {
    for (name, codes) in [("refusals", Refusal::codes()), ("warnings", Warning::codes())] {
        let sorted = BTreeSet::from_iter(codes.iter().copied());
        assert_eq!(sorted.len(), codes.len());
        insta::assert_snapshot!(name, Vec::from_iter(sorted).join("\n"));
    }
}

#[test]
fn every_verb_is_in_the_help_and_the_manual() {
    let manual = include_str!("../../../../docs/orders.md");
    for verb in verbs() {
        assert!(verb.forms.is_empty() || meaning(verb).is_some(), "{}", verb.word);
        let is_shown =
            ["`", " "].iter().any(|before| manual.contains(&format!("{before}{}", verb.word)));
        assert!(is_shown, "{}", verb.word);
    }
}

/// Every choice that a faction's menus have: its own, each army's, each of its places', and one way
/// to each place.
fn all_choices(view: &View) -> Vec<Choice> {
    let draft = Draft::new(view, "");
    let mut menus = Vec::from_iter(Menu::of(&draft, None, None, None));
    for army in view.armies {
        let of_army = Menu::of(&draft, Some(&army.id), None, None).unwrap();
        let far = view.setting().map.places.keys().last();
        let targets = of_army.places.keys().take(2).map(|key| &**key).chain(far);
        menus.extend(targets.flat_map(|place| Menu::of(&draft, Some(&army.id), Some(place), None)));
        let spot = of_army.spots.keys().next();
        menus.extend(spot.and_then(|spot| Menu::of(&draft, Some(&army.id), None, Some(spot)).ok()));
        menus.extend(Menu::of(&draft, None, of_army.at.as_deref(), None));
        menus.push(of_army);
    }
    menus.into_iter().flat_map(|menu| menu.choices).collect()
}

/// The rule cases have a position for each order in the help.
#[test]
fn every_order_has_a_control() {
    let forms = verbs().flat_map(|verb| verb.forms);
    let mut lacking = BTreeSet::from_iter(forms.filter_map(|form| form.split(' ').next()));
    for game in cases::all().iter().flat_map(|(_, case)| Game::of_case(case)) {
        for (&faction, text) in &game.orders {
            let is_worth_a_look = |word| lacking.contains(word) || lacking.contains("resign");
            if text.split_whitespace().any(is_worth_a_look) {
                for choice in all_choices(&View::of(&game.world, faction)) {
                    choice.order.split(' ').take(2).for_each(|word| _ = lacking.remove(word));
                }
            }
        }
    }
    assert_eq!(lacking, BTreeSet::new());
}

#[test]
fn every_order_in_a_menu_is_accepted() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../config/samples");
    for sample in std::fs::read_dir(folder).unwrap() {
        let opening = Scenario::load(&std::fs::read(sample.unwrap().path()).unwrap(), Format::Toml)
            .unwrap()
            .world;
        let world = (0..3).fold(opening, |world, _| play_turn(&world, "menus").world);
        let view = View::of(&world, world.setting().players().next().unwrap());
        let draft = Draft::new(&view, "");
        for choice in all_choices(&view) {
            let receipt = Receipt::for_orders(&view, &draft.with(&choice.order).unwrap());
            assert_eq!((receipt.accepted.len(), receipt.refused.len()), (1, 0), "{}", choice.order);
            assert_eq!(receipt.accepted[0].effect, choice.effect);
        }
    }
}
