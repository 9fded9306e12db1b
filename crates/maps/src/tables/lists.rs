//! Tables with a header: armies and unit types, which are added to a scenario.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use turnpike_engine::{
    model::{Board, Key, Keyed, MapKind, SquadSpec, Unit},
    scenario::{ArmySpec, Scenario},
    text,
    words::{Directory, as_id, excerpt, fold, unknown},
};

use super::{
    ARMY_COLUMNS,
    ids::{Factions, meant},
    read::{Row, Table},
};

const UNIT_COLUMNS: [&str; 15] = [
    "unit",
    "move",
    "cost",
    "attack",
    "defence",
    "protection",
    "hit-points",
    "morale",
    "leadership",
    "stealth",
    "patrol",
    "capacity",
    "ranged",
    "traits",
    "native",
];
const SYNONYMS: [(&str, &str); 4] =
    [("place", "at"), ("defense", "defence"), ("movement", "move"), ("hp", "hit-points")];

pub struct List<'t> {
    is_armies: bool,
    columns: Vec<String>,
    rows: &'t [Row],
}

/// A row's filled cells, by column.
type Cells<'t> = BTreeMap<&'t str, &'t str>;

/// What the cells of a row can refer to.
struct Names<'s> {
    board: &'s Board,
    factions: Factions<'s>,
    armies: Directory<Key>,
}

impl<'t> List<'t> {
    /// `None` if no row near the top is a header. Whatever is above one is a title.
    pub fn of(table: &'t Table) -> Option<Self> {
        table.rows.iter().take(20).enumerate().find_map(|(above, row)| {
            let mut columns = Vec::from_iter(row.cells.iter().map(|cell| as_id(cell)));
            let is_armies = is_of_armies(&columns);
            let first = if is_armies { "army" } else { "unit" };
            for column in &mut columns {
                let synonym = SYNONYMS
                    .into_iter()
                    .chain([("id", first), ("name", first)])
                    .find(|(word, _)| word == column);
                synonym.inspect(|(_, ours)| *column = (*ours).to_owned());
            }
            let is_header = columns
                .iter()
                .filter(|column| {
                    ARMY_COLUMNS.contains(&&***column) || UNIT_COLUMNS.contains(&&***column)
                })
                .count()
                > 1;
            is_header.then(|| Self { is_armies, columns, rows: &table.rows[above + 1..] })
        })
    }

    /// An entry replaces any that has its id. Returns warnings of what was added or left out.
    pub fn add_to(&self, scenario: &mut Scenario, board: &Board) -> Result<Vec<String>, String> {
        let known: &[&str] = if self.is_armies { &ARMY_COLUMNS } else { &UNIT_COLUMNS };
        if let Some(twice) = known
            .iter()
            .find(|&name| self.columns.iter().filter(|column| column == name).count() > 1)
        {
            return Err(format!("two columns are both `{twice}`"));
        }
        let mut names = Names {
            board,
            factions: Factions::of(&mut scenario.factions),
            armies: scenario.armies.iter().map(|(id, _)| (&**id, id.clone())).collect(),
        };
        let (mut armies, mut units) = (BTreeMap::new(), BTreeMap::new());
        let (totals, rows): (Vec<_>, Vec<_>) = self.rows.iter().partition(|row| is_total(row));
        for row in rows {
            let filled = self
                .columns
                .iter()
                .zip(&row.cells)
                .filter(|(column, cell)| known.contains(&&***column) && !cell.is_empty());
            let cells =
                filled.map(|(column, cell)| (&**column, cell.trim_start_matches('\''))).collect();
            let added = if self.is_armies {
                army(&cells, &mut armies, &mut names)
            } else {
                unit(&cells, &mut units, &names)
            };
            added.map_err(|cause| format!("row {}: {cause}", row.number))?;
        }
        let mut warnings = names.factions.warnings();
        warnings.extend(totals.iter().take(1).map(|row| {
            format!("row {} is a total, so it was left out, as is any other", row.number)
        }));
        replace(&mut scenario.armies, armies);
        replace(&mut scenario.units, units);
        let unused =
            self.columns.iter().filter(|column| !column.is_empty() && !known.contains(&&***column));
        warnings.extend(unused.map(|column| {
            format!("{}; it was left out", unknown("column", column, known.iter().copied()))
        }));
        Ok(warnings)
    }
}

fn is_total(row: &Row) -> bool {
    let first = row.cells.iter().find(|cell| !cell.is_empty()).map(|cell| as_id(cell));
    matches!(first.as_deref(), Some("total" | "totals" | "subtotal" | "grand-total" | "sum"))
}

/// Either kind of table may have stray columns of the other's, but only unit types have a `move`.
fn is_of_armies(columns: &[String]) -> bool {
    let ours = |column: &'_ String| {
        SYNONYMS.iter().find(|(word, _)| word == column).map(|&(_, ours)| ours)
    };
    let count = |known: &[&str]| {
        columns.iter().filter(|column| known.contains(&ours(column).unwrap_or(column))).count()
    };
    count(&["faction"]) > 0
        || (count(&["move"]) == 0 && count(&ARMY_COLUMNS) > count(&UNIT_COLUMNS))
}

fn replace<T>(entries: &mut Keyed<T>, new: BTreeMap<Key, T>) {
    entries.0.retain(|(id, _)| !new.contains_key(id));
    entries.0.extend(new);
}

fn need<'t>(cells: &Cells<'t>, column: &str) -> Result<&'t str, String> {
    cells.get(column).copied().ok_or_else(|| format!("it has no `{column}`"))
}

/// As a spreadsheet shows one: `1200`, `1,200` or `1200.0`. `1.200` may mean either, and is
/// refused.
fn number(column: &str, typed: &str) -> Result<u64, String> {
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| typed.strip_suffix(zeros))
        .unwrap_or(typed);
    let groups = Vec::from_iter(whole.split(|c: char| c == ',' || c == '\'' || c.is_whitespace()));
    let is_grouped = groups.iter().skip(1).all(|group| group.len() == 3);
    let number = groups.concat().parse().ok().filter(|_| is_grouped);
    number.ok_or_else(|| {
        format!("the {column} `{}` is not a whole number, such as 1200", excerpt(typed))
    })
}

/// Rows with one army's id are its squads. A faction that the scenario lacks is added.
fn army(
    cells: &Cells,
    armies: &mut BTreeMap<Key, ArmySpec>,
    names: &mut Names,
) -> Result<(), String> {
    let units = &names.board.setting.units;
    let unit_named = |typed: &str| {
        units
            .named("unit type", &meant(typed, |id| units.spelling(id)))
            .map(|unit| units.key(unit).clone())
    };
    let faction = names.factions.find_or_add(need(cells, "faction")?);
    let at = place(need(cells, "at")?, names.board)?;
    let id = meant(need(cells, "army")?, |id| names.armies.find(id));
    let army = armies.entry(id.clone()).or_insert_with(|| ArmySpec {
        faction: faction.clone(),
        at: at.clone(),
        ..ArmySpec::default()
    });
    let commander = cells.get("commander").map(|typed| unit_named(typed)).transpose()?;
    if (&army.faction, &army.at) != (&faction, &at)
        || army.commander.as_ref().zip(commander.as_ref()).is_some_and(|(a, b)| a != b)
    {
        return Err(format!("an earlier row gives `{id}` another faction, place or commander"));
    }
    army.commander = commander.or(army.commander.take());
    if cells.contains_key("unit") || cells.contains_key("count") {
        let (unit, count) =
            (unit_named(need(cells, "unit")?)?, number("count", need(cells, "count")?)?);
        army.squads.push(SquadSpec { unit, count, ..SquadSpec::default() });
    }
    Ok(())
}

fn place(typed: &str, board: &Board) -> Result<Key, String> {
    let setting = &board.setting;
    // A spreadsheet takes the hex 0305 for the number 305.
    let hexes = setting.map.grid.as_ref().filter(|grid| grid.size.kind == MapKind::Hexes);
    let digits = hexes
        .and(setting.map.places.ids().next())
        .map_or(0, |first| setting.place_key(first).len());
    let padded = if typed.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{typed:0>digits$}")
    } else {
        typed.to_owned()
    };
    text::place_named(board, &padded).map(|place| setting.place_key(place))
}

/// One that exists already keeps the figures that the row leaves out.
fn unit(cells: &Cells, units: &mut BTreeMap<Key, Unit>, names: &Names) -> Result<(), String> {
    let setting = &names.board.setting;
    let id = meant(need(cells, "unit")?, |id| setting.units.spelling(id));
    let known =
        setting.units.find(&id).and_then(|unit| serde_json::to_value(&setting.units[unit]).ok());
    let mut figures: Map<_, _> =
        known.and_then(|unit| unit.as_object().cloned()).unwrap_or_default();
    for (&column, &typed) in cells.iter().filter(|(column, _)| **column != "unit") {
        let words = typed.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let value = match (column, &*fold(typed)) {
            ("traits", _) => words.map(as_id).collect(),
            ("native", _) => words
                .map(|word| meant(word, |id| setting.terrains.spelling(id)).to_string())
                .collect(),
            ("ranged", "yes" | "y" | "true" | "1" | "x") => true.into(),
            ("ranged", "no" | "n" | "false" | "0") => false.into(),
            ("ranged", _) => return Err("`ranged` is yes or no".to_owned()),
            _ => number(column, typed)?.into(),
        };
        figures.insert(column.replace('-', "_"), value);
    }
    let unit = serde_json::from_value(Value::Object(figures)).map_err(|error| error.to_string())?;
    units
        .insert(id.clone(), unit)
        .map_or(Ok(()), |_| Err(format!("`{id}` is in an earlier row too")))
}
