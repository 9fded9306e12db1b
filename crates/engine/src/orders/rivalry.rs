//! Works that are each in order by themselves, but can't all be done. The earlier line has its way.

use std::collections::BTreeMap;

use super::{
    actions::{MOST_ACTIONS, Pending},
    check::Checker,
    families::{Task, WorkRefusal},
    intent::{Action, Intent},
};
use crate::{
    model::{Few, PlaceId},
    words::fold,
};

impl Checker<'_, '_> {
    /// Later orders could not tell two villages of one name apart.
    pub fn refuse_twin_villages(&mut self) {
        self.refuse_works("C2", || {
            let mut firsts = BTreeMap::new();
            move |number, _, task| {
                let Task::Found { name, .. } = task else { return None };
                let line = *firsts.entry(fold(&name)).or_insert(number);
                (line != number).then_some(WorkRefusal::VillageFoundedTwice { name, line })
            }
        });
    }

    /// L2: works have the gold that recruits and payments leave.
    pub fn refuse_unpaid_works(&mut self) {
        let (view, gold) = (self.view, self.gold_left());
        self.refuse_works("L2", || {
            let mut left = gold;
            move |_, at, task: Task| {
                let cost =
                    task.cost(view.setting(), view.scene(at).map_or(0, |scene| scene.building));
                let refusal = (cost > left).then_some(WorkRefusal::WorkCostsTooMuch { cost, left });
                left = left.checked_sub(cost).unwrap_or(left);
                refusal
            }
        });
    }

    /// A `judge` is given each army's work in the order of the lines, with the line's number and
    /// the place.
    fn refuse_works<J>(&mut self, rule: &'static str, new_judge: impl Fn() -> J)
    where
        J: FnMut(usize, PlaceId, Task) -> Option<WorkRefusal>,
    {
        // An army whose line is refused falls back on an earlier one, which may be a work too.
        for _ in 0..MOST_ACTIONS {
            let (mut judge, refused) = (new_judge(), self.checked.refused.len());
            for (number, army, task) in self.chosen_works() {
                let Some(refusal) = judge(number, self.roster.armies[army].at, task) else {
                    continue;
                };
                let at =
                    self.actions[army].iter().position(|pending| pending.line.number == number);
                if let Some(pending) = at.map(|at| self.actions[army].remove(at)) {
                    self.checked.refuse(pending.line, pending.note(refusal).under(rule));
                }
            }
            if self.checked.refused.len() == refused {
                break;
            }
        }
    }

    /// Each with its line's number and its army's position, in the order of the lines.
    fn chosen_works(&self) -> Vec<(usize, usize, Task)> {
        let is_work = |pending: &Pending| matches!(pending.action, Action::Work(_));
        let workers =
            self.actions.iter().enumerate().filter(|(_, lines)| lines.iter().any(is_work));
        let chosen = |(index, lines): (usize, &Few<Pending>)| {
            let tried = |one: &Pending| {
                Some((one.line.number, self.try_line(one, &self.roster.armies[index]).ok()?))
            };
            let (number, Intent::Work(task)) = lines.iter().rev().find_map(tried)? else {
                return None;
            };
            Some((number, index, task))
        };
        let mut works = Vec::from_iter(workers.filter_map(chosen));
        works.sort_by_key(|&(number, ..)| number);
        works
    }
}
