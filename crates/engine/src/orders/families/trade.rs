//! M3, M4: `sell` and `shuttle`.

use super::{
    cargo::{Consignment, Portion, depots_open_to},
    moves::{Move, Way},
};
use crate::{
    model::{
        Army, CargoMoved, Depot, Good, Goods, LARGEST_CARGO, PlaceId, Setting, Shuttle,
        StandingOrder,
    },
    orders::{
        checked::Done,
        intent::{Action, Attempt, Intent},
        names::Parser,
        remarks::Objection,
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, MOST_COMPANIONS, Suggestion, Suggestions},
        tokens::{Span, Token, after_any, span},
        verbs::{Clause, Needs, Verb},
    },
    rules::{Hindrance, Network, market_at, prices, worth_carrying},
};

pub(super) const TRADE_VERBS: &[Verb] = &[
    Verb::action("shuttle", shuttle)
        .written(&["shuttle A to B", "shuttle A to B with food"])
        .needing(Needs::Rule(Setting::has_goods)),
    Verb::transfer("sell", sell)
        .written(&["sell 10 WARE"])
        .needing(Needs::Rule(|setting| setting.rules.market.on)),
];

/// Each split costs a look-up of both names.
const MOST_WORDS: usize = 14;

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum TradeRefusal {
    ShuttleUsage,
    ShuttleGoesNowhere,
    SellUsage,
    NoMarketHere,
    MarketBuysNone { market: String },
}

/// `shuttle [from] A [to] B [with food]`, or `shuttle between A and B`.
fn shuttle(parser: &Parser, clause: Clause) -> Result<(Action, Span), Objection> {
    let (words, with_food) = match after_any(&["from", "between"], clause.words) {
        [ends @ .., with, food]
            if with.is("with") && food.is("food") && parser.board.setting.rules.supply.on =>
        {
            (ends, true)
        }
        ends => (ends, false),
    };
    let split = |at| (&words[..at], after_any(&["to", "and"], &words[at..]));
    let splits = (1..words.len().min(MOST_WORDS)).map(split).filter(|(_, to)| !to.is_empty());
    let known =
        |ends: &(&[Token], &[Token])| [ends.0, ends.1].map(|end| !parser.lookup(end).is_empty());
    let best = splits.max_by_key(|ends| (known(ends), ends.0.len() + ends.1.len() < words.len()));
    let (from, to) =
        best.ok_or_else(|| clause.objection(TradeRefusal::ShuttleUsage).under("M4"))?;
    let (from, to) = (parser.place(from)?, parser.place(to)?);
    if from == to {
        return Err(Objection::new(span(words), TradeRefusal::ShuttleGoesNowhere).under("M4"));
    }
    Ok((Action::Shuttle(Shuttle { from, to, with_food, returning: true }), span(words)))
}

fn sell(
    roster: &mut Roster,
    parser: &Parser,
    seller: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let refuse = |refusal| Objection::new(clause.span(), refusal).under("M3");
    let goods = match clause.words {
        [all] if all.is("all") => {
            Consignment::Cargo(Portion { good: None, amount: None, span: all.span.clone() })
        }
        [] => return Err(refuse(TradeRefusal::SellUsage)),
        words => parser.goods(words)?,
    };
    let Consignment::Cargo(portion) = goods else { return Err(refuse(TradeRefusal::SellUsage)) };
    let (army, board) = (&roster.armies[seller], roster.view.board);
    let market = market_at(board, army.faction, army.at).filter(|_| !roster.view.is_besieged(army));
    let market = market.ok_or_else(|| refuse(TradeRefusal::NoMarketHere))?;
    let prices = prices(board, market);
    let wares = roster
        .part_of_cargo(seller, &portion)?
        .take(u64::MAX, |good| prices.iter().any(|&(ware, _)| ware == good));
    if wares.is_empty() {
        return Err(refuse(TradeRefusal::MarketBuysNone { market: market.name.clone() }));
    }
    Ok(roster.record(Handover::Sale { army: army.id.clone(), market: market.id.clone(), wares }))
}

impl Attempt<'_> {
    pub fn shuttle(&self, ordered: Shuttle) -> Result<Intent, Hindrance> {
        let (army, board) = (self.army, self.view.board);
        if !army.is_carrier(&board.setting) {
            return Err(Hindrance::NotACarrier);
        }
        if let Some(end) =
            [ordered.from, ordered.to].into_iter().find(|&end| !board.has_seat(army.faction, end))
        {
            return Err(Hindrance::NoStoreAt { at: board.setting.place_key(end) });
        }
        // The same order again, as a report's template has it, doesn't turn the army round.
        let under_way = army
            .shuttle()
            .filter(|old| Shuttle { returning: ordered.returning, ..*old } == ordered);
        let shuttle = under_way.unwrap_or(ordered).leaving(army.at);
        let to = shuttle.bound_for();
        let leg = self
            .movement(&Move::plain(self.way_to(to)))
            .unwrap_or_else(|reason| Intent::Fail { to: Some(to), reason });
        Ok(Intent::Shuttle(shuttle, Box::new(leg)))
    }

    fn way_to(&self, place: PlaceId) -> Way {
        let board = self.view.board;
        let Some(goal) =
            board.villages_at(place).next().filter(|_| self.army.is_flotilla(&board.setting))
        else {
            return Way::Travel(place);
        };
        let network = Network::approved(board, self.routes);
        let call =
            network.call_towards(self.army, goal).filter(|_| goal.meeting_house).unwrap_or(goal);
        Way::Barge(vec![call.id.clone()])
    }
}

impl Roster<'_> {
    /// Makes a shuttle an army's standing order. At either end, the army delivers and loads.
    pub fn turn_round(&mut self, army: &mut Army, shuttle: Shuttle) {
        army.standing_order = Some(StandingOrder::Shuttle(shuttle));
        if ![shuttle.from, shuttle.to].contains(&army.at) {
            return;
        }
        let (board, setting) = (self.view.board, self.view.setting());
        let wanted = match shuttle.with_food {
            true => Vec::from_iter((army.at == shuttle.from).then_some(Good::FOOD)),
            false => worth_carrying(board, army.faction, army.at, shuttle.bound_for()),
        };
        let mut depots = Vec::from_iter(depots_open_to(self.view, army));
        depots.sort_by_key(|depot| matches!(depot, Depot::Fort(_)) != shuttle.with_food);
        for depot in depots {
            let store = self.stores.entry(depot.clone()).or_default();
            let is_for_here =
                |good: Good| (good == Good::FOOD) == shuttle.with_food && !wanted.contains(&good);
            let delivered =
                army.cargo.take(LARGEST_CARGO.saturating_sub(store.total()), is_for_here);
            store.add_all(&delivered);
            let mut loaded = Goods::default();
            for &good in &wanted {
                let mut waiting = store.take_of(good, u64::MAX);
                loaded.add_all(&army.load_from(&mut waiting, setting));
                store.add_all(&waiting);
            }
            let deeds = [
                (delivered, CargoMoved::unloaded(&depot, setting)),
                (loaded, CargoMoved::loaded(&depot, setting)),
            ];
            for (goods, moved) in deeds.into_iter().filter(|(goods, _)| !goods.is_empty()) {
                self.record(Handover::Cargo { army: army.id.clone(), goods, moved });
            }
        }
    }
}

impl Suggestions<'_> {
    /// From the store where a carrier stands to the faction's others.
    pub fn shuttles(&self, army: &Army) -> Vec<Suggestion> {
        let (board, setting) = (self.view.board, self.view.setting());
        if !army.is_carrier(setting) || !board.has_seat(army.faction, army.at) {
            return Vec::new();
        }
        let ends = self
            .view
            .estates
            .iter()
            .filter(|&&end| end != army.at && board.has_seat(army.faction, end));
        let both = |&end: &PlaceId| {
            let pays = |from, to| !worth_carrying(board, army.faction, from, to).is_empty();
            let line = format!("shuttle {} to {}", self.seat(army.at), self.seat(end));
            let with_wares = (pays(army.at, end) || pays(end, army.at))
                && setting.wares().any(|ware| army.can_carry(ware, setting));
            with_wares.then(|| line.clone()).into_iter().chain([line + " with food"])
        };
        ends.take(MOST_COMPANIONS)
            .flat_map(both)
            .map(|words| Suggestion::to(army, ChoiceKind::Move, words))
            .collect()
    }
}
