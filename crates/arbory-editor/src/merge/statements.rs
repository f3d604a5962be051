//! The statements of three versions, lined up, and the questions that merging them raises.

use arbory_messages::{Message, message, quote};

use super::conflict::{Conflict, Route, Side};
use super::pairing::Pairing;
use super::version::{Role, Statement, Version, hash};

pub(super) const BASE: usize = 0;
pub(super) const SIDES: [Side; 2] = [Side::Mine, Side::Theirs];

/// A side's position among the three versions.
pub(super) fn of(side: Side) -> usize {
    1 + side as usize
}

/// Each statement that any version has gets one number, and the project is 0.
pub(super) struct Statements<'a> {
    pub versions: [Version<'a>; 3],
    /// By number, its position in each version.
    pub positions: Vec<[Option<usize>; 3]>,
    /// By version and by position, its number.
    pub numbers: [Vec<usize>; 3],
}

impl<'a> Statements<'a> {
    pub fn new(versions: [Version<'a>; 3]) -> Self {
        let [base, mine, theirs] = &versions;
        let (ours, their) = (Pairing::new(base, mine), Pairing::new(base, theirs));
        let added = Pairing::of_additions(&ours, &their);
        let old =
            (0..base.statements.len()).map(|it| [Some(it), ours.forward[it], their.forward[it]]);
        let my_new = (0..mine.statements.len()).filter(|&it| ours.backward[it].is_none());
        let is_new = |&it: &usize| their.backward[it].or(added.backward[it]).is_none();
        let their_new =
            (0..theirs.statements.len()).filter(is_new).map(|it| [None, None, Some(it)]);
        let positions: Vec<_> = old
            .chain(my_new.map(|it| [None, Some(it), added.forward[it]]))
            .chain(their_new)
            .collect();
        let mut numbers = versions.each_ref().map(|it| vec![0; it.statements.len()]);
        for (number, all) in positions.iter().enumerate() {
            (0..3).for_each(|version| {
                all[version].into_iter().for_each(|at| numbers[version][at] = number)
            });
        }
        Self { versions, positions, numbers }
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.positions.len()
    }

    pub fn get(&self, number: usize, version: usize) -> Option<&Statement<'a>> {
        self.positions[number][version].map(|at| &self.versions[version][at])
    }

    pub fn has(&self, number: usize, version: usize) -> bool {
        self.positions[number][version].is_some()
    }

    /// The first of my version, theirs and the base that has a statement.
    pub fn first_with(&self, number: usize) -> usize {
        [1, 2].into_iter().find(|&version| self.has(number, version)).unwrap_or(BASE)
    }

    pub fn any(&self, number: usize) -> &Statement<'a> {
        self.get(number, self.first_with(number)).expect("some version has it")
    }

    pub fn parent(&self, number: usize, version: usize) -> Option<usize> {
        self.get(number, version).map(|it| self.numbers[version][it.parent])
    }

    pub fn children(&self, number: usize, version: usize) -> impl Iterator<Item = usize> + Clone {
        let children = self.get(number, version).into_iter().flat_map(|it| &it.children);
        children.map(move |&child| self.numbers[version][child])
    }

    /// A statement, and then each one above it in a version.
    pub fn upwards(&self, number: usize, version: usize) -> impl Iterator<Item = usize> {
        let all = self.positions[number][version]
            .into_iter()
            .flat_map(move |at| self.versions[version].upwards(at));
        all.map(move |at| self.numbers[version][at])
    }

    /// The node that a pin pins.
    pub fn pinned_by(&self, pin: usize) -> Option<usize> {
        let version = self.first_with(pin);
        Some(
            self.numbers[version]
                [self.versions[version].pinned_by(self.positions[pin][version]?)?],
        )
    }

    /// What a message calls a statement.
    pub fn title(&self, number: usize) -> Message {
        let (it, version) = (self.any(number), self.first_with(number));
        let outer = self.upwards(number, version).find(|&it| {
            self.any(it).parent > 0
                && self.any(self.parent(it, version).unwrap_or(0)).role == Role::File
        });
        let name = |it: &Statement<'_>| match (it.role, it.node) {
            (Role::Node, Some(node)) => {
                let name =
                    crate::source::text_of(node.property("name")).map(|it| format!(" \"{it}\""));
                quote(&format!("{}{}", it.word(), name.unwrap_or_default()))
            }
            (Role::Tree | Role::Test | Role::Declaration | Role::Line, Some(node)) => {
                quote(format!("{} {}", it.word(), node.subject().unwrap_or_default()).trim_end())
            }
            (Role::Constant, _) => quote(it.word()),
            _ => quote(&it.summary()),
        };
        match outer.filter(|&outer| outer != number) {
            Some(outer) => {
                message!("merge-within", inner = name(it), outer = name(self.any(outer)))
            }
            None => Message::verbatim(name(it)),
        }
    }

    /// The way to a statement in their version, or to the nearest one above it that they have.
    fn their_route(&self, number: usize) -> Route {
        let (theirs, version) = (&self.versions[2], self.first_with(number));
        let at = self.upwards(number, version).find_map(|it| self.positions[it][2]).unwrap_or(0);
        let mut way: Vec<usize> = theirs.upwards(at).take_while(|&it| it > 0).collect();
        let path = way.pop().map_or("", |file| theirs[file].word());
        let rank =
            |&it: &usize| theirs[theirs[it].parent].children.partition_point(|&child| child < it);
        (path.into(), way.iter().rev().map(rank).collect())
    }
}

/// Keeps the conflicts that have no answer yet. Those go to the side that is preferred.
pub(super) struct Questions<'q> {
    pub answer: &'q dyn Fn(&str) -> Option<Side>,
    pub preferred: Side,
    /// Each with the number of its statement.
    pub open: Vec<(usize, Conflict)>,
}

impl Questions<'_> {
    /// `said` is what each side says.
    pub fn ask(
        &mut self,
        all: &Statements<'_>,
        number: usize,
        message: Message,
        said: [String; 2],
    ) -> Side {
        let first = (0..3).find(|&version| all.has(number, version)).unwrap_or(BASE);
        let place: Vec<u64> = all
            .upwards(number, first)
            .filter_map(|it| all.positions[it][first])
            .map(|it| it as u64)
            .collect();
        let (id, [mine, theirs]) = (format!("{:016x}", hash((place, &message, &said))), said);
        (self.answer)(&id).unwrap_or_else(|| {
            let (merged_at, theirs_at) = (Route::default(), all.their_route(number));
            self.open.push((number, Conflict { id, message, mine, theirs, merged_at, theirs_at }));
            self.preferred
        })
    }
}
