//! Decides which statements stay, and under which parents.

use std::collections::{BTreeMap, HashMap};

use arbory_messages::message;

use super::conflict::Side;
use super::statements::{BASE, Questions, SIDES, Statements, of};
use super::version::Role;

/// For each statement that stays, its parent.
pub(super) fn parents(all: &Statements<'_>, questions: &mut Questions<'_>) -> Vec<Option<usize>> {
    let stays =
        all.all().map(|it| !all.has(it, BASE) || SIDES.iter().all(|&side| all.has(it, of(side))));
    let mut plan = Plan { all, questions, stays: stays.collect(), follows: HashMap::new() };
    plan.settle_deletions();
    plan.settle_rivals();
    plan.settle_moves();
    plan.drop_orphans();
    plan.settle_pins();
    plan.keep_containers();
    plan.break_cycles();
    plan.drop_empty_wrappers();
    all.all().map(|it| plan.stays[it].then(|| plan.parent(it))).collect()
}

struct Plan<'p, 'a, 'q> {
    all: &'p Statements<'a>,
    questions: &'p mut Questions<'q>,
    stays: Vec<bool>,
    /// The side whose parent a statement takes, where a question has decided that.
    follows: HashMap<usize, Side>,
}

impl Plan<'_, '_, '_> {
    /// The side that has deleted a statement which the other still has.
    fn deleter(&self, it: usize) -> Option<Side> {
        let deletes =
            |side: &Side| !self.all.has(it, of(*side)) && self.all.has(it, of(side.other()));
        SIDES.into_iter().find(deletes).filter(|_| self.all.has(it, BASE))
    }

    /// Files and sections come and go with what they hold.
    fn is_container(&self, it: usize) -> bool {
        matches!(self.all.any(it).role, Role::Project | Role::File | Role::Format | Role::Section)
    }

    /// Whether a side has done more to a statement than delete things in it.
    fn is_changed(&self, it: usize, side: Side) -> bool {
        let (all, version) = (self.all, of(side));
        let [old, new] = [BASE, version].map(|version| all.get(it, version).map(|it| it.head));
        let old_parent = all.parent(it, BASE).filter(|&parent| all.has(parent, version));
        let has_moved = old_parent.is_some_and(|parent| Some(parent) != all.parent(it, version));
        let is_work =
            |&child: &usize| all.any(child).role != Role::Pin && !self.is_container(child);
        let mut earlier = all.children(it, BASE);
        let is_subsequence =
            all.children(it, version).filter(is_work).all(|child| earlier.any(|old| old == child));
        let gains = |child: usize| {
            !all.has(child, BASE) && all.children(child, version).any(|it| is_work(&it))
        };
        old != new || has_moved || !is_subsequence || all.children(it, version).any(gains)
    }

    /// A deleted branch is one question, however much the other side has changed in it.
    fn settle_deletions(&mut self) {
        let all = self.all;
        let mut branches: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for it in all.all().filter(|&it| all.any(it).role != Role::Pin) {
            let Some(side) = self.deleter(it) else { continue };
            let deleted =
                all.upwards(it, BASE).take_while(|&above| self.deleter(above) == Some(side));
            if let Some(top) = deleted.filter(|&above| !self.is_container(above)).last() {
                branches.entry((top, side as usize)).or_default().push(it);
            }
        }
        for ((top, side), branch) in branches {
            let (deleter, keeper) = (SIDES[side], SIDES[side].other());
            let changed = branch.iter().filter(|&&it| self.is_changed(it, keeper));
            let lines: Vec<String> = changed.map(|&it| self.difference(it, keeper)).collect();
            if lines.is_empty() {
                continue;
            }
            let (message, said) = match (deleter, all.title(top)) {
                (Side::Mine, title) => {
                    (message!("merge-i-deleted", what = title), [String::new(), lines.join("\n")])
                }
                (Side::Theirs, title) => (
                    message!("merge-they-deleted", what = title),
                    [lines.join("\n"), String::new()],
                ),
            };
            if self.questions.ask(all, top, message, said) == keeper {
                for it in branch {
                    self.stays[it] = true;
                    self.follows.extend(all.children(it, of(keeper)).map(|child| (child, keeper)));
                }
            }
        }
    }

    /// A statement as a side has it, with the children that it has gained there.
    fn difference(&self, it: usize, side: Side) -> String {
        let summary = |it| self.all.get(it, of(side)).map(|it| it.summary()).unwrap_or_default();
        let gained = self
            .all
            .children(it, of(side))
            .filter(|&child| self.all.parent(child, BASE) != Some(it));
        gained.fold(summary(it), |text, child| format!("{text}\n    {}", summary(child)))
    }

    /// Two different trees, tests or declarations that the sides have added under one name.
    fn settle_rivals(&mut self) {
        let all = self.all;
        let added = |side: Side| {
            let only_here = move |&it: &usize| !all.has(it, BASE) && !all.has(it, of(side.other()));
            let outermost =
                all.children(0, of(side)).flat_map(move |file| all.children(file, of(side)));
            outermost
                .filter(only_here)
                .filter_map(move |it| Some(((all.parent(it, of(side)), all.any(it).name?), it)))
        };
        let theirs: HashMap<_, _> = added(Side::Theirs).collect();
        for (name, mine) in added(Side::Mine) {
            let Some(&their) = theirs.get(&name) else { continue };
            let text = |it: usize| {
                let (statement, version) = (all.any(it), &all.versions[all.first_with(it)]);
                statement
                    .node
                    .map(|node| version.files[statement.file].copy(node))
                    .unwrap_or_default()
            };
            let message = message!("merge-both-added", what = all.title(mine));
            let winner = self.questions.ask(all, mine, message, [mine, their].map(text));
            self.stays[if winner == Side::Mine { their } else { mine }] = false;
        }
    }

    fn settle_moves(&mut self) {
        for it in self
            .all
            .all()
            .filter(|&it| self.stays[it] && !self.follows.contains_key(&it))
            .collect::<Vec<_>>()
        {
            if let [base, Some(mine), Some(theirs)] =
                [0, 1, 2].map(|version| self.all.parent(it, version))
                && mine != theirs
                && ![Some(mine), Some(theirs)].contains(&base)
                && [mine, theirs]
                    .iter()
                    .all(|&parent| self.stays[parent] || self.is_container(parent))
            {
                let side = self.ask_about_move(it);
                self.follows.insert(it, side);
            }
        }
    }

    fn ask_about_move(&mut self, it: usize) -> Side {
        let all = self.all;
        let parent = |side| {
            all.parent(it, of(side)).and_then(|it| all.get(it, of(side))).map(|it| it.summary())
        };
        let message = message!("merge-both-moved", what = all.title(it));
        self.questions.ask(all, it, message, SIDES.map(|side| parent(side).unwrap_or_default()))
    }

    /// What one side has added goes with its parent.
    fn drop_orphans(&mut self) {
        for it in self.all.all().filter(|&it| !self.all.has(it, BASE)) {
            let version = self.all.first_with(it);
            let holder =
                self.all.upwards(it, version).skip(1).find(|&above| !self.is_container(above));
            self.stays[it] &= holder.is_none_or(|holder| self.stays[holder]);
        }
    }

    fn settle_pins(&mut self) {
        let all = self.all;
        for pin in all.all().filter(|&it| all.any(it).role == Role::Pin) {
            let (node, deleter) = (all.pinned_by(pin), self.deleter(pin));
            let tree = all.upwards(pin, all.first_with(pin)).nth(2).unwrap_or(0);
            self.stays[pin] = match (node, deleter) {
                _ if !self.stays[node.unwrap_or(tree)] => false,
                (Some(node), Some(side)) if self.deleter(node) == Some(side) => true,
                (_, Some(side)) if self.is_changed(pin, side.other()) => {
                    let said = SIDES
                        .map(|it| all.get(pin, of(it)).map(|it| it.summary()).unwrap_or_default());
                    let about = node.unwrap_or(pin);
                    self.questions.ask(
                        all,
                        about,
                        message!("merge-pin", what = all.title(about)),
                        said,
                    ) != side
                }
                _ => self.stays[pin],
            };
        }
    }

    /// The side whose parent a statement should have.
    fn placer(&self, it: usize) -> Side {
        let [base, mine, theirs] = [0, 1, 2].map(|version| self.all.parent(it, version));
        match self.follows.get(&it) {
            Some(&side) => side,
            None if mine.is_none() || theirs.is_some() && mine == base => Side::Theirs,
            None => Side::Mine,
        }
    }

    fn keep_containers(&mut self) {
        let all = self.all;
        for it in
            all.all().filter(|&it| self.stays[it] && !self.is_container(it)).collect::<Vec<_>>()
        {
            let parent = all.parent(it, of(self.placer(it))).filter(|&it| self.is_container(it));
            parent.into_iter().for_each(|parent| self.stays[parent] = true);
        }
        // A file that only one side still has is as that side has it.
        for it in all.all().filter(|&it| all.any(it).role == Role::Format) {
            let (version, file) =
                (all.first_with(it), all.parent(it, all.first_with(it)).unwrap_or(0));
            self.stays[it] = self.stays[file]
                && (self.stays[it] || version != BASE && self.deleter(file).is_some());
        }
    }

    /// If its parent has gone, it has the other side's, or else the nearest that stays.
    fn parent(&self, it: usize) -> usize {
        let side = self.placer(it);
        let direct =
            [side, side.other()].into_iter().filter_map(|side| self.all.parent(it, of(side)));
        let mut candidates = direct.chain(self.all.upwards(it, of(side)).skip(1));
        candidates.find(|&parent| self.stays[parent]).unwrap_or(0)
    }

    /// Each side may have moved a branch into one that the other has moved into it.
    fn break_cycles(&mut self) {
        let mut winner = None;
        for _ in self.all.all() {
            let Some(cycle) = self.find_cycle() else { return };
            let is_disputed = |&it: &usize| SIDES.iter().all(|&side| self.all.has(it, of(side)));
            let disputed: Vec<usize> = cycle.into_iter().filter(is_disputed).collect();
            let side = *winner
                .get_or_insert_with(|| self.ask_about_move(disputed.first().copied().unwrap_or(0)));
            self.follows.extend(disputed.into_iter().map(|it| (it, side)));
        }
    }

    fn find_cycle(&self) -> Option<Vec<usize>> {
        // For each statement, the walk that first came to it.
        let mut walks = vec![None; self.stays.len()];
        for start in self.all.all().filter(|&it| self.stays[it]) {
            let mut it = start;
            while walks[it].is_none() {
                (walks[it], it) = (Some(start), self.parent(it));
            }
            if it != 0 && walks[it] == Some(start) {
                let next = |&member: &usize| Some(self.parent(member)).filter(|&next| next != it);
                return Some(std::iter::successors(Some(it), next).collect());
            }
        }
        None
    }

    /// A new node that was made round others has no use once a question has taken them all away.
    fn drop_empty_wrappers(&mut self) {
        for it in self.all.all().rev().filter(|&it| !self.all.has(it, BASE)) {
            let mut children =
                SIDES.into_iter().flat_map(|side| self.all.children(it, of(side))).peekable();
            let is_emptied = children.peek().is_some()
                && children.all(|child| !self.stays[child] || self.parent(child) != it);
            let holds_nothing =
                || !self.all.all().any(|other| self.stays[other] && self.parent(other) == it);
            if is_emptied && holds_nothing() {
                self.stays[it] = false;
            }
        }
    }
}
