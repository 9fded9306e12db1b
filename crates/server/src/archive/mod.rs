//! A whole campaign as one file.

mod verify;

use serde::{Deserialize, Serialize};
use turnpike_engine::{scenario::Version, words::slug};

pub use self::verify::verify;
use crate::db::archive::Tables;

pub const LARGEST_ARCHIVE: usize = 512 << 20;

#[derive(Serialize, Deserialize)]
pub struct Archive {
    pub format: Version,
    /// The campaign's id.
    pub campaign: String,
    pub tables: Tables,
}

impl Archive {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > LARGEST_ARCHIVE {
            return Err(format!("an archive is limited to {} MiB", LARGEST_ARCHIVE >> 20));
        }
        let archive: Self = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
            .map_err(|error| format!("this is no archive that `turnpike export` wrote: {error}"))?;
        let is_plain =
            archive.campaign.len() <= 64 && archive.campaign.split(['-', '_']).all(|word| slug(word) == word);
        if is_plain { Ok(archive) } else { Err("the archive is damaged: its campaign has no valid id".to_owned()) }
    }

    /// Leaves all that a replay needs, and nothing that people said or that says who they are.
    pub fn depersonalise(&mut self) {
        self.tables.retain(|table, _| !["messages", "report_notes"].contains(&table.as_str()));
        for seat in self.tables.get_mut("seats").into_iter().flatten() {
            let blanks = [
                ("email", None::<bool>.into()),
                ("player", None::<bool>.into()),
                ("aliases", Vec::<bool>::new().into()),
                ("computer", false.into()),
            ];
            seat.extend(blanks.map(|(column, blank)| (column.to_owned(), blank)));
        }
        for submission in self.tables.get_mut("submissions").into_iter().flatten() {
            let blanks = [
                ("channel", "web".into()),
                ("received_at", "epoch".into()),
                ("written_at", None::<bool>.into()),
                ("disowned", None::<bool>.into()),
            ];
            submission.extend(blanks.map(|(column, blank)| (column.to_owned(), blank)));
        }
    }
}
