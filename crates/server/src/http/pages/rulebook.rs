//! A campaign's rulebook, made from the manual's, which is the only place where the rules are
//! written.
//!
//! The manual marks what applies only sometimes with `<!-- if WORD -->` and `<!-- end -->`, and
//! follows each figure with its key, as in ``20 (`battle.rounds`)``.

use std::sync::LazyLock;

use pulldown_cmark::{Options, Parser, html::push_html};
use regex::{Captures, Regex};
use serde_json::Value;
use turnpike_engine::model::{Fog, LandFigures, Pricing, Rules, Setting, Waters};

const MANUAL: &str = include_str!("../../../../../docs/rules.md");

static MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!-- (?:if ([a-z-]+)|end) -->"));
static FIGURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(−?\d+|`militia`)(%?)\s+\(`([a-z_.]+)`\)"));
/// A rule's number, which is bold where the rule is stated.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\*\*([A-Z]\d+)\*\*|\b([A-Z]\d+)\b"));

pub struct Rulebook {
    pub chapters: Vec<Chapter>,
    /// The numbers of the rules that are left out. A link may still lead to one.
    pub not_in_force: Vec<&'static str>,
}

pub struct Chapter {
    /// Its letter, or else a word of its title.
    pub id: String,
    pub title: String,
    pub html: String,
}

impl Rulebook {
    pub fn of(setting: &Setting) -> Self {
        let text = passages(|condition| holds(condition, setting).unwrap_or(true));
        let text = with_figures(&text, &figures(&setting.rules));
        let in_force = Vec::from_iter(rules_in(&text));
        let chapters = text.split("\n## ").skip(1).filter_map(Chapter::of).collect();
        Self {
            chapters,
            not_in_force: rules_in(MANUAL).filter(|rule| !in_force.contains(rule)).collect(),
        }
    }
}

/// With the one whose default is not spelt out in a stored world.
fn figures(rules: &Rules) -> Value {
    let mut figures = serde_json::json!(rules);
    figures["courier_risk"] = rules.risk_to_couriers().into();
    figures
}

impl Chapter {
    /// `None` if none of it is in force.
    fn of(markdown: &str) -> Option<Self> {
        let (heading, body) =
            markdown.split_once('\n').filter(|(_, body)| !body.trim().is_empty())?;
        let (id, title) = heading.split_once(". ").unwrap_or((heading.split(' ').nth(1)?, heading));
        let linked = NUMBER.replace_all(body, |number: &Captures| match number.get(1) {
            Some(stated) => {
                format!(r##"<a class="rule" id="{0}" href="#{0}">{0}</a>"##, stated.as_str())
            }
            None => format!("[{0}](#{0})", &number[0]),
        });
        let mut html = String::new();
        push_html(&mut html, Parser::new_ext(&linked, Options::ENABLE_TABLES));
        Some(Self { id: id.to_owned(), title: title.to_owned(), html })
    }
}

/// `None` for a word that is no condition.
fn holds(condition: &str, setting: &Setting) -> Option<bool> {
    let rules = &setting.rules;
    let is_priced = |pricing| rules.pricing == pricing && !setting.is_tactical();
    Some(match condition {
        "manual" => false,
        "commanders" => rules.commanders_needed,
        "no-commanders" => !rules.commanders_needed,
        "half-steps" => is_priced(Pricing::HalfSteps),
        "entered" => is_priced(Pricing::Entered),
        "left" => is_priced(Pricing::Left),
        "free-step" => rules.one_step_always,
        "ice" => rules.river_freezes_at > i8::MIN,
        "closing-passes" => rules.pass_opens_at > i8::MIN,
        "waters" => Waters::of(setting).is_some(),
        "fleets" => {
            Waters::of(setting).is_some() || setting.units.iter().any(|(_, unit)| unit.is_vessel())
        }
        "two-scales" => setting.is_tactical(),
        "armies-fog" => rules.fog == Fog::Armies,
        "explored-fog" => rules.fog == Fog::Explored,
        "no-fog" => rules.fog == Fog::None,
        "supply" => rules.supply.on,
        "markets" => rules.market.on,
        "goods" => setting.has_goods(),
        "wares-by-water" => rules.market.wares_by_water,
        "gifts" => rules.market.gifts,
        "plunder" => rules.market.plunder,
        "parties" => rules.land.party > 0,
        "costly-works" => {
            let LandFigures {
                village_cost,
                settlers,
                meeting_house_cost,
                fort_turns,
                no_founding,
                disbanding,
                ..
            } = rules.land;
            village_cost > 0
                || settlers > 0
                || meeting_house_cost > 0
                || fort_turns > 0
                || no_founding
                || disbanding
        }
        "founding" => !rules.land.no_founding,
        "villages-apart" => rules.land.villages_apart,
        "settlement" => rules.land.claims || rules.land.settled_only,
        "one-scale" => !setting.is_tactical(),
        "no-founding" => rules.land.no_founding,
        "forts-built" => rules.land.fort_turns > 0,
        "disbanding" => rules.land.disbanding,
        "claims" => rules.land.claims,
        "settled-only" => rules.land.settled_only,
        "countdown" => rules.land.hold_turns > 0,
        "bodies" => rules.tactics.bodies,
        "jobs" => rules.tactics.screen > 0,
        "avoidance" => rules.tactics.avoid > 0,
        "formations" => rules.tactics.formations,
        "led-searches" => rules.tactics.led_searches && rules.commanders_needed,
        "named-retreats" => rules.tactics.named_retreats,
        "stragglers" => rules.tactics.stragglers > 0,
        "teams" => setting.factions.iter().any(|(_, faction)| faction.team.is_some()),
        "own-sight" => !rules.allies_share_sight(),
        "peace" => setting.factions.iter().any(|(_, faction)| faction.peace_until > 0),
        "couriers" => rules.couriers > 0,
        "rounding" => rules.fog != Fog::None,
        _ => return None,
    })
}

/// The manual without the passages whose condition fails.
fn passages(holds: impl Fn(&str) -> bool) -> String {
    let (mut text, mut open) = (String::new(), Vec::new());
    let mut marks = MARK.captures_iter(MANUAL);
    for passage in MARK.split(MANUAL) {
        if open.iter().all(|&is_in_force| is_in_force) {
            text += passage;
        }
        match marks.next().and_then(|mark| mark.get(1)) {
            Some(condition) => open.push(holds(condition.as_str())),
            None => drop(open.pop()),
        }
    }
    text
}

fn with_figures(text: &str, rules: &Value) -> String {
    let own = |found: &Captures| {
        figure(rules, &found[3]).unwrap_or_else(|| found[1].to_owned()) + &found[2]
    };
    FIGURE.replace_all(text, own).into_owned()
}

fn figure(rules: &Value, key: &str) -> Option<String> {
    match key.split('.').fold(rules, |table, name| &table[name]) {
        // An id may hold anything, and this is Markdown.
        Value::String(id) => Some(format!("`{}`", id.replace(['`', '\\', '*'], ""))),
        figure => Some(figure.as_i64()?.to_string().replace('-', "−")),
    }
}

fn rules_in(text: &str) -> impl Iterator<Item = &str> {
    NUMBER.captures_iter(text).filter_map(|number| Some(number.get(1)?.as_str()))
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests of the rules page use every pattern")
}

#[cfg(test)]
mod tests {
    use turnpike_engine::{
        model::{Edition, Preset},
        scenario::{Scenario, preset_defaults},
    };

    use super::*;

    #[test]
    fn every_figure_in_the_manual_is_the_default() {
        let defaults = figures(&preset_defaults(Preset::HalfStep, Edition::Second).0);
        assert!(FIGURE.captures_iter(MANUAL).count() > 50);
        for found in FIGURE.captures_iter(MANUAL) {
            assert_eq!(figure(&defaults, &found[3]).as_deref(), Some(&found[1]), "{}", &found[3]);
        }
    }

    #[test]
    fn every_condition_in_the_manual_is_known_and_closed() {
        let world = Scenario::new("Empty".to_owned(), Preset::HalfStep, Edition::Second)
            .validate()
            .unwrap()
            .world;
        let conditions = Vec::from_iter(MARK.captures_iter(MANUAL).filter_map(|mark| mark.get(1)));
        assert_eq!(MARK.find_iter(MANUAL).count(), 2 * conditions.len());
        for condition in conditions {
            assert!(holds(condition.as_str(), world.setting()).is_some(), "{condition:?}");
        }
    }
}
