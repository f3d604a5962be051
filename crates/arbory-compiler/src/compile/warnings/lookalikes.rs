//! Events, keys and cooldowns that are joined by name, where one name looks like a slip for another.

use std::collections::{BTreeMap, HashMap};

use arbory_messages::{Message, message, quote};
use arbory_runtime::Scope;
use xxhash_rust::xxh3::xxh3_64;

use crate::asset::{EventAsset, Span};
use crate::compile::links::{Links, Places, Role};
use crate::compile::unit::Unit;
use crate::diagnostic::Diagnostic;
use crate::report::Report;

pub(super) fn check(
    units: &[Unit],
    links: &Links<'_>,
    declared: &[EventAsset],
    report: &mut Report,
) {
    events(units, links, declared, report);
    cooldowns(units, links, report);
    for scope in [Scope::Agent, Scope::Const, Scope::Group] {
        keys(units, links, scope, report);
    }
}

/// An event's first `SendEvent` and the first node that takes it or wakes on it, each as its tree and its node.
type Ends = [Option<(usize, usize)>; 2];

/// What each of the [`Ends`] does with its event.
const USES: [&str; 2] = ["sent", "checked"];

/// The game sends and hears events too, so a missing end is suspect only beside a lookalike.
fn events(units: &[Unit], links: &Links<'_>, declared: &[EventAsset], report: &mut Report) {
    let mut events: BTreeMap<&str, Ends> = BTreeMap::new();
    for (end, role) in [Role::Sends, Role::Checks].into_iter().enumerate() {
        for (name, places) in links.with(role) {
            events.entry(name).or_default()[end] = Some(places[0]);
        }
    }
    let span = |(tree, node): (usize, usize)| {
        let entry = units[tree].entry(node);
        let named = entry.setting("on").or(entry.setting("wake"));
        named.map_or_else(|| entry.subject_span(), |it| it.span)
    };
    let declared: HashMap<&str, Span> =
        declared.iter().map(|it| (&*it.rule.name, it.span)).collect();
    declared.keys().for_each(|name| _ = events.entry(name).or_default());
    let index = Lookalikes::new(events.keys().copied());
    for (&name, ends) in events.iter().filter(|(name, _)| !declared.contains_key(*name)) {
        let (place, end) = match *ends {
            [Some(place), None] => (place, 0),
            [None, Some(place)] => (place, 1),
            _ => continue,
        };
        // Two names that each have one end are one slip: the checked one, or else the later.
        let was_meant = |other: &str| match events[other] {
            [Some(_), Some(there)] => Some((1, there)),
            [Some(there), None] => Some((0, there)).filter(|&it| it < (end, place)),
            [None, Some(there)] => Some((1, there)).filter(|&it| it < (end, place)),
            [None, None] => None,
        };
        let evidence = |other: &str| match declared.get(other) {
            Some(&there) => Some(("declared", there)),
            None => was_meant(other).map(|(end, there)| (USES[end], span(there))),
        };
        let meant = index.of(name).find_map(|other| Some((other, evidence(other)?)));
        let Some((other, (its_use, there))) = meant.filter(|_| units[place.0].sound) else {
            continue;
        };
        let (name, near) = (quote(name), quote(other));
        let has = USES[end];
        let message = message!("warn-similar-event", has = has, name = name, near = &near);
        let help = remedy(&near);
        let warning = Diagnostic::warning("similar-name", span(place), message, help)
            .also(there, message!("warn-event-use", its_use = its_use));
        units[place.0].blame(place.1, report);
        report.add(warning);
    }
}

/// A slip is a `shared` name that one gate alone has, and that is like another.
fn cooldowns(units: &[Unit], links: &Links<'_>, report: &mut Report) {
    let gates = links.with(Role::Cooldown);
    let span = |(tree, node): (usize, usize)| units[tree].entry(node).span_of("shared");
    let index = Lookalikes::new(gates.keys().copied());
    for (&name, own) in &gates {
        let &[place] = own.as_slice() else { continue };
        // Of two lone names, the later is the slip.
        let meant = index.of(name).find(|other| gates[other].len() > 1 || gates[other][0] < place);
        let Some(other) = meant.filter(|_| units[place.0].sound) else { continue };
        let (name, near) = (quote(name), quote(other));
        let message = message!("warn-similar-cooldown", name = name, near = &near);
        let warning = Diagnostic::warning("similar-name", span(place), message, remedy(&near));
        units[place.0].blame(place.1, report);
        report.add(warning.also(span(gates[other][0]), message!("warn-the-cooldown")));
    }
}

fn remedy(near: &str) -> Message {
    message!("warn-similar-help", near = near)
}

/// A slip is a key that one tree alone declares, and that is like one which that tree lacks.
fn keys(units: &[Unit], links: &Links<'_>, scope: Scope, report: &mut Report) {
    let declarers = links.with(Role::Key(scope));
    let index = Lookalikes::new(declarers.keys().copied());
    for (&name, own) in &declarers {
        let &[(tree, key)] = own.as_slice() else { continue };
        let was_meant = |others: &&Places| {
            // Of two lone declarations, the later is the slip.
            (others.len() > 1 || others[0].0 < tree)
                && others.binary_search_by_key(&tree, |(tree, _)| *tree).is_err()
        };
        let meant = index.of(name).map(|other| declarers[other]).find(was_meant);
        let Some((home, other)) = meant.filter(|_| units[tree].sound).map(|it| it[0]) else {
            continue;
        };
        let (asset, other) = (&units[tree].keys[key], &units[home].keys[other]);
        let (name, near, home) =
            (quote(name), quote(&other.key.name), quote(&units[home].data.name));
        let message = message!(
            "warn-similar-key",
            scope = scope.word(),
            name = name,
            near = &near,
            home = home
        );
        let help = remedy(&near);
        let warning = Diagnostic::warning("similar-name", asset.span, message, help);
        report.enter_tree(&units[tree].data.name);
        report.add(warning.also(other.span, message!("warn-the-key")));
    }
}

/// Finds names that differ only in case and punctuation, or by one letter, without comparing every
/// pair: two such names share a spelling once at most one letter is dropped from each.
struct Lookalikes<'a>(HashMap<u64, Vec<&'a str>>);

impl<'a> Lookalikes<'a> {
    /// So many names of one pattern are a series, not slips.
    const LARGEST_GROUP: usize = 8;

    fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut groups: HashMap<u64, Vec<&str>> = HashMap::new();
        for name in names {
            patterns(name).into_iter().for_each(|it| groups.entry(it).or_default().push(name));
        }
        groups.retain(|_, group| (2..=Self::LARGEST_GROUP).contains(&group.len()));
        Self(groups)
    }

    fn of(&self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let groups = patterns(name).into_iter().filter_map(|pattern| self.0.get(&pattern));
        groups.flatten().copied().filter(move |&other| {
            other != name && arbory_runtime::slips(&parts(name).0, &parts(other).0) <= 1
        })
    }
}

/// A name's letters in lower case, and the marks that tell it from its siblings on purpose: its
/// digits, and a lone letter at the end, as in `target_x`.
fn parts(name: &str) -> (String, String) {
    let (stem, suffix) = match name.rsplit_once(['_', '-', '.', ' ']) {
        Some((stem, suffix)) if suffix.chars().count() == 1 => (stem, suffix),
        _ => (name, ""),
    };
    let letters =
        stem.chars().filter(|c| !c.is_numeric() && !c.is_ascii_punctuation() && *c != ' ');
    let marks = stem.chars().filter(|c| c.is_numeric()).chain(suffix.chars());
    (letters.flat_map(char::to_lowercase).collect(), marks.flat_map(char::to_lowercase).collect())
}

/// The hashes of a name's parts: whole, and with each letter dropped in turn.
fn patterns(name: &str) -> Vec<u64> {
    // Shorter names differ by a letter on purpose, as `hp` and `mp` do; longer ones are not typed.
    const MISTYPED: std::ops::RangeInclusive<usize> = 4..=64;
    let (letters, marks) = parts(name);
    let hash =
        |before: &str, after: &str| xxh3_64([before, after, " ", &marks].concat().as_bytes());
    let mut patterns = vec![hash(&letters, "")];
    if MISTYPED.contains(&letters.chars().count()) {
        let without = |(at, c): (usize, char)| hash(&letters[..at], &letters[at + c.len_utf8()..]);
        patterns.extend(letters.char_indices().map(without));
    }
    patterns.dedup();
    patterns
}
