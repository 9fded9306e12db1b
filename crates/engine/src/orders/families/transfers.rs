//! G9, G4: `give`, `detach`, `merge` and `disband`, which move troops before anybody marches.

use std::collections::BTreeSet;

use crate::{
    model::{
        Army, CargoMoved, Correction, Goods, Key, LARGEST_CARGO, PlaceId, Series, Setting, Squad,
        UnitId,
    },
    orders::{
        checked::Done,
        names::{Parser, Troops},
        remarks::{Caution, Objection},
        roster::{Handover, Roster},
        suggestions::{ChoiceKind, MOST_OF_A_KIND, Suggestion, Suggestions},
        tokens::{Span, Token, span},
        verbs::{Clause, Needs, Verb},
    },
    rules::{Mover, are_on_one_bank},
};

pub(super) const TRANSFER_VERBS: &[Verb] = &[
    Verb::transfer("give", give).written(&["give 10 UNIT to ARMY"]),
    Verb::transfer("detach", detach).written(&["detach 10 UNIT", "detach slowest"]),
    Verb::transfer("split", detach),
    Verb::transfer("merge", merge).written(&["merge into ARMY"]),
    Verb::transfer("disband", disband)
        .written(&["disband 10 UNIT", "disband all"])
        .needing(Needs::Rule(|setting| setting.rules.land.disbanding))
        .destructive(),
];

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum TransferRefusal {
    GiveUsage,
    DetachUsage,
    MergeUsage,
    DisbandUsage,
    WouldLoseCargo { army: Key },
    NoSlowSquad { army: Key },
    NothingToMerge { army: Key },
    AtArmyCap,
    GivesToItself,
    InAnotherPlace { taker: Key, here: PlaceId, there: PlaceId },
    ThroughWalls,
    OnAnotherBank { taker: Key },
    TooManySquads,
    TooMuchCargoAboard,
    WouldSink { army: Key },
    TooFewTroops { army: Key, unit: UnitId, present: u64 },
}

#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum TransferWarning {
    ComesOutOfHiding { army: Key },
    CommanderStaysAlone { army: Key },
    CommanderStaysAshore { army: Key },
}

fn give(
    roster: &mut Roster,
    parser: &Parser,
    from: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let to = clause
        .words
        .iter()
        .rposition(|word| word.is("to"))
        .filter(|&to| to > 0 && to + 1 < clause.words.len());
    let to = to.ok_or_else(|| Objection::new(clause.span(), TransferRefusal::GiveUsage))?;
    let (goods, taker) = (parser.goods(&clause.words[..to])?, &clause.words[to + 1..]);
    if let Some(ally) = roster.allied_army(taker) {
        return roster.give_to_an_ally(from, ally, &goods, span(taker));
    }
    roster
        .hand_over(from, roster.find(taker)?, &goods, span(taker))
        .map_err(|objection| objection.under("G9"))
}

fn detach(
    roster: &mut Roster,
    parser: &Parser,
    from: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let (army, whole) = (&roster.armies[from], |refusal| Objection::new(clause.span(), refusal));
    let troops = match clause.words {
        [] => return Err(whole(TransferRefusal::DetachUsage)),
        [word] if word.is("slowest") => {
            all_of(army.slowed_by(roster.view.setting()), &clause.span())
        }
        words => vec![parser.troops(words)?],
    };
    if troops.is_empty() {
        return Err(whole(TransferRefusal::NoSlowSquad { army: army.id.clone() }));
    }
    roster.detach(from, &troops)
}

fn merge(roster: &mut Roster, _: &Parser, from: usize, clause: Clause) -> Result<Done, Objection> {
    match clause.words {
        [link, army @ ..] if link.is_any(&["into", "with"]) && !army.is_empty() => {
            roster.merge(from, army).map_err(|objection| objection.under("G9"))
        }
        _ => Err(Objection::new(clause.span(), TransferRefusal::MergeUsage)),
    }
}

fn disband(
    roster: &mut Roster,
    parser: &Parser,
    index: usize,
    clause: Clause,
) -> Result<Done, Objection> {
    let (mut army, setting) = (roster.armies[index].clone(), roster.view.setting());
    let refuse = |refusal| Objection::new(clause.span(), refusal).under("L2");
    let (commander, squads) = match clause.words {
        [] => return Err(refuse(TransferRefusal::DisbandUsage)),
        [word] if word.is("all") => (army.commander.take(), std::mem::take(&mut army.squads)),
        words => (None, take_out(&mut army, &parser.troops(words)?)?.into()),
    };
    if !army.shed(setting).is_empty() {
        return Err(refuse(TransferRefusal::WouldLoseCargo { army: army.id }));
    }
    if roster.armies[index].is_fleet(setting) && would_sink(&army, setting) {
        return Err(refuse(TransferRefusal::WouldSink { army: army.id }));
    }
    let handover = Handover::Disbanded { army: army.id.clone(), commander, squads };
    roster.put(index, army);
    Ok(roster.record(handover))
}

/// W2: nobody is left in the water.
fn would_sink(army: &Army, setting: &Setting) -> bool {
    let terrain = setting.terrain(army.at);
    terrain.sea
        && !army.is_empty()
        && (army.is_overloaded(setting) || Mover::of(army, setting).enter(terrain).is_err())
}

/// Every soldier of each of these unit types.
pub(super) fn all_of(units: impl IntoIterator<Item = UnitId>, span: &Span) -> Vec<Troops> {
    BTreeSet::from_iter(units)
        .into_iter()
        .map(|unit| Troops { unit, count: None, span: span.clone() })
        .collect()
}

pub(super) fn count_of(squads: &[Squad], unit: UnitId) -> u64 {
    squads.iter().filter(|squad| squad.unit == unit).map(|squad| squad.count).sum()
}

impl Roster<'_> {
    /// `other` is where the line names the second army.
    pub fn give(
        &mut self,
        from: usize,
        to: usize,
        troops: &[Troops],
        other: Span,
    ) -> Result<Done, Objection> {
        self.check_contact(from, to, &other)?;
        // An army that was emptied on an earlier line comes back into being, unless it only takes
        // the giver's place.
        let giver = &self.armies[from];
        let is_whole = |squad: &Squad| {
            troops.iter().any(|troops| {
                troops.unit == squad.unit
                    && troops.count.is_none_or(|count| count == count_of(&giver.squads, squad.unit))
            })
        };
        let swaps = self.engine.has(Correction::SwapAddsNoArmy)
            && giver.commander.is_none()
            && giver.squads.iter().all(is_whole);
        if self.armies[to].is_empty() && !swaps && self.engine.has(Correction::RefillCountsToCap) {
            self.expect_room(&other)?;
        }
        let done = self.move_troops(from, to, self.armies[to].clone(), troops, &other)?;
        let taker = &mut self.armies[to];
        // N2: an army that gains unstealthy troops can't stay hidden.
        let is_exposed = taker.hidden && !taker.is_stealthy(self.view.setting());
        taker.hidden &= !is_exposed;
        let warning = is_exposed.then(|| {
            Caution::new(other, TransferWarning::ComesOutOfHiding { army: taker.id.clone() })
        });
        Ok(Done { warning, ..done })
    }

    pub fn detach(&mut self, from: usize, troops: &[Troops]) -> Result<Done, Objection> {
        let span = troops.first().map(|troops| troops.span.clone()).unwrap_or_default();
        self.expect_room(&span)?;
        let (parent, mut muster) = (&self.armies[from], self.muster);
        let id = muster.next(Series::Army, self.view.setting().factions.key(parent.faction));
        let new = Army { avoiding: false, ..parent.offshoot(id) };
        let done = self.move_troops(from, self.armies.len(), new, troops, &span)?;
        self.muster = muster;
        Ok(done)
    }

    /// C1: all of one army's squads join another. Its commander can't, since a commander's army
    /// keeps its id.
    fn merge(&mut self, from: usize, into: &[Token]) -> Result<Done, Objection> {
        let (to, army, span) = (self.find(into)?, &self.armies[from], span(into));
        let troops = all_of(army.squads.iter().map(|squad| squad.unit), &span);
        if troops.is_empty() {
            return Err(Objection::new(
                span,
                TransferRefusal::NothingToMerge { army: army.id.clone() },
            ));
        }
        let stays =
            army.commander.map(|_| TransferWarning::CommanderStaysAlone { army: army.id.clone() });
        let done = self.give(from, to, &troops, span.clone())?;
        Ok(Done {
            warning: done.warning.or(stays.map(|warning| Caution::new(span, warning))),
            ..done
        })
    }

    pub fn expect_room(&self, span: &Span) -> Result<(), Objection> {
        let full = || Objection::new(span.clone(), TransferRefusal::AtArmyCap).under("C1");
        if self.has_room_for(1) { Ok(()) } else { Err(full()) }
    }

    pub fn check_contact(&self, from: usize, to: usize, other: &Span) -> Result<(), Objection> {
        let (giver, taker) = (&self.armies[from], &self.armies[to]);
        let refusal = if from == to {
            TransferRefusal::GivesToItself
        } else if giver.at != taker.at {
            TransferRefusal::InAnotherPlace {
                taker: taker.id.clone(),
                here: giver.at,
                there: taker.at,
            }
        } else if self.view.is_besieged(giver) != self.view.is_besieged(taker) {
            TransferRefusal::ThroughWalls
        } else if !are_on_one_bank(self.view, giver, taker) {
            TransferRefusal::OnAnotherBank { taker: taker.id.clone() }
        } else {
            return Ok(());
        };
        Err(Objection::new(other.clone(), refusal))
    }

    /// Moves all of the troops to `taker`, which is or becomes the army at `to`, or else changes
    /// nothing.
    fn move_troops(
        &mut self,
        from: usize,
        to: usize,
        mut taker: Army,
        troops: &[Troops],
        span: &Span,
    ) -> Result<Done, Objection> {
        let (setting, refuse) =
            (self.view.setting(), |refusal| Objection::new(span.clone(), refusal));
        let (mut giver, mut given, mut counts) =
            (self.armies[from].clone(), Vec::new(), Vec::new());
        let by_boat = giver.is_fleet(setting) || taker.is_fleet(setting);
        for troops in troops {
            given.extend(take_out(&mut giver, troops)?);
            counts.push((troops.unit, count_of(&given, troops.unit)));
        }
        taker
            .take_in(&given, giver.rations, setting)
            .ok_or_else(|| refuse(TransferRefusal::TooManySquads))?;
        // W2: cargo goes with the last vessel, or with the wagons that it needs.
        let cargo = if giver.is_fleet(setting) { Goods::default() } else { giver.shed(setting) };
        taker.cargo.add_all(&cargo);
        if taker.cargo.total() > LARGEST_CARGO {
            return Err(refuse(TransferRefusal::TooMuchCargoAboard));
        }
        if let Some(army) =
            [&giver, &taker].into_iter().find(|army| by_boat && would_sink(army, setting))
        {
            return Err(refuse(TransferRefusal::WouldSink { army: army.id.clone() }));
        }
        // M3: an offer goes with the wares.
        for handover in
            self.handovers.iter_mut().filter(|_| giver.cargo.is_empty() && !cargo.is_empty())
        {
            if let Handover::Sale { army, .. } = handover
                && *army == giver.id
            {
                army.clone_from(&taker.id);
            }
        }
        if !cargo.is_empty() {
            let moved = CargoMoved::Given { to: taker.id.clone() };
            self.record(Handover::Cargo { army: giver.id.clone(), goods: cargo, moved });
        }
        let detached = to == self.armies.len();
        let handover = Handover::Troops {
            army: giver.id.clone(),
            to: taker.id.clone(),
            troops: counts,
            detached,
        };
        self.put(from, giver);
        self.put(to, taker);
        Ok(self.record(handover))
    }
}

/// Takes troops out of an army's squads.
pub(super) fn take_out(
    army: &mut Army,
    &Troops { unit, count, ref span }: &Troops,
) -> Result<Vec<Squad>, Objection> {
    let present = count_of(&army.squads, unit);
    let mut wanted = count.unwrap_or(present);
    if present == 0 || wanted > present {
        return Err(Objection::new(
            span.clone(),
            TransferRefusal::TooFewTroops { army: army.id.clone(), unit, present },
        ));
    }
    let mut taken = Vec::new();
    for squad in army.squads.iter_mut().filter(|squad| squad.unit == unit) {
        let count = wanted.min(squad.count);
        (wanted, squad.count) = (wanted - count, squad.count - count);
        taken.extend((count > 0).then_some(Squad { count, ..*squad }));
    }
    army.squads.retain(|squad| squad.count > 0);
    Ok(taken)
}

impl Suggestions<'_> {
    pub fn transfers(&self, army: &Army) -> Vec<Suggestion> {
        let (kind, id, companions) = (ChoiceKind::Transfer, &army.id, self.companions(army));
        let mut all = vec![
            Suggestion::to(army, kind, "detach slowest"),
            Suggestion::to(army, kind, "unload troops"),
        ];
        for other in &companions {
            all.extend(
                ["merge into", "load"]
                    .map(|verb| Suggestion::to(army, kind, format!("{verb} {other}"))),
            );
        }
        for squad in army.squads.iter().take(MOST_OF_A_KIND) {
            let (unit, half) = (self.unit(squad.unit), squad.count.div_ceil(2));
            all.push(Suggestion::with_blank(
                kind,
                format!("{id} detach "),
                half,
                format!(" {unit}"),
            ));
            let give = |to| {
                Suggestion::with_blank(
                    kind,
                    format!("{id} give "),
                    squad.count,
                    format!(" {unit} to {to}"),
                )
            };
            all.extend(companions.iter().map(give));
            all.push(Suggestion::with_blank(
                kind,
                format!("{id} disband "),
                half,
                format!(" {unit}"),
            ));
        }
        all
    }
}
