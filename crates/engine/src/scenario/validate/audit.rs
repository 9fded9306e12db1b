//! Collecting faults, and the checks that the tables of scenarios and rulings share.

use index_vec::Idx;

use crate::{
    model::{Catalog, Key, Keyed},
    scenario::{
        document::Fault,
        limits::{LONGEST_NAME, LONGEST_PROSE},
    },
    words::{Directory, breaks_line, excerpt, fold, is_quote, unknown},
};

/// Past this, more faults help nobody, and each suggestion costs a search.
const MOST_FAULTS: usize = 100;
const LONGEST_ID: usize = 40;

/// Where a world comes from, which decides what can refuse it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// An author wrote it. It starts from a preset, and must pass every check.
    File,
    /// A release stored it. It is whole in itself, and only a fault refuses it.
    Stored,
}

pub(crate) struct Audit {
    source: Source,
    faults: Vec<Fault>,
    objections: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Audit {
    pub fn new(source: Source) -> Self {
        Self { source, faults: Vec::new(), objections: Vec::new(), warnings: Vec::new() }
    }

    /// Refuses a new file, but not a campaign under way. Every new or stricter check is one of
    /// these.
    pub fn object(&mut self, path: &[&str], reason: impl Into<String>) {
        match self.source {
            Source::File => self.fault(path, reason),
            Source::Stored if self.objections.len() < MOST_FAULTS => {
                self.objections.push(Fault::new(path, reason))
            }
            Source::Stored => {}
        }
    }

    /// For what the engine can't play, or what would be unsafe in a page or a mail. It refuses a
    /// stored world too, since an archive can come from anybody, so such a check is never made
    /// stricter.
    pub fn fault(&mut self, path: &[&str], reason: impl Into<String>) {
        self.add(Fault::new(path, reason));
    }

    pub fn add(&mut self, fault: Fault) {
        if !self.is_full() {
            self.faults.push(fault);
        }
    }

    /// Whether another fault would go unreported.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MOST_FAULTS
    }

    pub fn warn(&mut self, path: &[&str], reason: impl Into<String>) {
        if self.warnings.len() < MOST_FAULTS {
            self.warnings.push(Fault::new(path, reason));
        }
    }

    /// The warnings and the objections, if there was no fault.
    pub fn finish(self) -> Result<[Vec<Fault>; 2], Vec<Fault>> {
        if self.faults.is_empty() { Ok([self.warnings, self.objections]) } else { Err(self.faults) }
    }

    pub fn find<I: Idx, T>(
        &mut self,
        path: &[&str],
        what: &'static str,
        among: &Catalog<I, T>,
        key: &str,
    ) -> Option<I> {
        let found = among.find(key);
        if found.is_none() && !self.is_full() {
            self.fault(path, unknown(what, key, among.keys()));
        }
        found
    }

    pub fn size(&mut self, path: &[&str], size: usize, most: usize) {
        if size > most {
            self.fault(path, format!("there are {size} entries, and the limit is {most}"));
        }
    }

    /// Checks a table's size, and that its ids can be typed in an order and told apart there.
    pub fn table<T>(&mut self, path: &[&str], table: &Keyed<T>, most: usize) {
        self.size(path, table.0.len(), most);
        let mut seen = Directory::with_capacity(table.0.len());
        for (key, _) in table.iter() {
            let is_blank = !key.starts_with(char::is_alphanumeric) && fold(key).is_empty();
            let untypable = |c: char| breaks_line(c) || is_quote(c) || c == '#';
            let reason = if is_blank || key.chars().count() > LONGEST_ID || key.contains(untypable)
            {
                format!(
                    "an id has 1 to {LONGEST_ID} characters, and no `#`, quotation mark or line \
                     break"
                )
            } else if let Some(twin) = seen.insert(key, key) {
                format!("`{twin}` is already listed; ids must differ by more than letter case")
            } else {
                continue;
            };
            self.fault(&[path, &[key]].concat(), reason);
        }
    }

    /// An id that starts an order or names a file must be one plain word.
    pub fn word(&mut self, path: &[&str], key: &Key) {
        let plain = key.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if !plain || !key.starts_with(char::is_alphanumeric) || key.chars().count() > LONGEST_ID {
            let key = excerpt(key);
            self.fault(
                path,
                format!(
                    "`{key}` must be one word: up to {LONGEST_ID} letters, digits, `-` and `_`"
                ),
            );
        }
    }

    pub fn prose(&mut self, path: &[&str], what: &str, text: Option<&str>) {
        if text.is_some_and(|text| text.chars().count() > LONGEST_PROSE || text.contains('\0')) {
            self.fault(path, format!("{what} is text of at most {LONGEST_PROSE} characters"));
        }
    }

    pub fn name(&mut self, path: &[&str], name: &str) {
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(breaks_line)
        {
            self.fault(path, format!("a name is one line of 1 to {LONGEST_NAME} characters"));
        }
    }
}
