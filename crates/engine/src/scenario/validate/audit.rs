//! Collecting faults, and the checks that the tables of scenarios and rulings share.

use index_vec::Idx;

use crate::{
    Catalog, Key, Keyed,
    document::Fault,
    words::{Directory, excerpt, fold, is_quote, unknown},
};

/// Past this, more faults help nobody, and each suggestion costs a search.
const MOST_FAULTS: usize = 100;
const LONGEST_ID: usize = 40;
const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub(crate) struct Audit {
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Audit {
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

    /// The warnings, if there was no fault.
    pub fn finish(self) -> Result<Vec<Fault>, Vec<Fault>> {
        if self.faults.is_empty() { Ok(self.warnings) } else { Err(self.faults) }
    }

    pub fn find<I: Idx, T>(&mut self, path: &[&str], what: &str, among: &Catalog<I, T>, key: &str) -> Option<I> {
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
            let reason = if is_blank || key.chars().count() > LONGEST_ID || key.contains(untypable) {
                format!("an id has 1 to {LONGEST_ID} characters, and no `#`, quotation mark or line break")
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
            self.fault(path, format!("`{key}` must be one word: up to {LONGEST_ID} letters, digits, `-` and `_`"));
        }
    }

    /// A line break in a name could pass for a line of a report, or for a mail header.
    pub fn name(&mut self, path: &[&str], name: &str) {
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(breaks_line) {
            self.fault(path, format!("a name is one line of 1 to {LONGEST_NAME} characters"));
        }
    }
}

fn breaks_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
