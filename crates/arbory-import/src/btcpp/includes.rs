//! Finds the file that an include names.

use std::collections::HashMap;
use std::io::ErrorKind;

use arbory_messages::{Message, message};

use super::documents::origin;
use super::xml::Element;
use crate::draft::Draft;
use crate::report::quote;
use crate::source::{Format, Include, Source, endings, folder, folders, tidy};
use crate::{Problem, RemarkKind};

/// Links can give one file ever new paths.
const MOST_INCLUDED: usize = 4096;
/// How many folders are searched above those that a relative path names.
const MOST_LEVELS: usize = 8;

pub(super) struct Finder<'a> {
    include: Include<'a>,
    positions: HashMap<String, usize>,
    /// The sources that were given, by each ending of their paths.
    given: HashMap<String, Vec<usize>>,
    /// The given file that led to each of the others.
    loaded_by: HashMap<usize, usize>,
}

impl<'a> Finder<'a> {
    pub fn new(draft: &Draft, include: Include<'a>) -> Self {
        let (positions, given, loaded_by) = Default::default();
        let mut finder = Self { include, positions, given, loaded_by };
        for (file, source) in draft.sources.iter().enumerate() {
            finder.positions.insert(source.name.clone(), file);
            for ending in endings(&source.name) {
                finder.given.entry(ending.into()).or_default().push(file);
            }
        }
        finder
    }

    /// The position of the included file, which is added to the sources if it is new.
    pub fn find(
        &mut self,
        draft: &mut Draft,
        file: usize,
        element: &Element,
    ) -> Result<usize, Problem> {
        let Some(written) = element.get("path").filter(|path| !path.is_empty()) else {
            return Err(Problem::new(
                "include",
                message!("import-empty-include"),
                message!("import-empty-include-help"),
            ));
        };
        let (path, package) = (tidy(written), element.get("ros_pkg"));
        let name = draft.sources[file].name.clone();
        let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
        let (places, guesses) = match package {
            _ if is_absolute => (vec![path.clone()], Vec::new()),
            Some(package) => (from_above(&name, &format!("{package}/{path}")), Vec::new()),
            None => {
                // Early versions look beside the file that was loaded first.
                let first = &draft.sources[self.first_loaded(file)].name;
                let beside = [&name, first].map(|it| tidy(&format!("{}{path}", folder(it))));
                (beside.into(), from_above(&name, &path))
            }
        };
        for place in &places {
            if let Some(found) = self.open(draft, place, file)? {
                return Ok(found);
            }
        }
        if let Some(found) = self.guess(draft, file, &path, &guesses) {
            let (written, taken) = (quote(written), quote(&draft.sources[found].name));
            let message = message!("import-guessed-include", written = written, taken = taken);
            draft.remark(RemarkKind::Inferred, &origin(file, element), message);
            return Ok(found);
        }
        let file = quote(written);
        let message = match package {
            _ if is_absolute => message!("import-include-not-at", file = file, path = quote(&path)),
            Some(package) => {
                message!("import-include-not-in", file = file, package = quote(package))
            }
            None => message!("import-missing-include", file = file, path = quote(&places[0])),
        };
        let help = message!("import-missing-include-help");
        Err(Problem::new("include", message, help))
    }

    /// For a path that was written from the program's working folder or on another machine, or a
    /// file that was given without its folder.
    fn guess(
        &mut self,
        draft: &mut Draft,
        file: usize,
        path: &str,
        above: &[String],
    ) -> Option<usize> {
        let given = self.only_given(path, file);
        for place in above {
            // A file that the user gave is likelier than one that happens to lie above.
            if given.is_none() || self.positions.contains_key(place) {
                // Whatever else has that name was not meant, so it is no error.
                let found = self.open(draft, place, file).ok().flatten();
                if let Some(found) = found.filter(|&found| found != file) {
                    return Some(found);
                }
            }
        }
        endings(path).find_map(|ending| self.only_given(ending, file))
    }

    fn only_given(&self, ending: &str, includer: usize) -> Option<usize> {
        match self.given.get(ending)?[..] {
            [only] if only != includer => Some(only),
            _ => None,
        }
    }

    fn first_loaded(&self, file: usize) -> usize {
        self.loaded_by.get(&file).copied().unwrap_or(file)
    }

    /// `None` if there is no such file.
    fn open(
        &mut self,
        draft: &mut Draft,
        path: &str,
        includer: usize,
    ) -> Result<Option<usize>, Problem> {
        if let Some(&known) = self.positions.get(path) {
            return Ok(Some(known));
        }
        let bytes = match (self.include)(path) {
            Ok(bytes) => bytes,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            Err(error) => {
                let message = message!(
                    "import-unreadable-include",
                    path = quote(path),
                    error = Message::from(&error)
                );
                return Err(Problem::new(
                    "include",
                    message,
                    message!("import-unreadable-include-help"),
                ));
            }
        };
        let recognise = |text: &str| super::recognises(text).then_some(Format::Btcpp);
        let Some(source) = Source::read(path, &bytes, recognise) else {
            let message = message!("import-foreign-include", path = quote(path));
            return Err(Problem::new("include", message, message!("import-foreign-include-help")));
        };
        // A path that leaves the working folder may come back to a file that is known.
        let known = endings(path).filter_map(|ending| self.positions.get(ending).copied());
        let mut known = known.filter(|_| path.starts_with("../") || path.starts_with('/'));
        if let Some(same) =
            known.find(|&it| it != includer && draft.sources[it].text == source.text)
        {
            return Ok(Some(same));
        }
        if self.loaded_by.len() >= MOST_INCLUDED {
            let message = message!("import-many-includes");
            return Err(Problem::new("limit", message, message!("import-many-includes-help")));
        }
        let file = draft.sources.len();
        draft.sources.push(source);
        self.positions.insert(path.into(), file);
        self.loaded_by.insert(file, self.first_loaded(includer));
        Ok(Some(file))
    }
}

/// A path as seen from a file's folder and from each folder above, the nearest first.
fn from_above(file: &str, path: &str) -> Vec<String> {
    let levels = folders(file).count() + MOST_LEVELS;
    let from = |levels| tidy(&format!("{}{}{path}", folder(file), "../".repeat(levels)));
    (0..levels).map(from).collect()
}
