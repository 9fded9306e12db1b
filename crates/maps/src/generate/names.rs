//! Names for places.

use super::Dice;

const STARTS: &str = "Alder Amber Ash Barley Birch Black Bram Brier Cold Crow Deep Dun Elder Elm \
    Fair Fern Fox Glen Grey Hart Haw Heath High Holly Iron Lark Long Marl Mill Moss Nether Oak \
    Otter Pike Raven Reed Rook Rush Salt Sedge Slate Stone Swan Thorn Wander White Willow Winter \
    Wolf Yarrow";
const ENDS: &str = "bourne bury by combe cote croft dale den field gate ham hurst ley mead mere \
     moor stead stow thorpe ton well wick worth";

/// All different, and about a thousand. The places of a larger map go by their ids.
pub fn names(dice: &mut Dice) -> impl Iterator<Item = String> + use<> {
    let all =
        STARTS.split(' ').flat_map(|start| ENDS.split(' ').map(move |end| format!("{start}{end}")));
    dice.shuffled(all.collect()).into_iter()
}
