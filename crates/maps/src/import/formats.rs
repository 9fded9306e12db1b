//! Telling which program a file is from, where several share an extension or we can't read it.

use serde::{Deserialize, de::IgnoredAny};

use super::{MapFile, text_mapper};
use crate::tables::{List, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Dominions,
    Tiled,
    Worldographer,
    TextMapper,
    AzgaarJson,
    GeoJson,
    Csv,
    Xlsx,
}

/// The keys at the top of a JSON file that say whose it is.
#[derive(Deserialize)]
struct Keys {
    format: Option<IgnoredAny>,
    info: Option<IgnoredAny>,
    features: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
}

const TILED_JSON: &str = "it is in Tiled's JSON; in Tiled, save it as .tmx";

impl MapFile<'_> {
    pub fn extension(self) -> String {
        self.name.rsplit_once('.').unwrap_or_default().1.to_lowercase()
    }

    /// A `.json` file may be a scenario too.
    pub fn is_json_of_a_map(self) -> bool {
        self.extension() == "json" && self.format_of_json().is_some()
    }

    /// The refusal says what to export instead.
    pub(crate) fn format(self) -> Result<Format, &'static str> {
        let start = encoding_rs::UTF_8.decode(&self.bytes[..self.bytes.len().min(200)]).0;
        match &*self.extension() {
            "map"
                if start
                    .to_lowercase()
                    .lines()
                    .next()
                    .is_some_and(|line| line.contains('|') && line.contains("azgaar"))
                    || self.bytes.starts_with(&[0x1f, 0x8b]) =>
            {
                Err("it is the saved file of Azgaar's generator; open it there, export to JSON, \
                     and choose Full")
            }
            "map" if start.trim_start().starts_with('{') => Err(
                "it looks like a Hex Kit map; export it as a PNG, and lay that under a blank map \
                 in the editor",
            ),
            "map" => Ok(Format::Dominions),
            "tmx" => Ok(Format::Tiled),
            "wxx" => Ok(Format::Worldographer),
            "geojson" => Ok(Format::GeoJson),
            "json" => self.format_of_json().unwrap_or(Err(
                "it is JSON, but neither a map from Azgaar's generator nor GeoJSON",
            )),
            "txt"
                if text_mapper::is_one(&encoding_rs::UTF_8.decode(self.bytes).0)
                    && !self.is_a_list() =>
            {
                Ok(Format::TextMapper)
            }
            "csv" | "tsv" | "txt" => Ok(Format::Csv),
            "xlsx" => Ok(Format::Xlsx),
            "tmj" => Err(TILED_JSON),
            "tsx" => Err("it is only a tileset; import the .tmx map that uses it"),
            "hxm" => {
                Err("it is a Hexographer map; import it in Worldographer, and save it as .wxx")
            }
            "d6m" => {
                Err("it is the picture of a Dominions map; import the .map file that is beside it")
            }
            "xls" | "ods" | "numbers" => Err("save the spreadsheet as .xlsx, or as \"CSV UTF-8\""),
            "wonderdraft_map" | "fcw" | "svg" | "pdf" => Err(
                "it is a drawing; export it as a PNG, and lay that under a blank map in the editor",
            ),
            "png" | "jpg" | "jpeg" => {
                Err("it is a picture; in the editor, start a blank map and lay it under that")
            }
            _ => Err(
                "only .map, .tmx, .wxx, .json, .geojson, .txt, .csv, .tsv and .xlsx files can be \
                 imported",
            ),
        }
    }

    /// The rows of a table of armies may start with a hex too.
    fn is_a_list(self) -> bool {
        Table::csv(self.bytes).is_ok_and(|table| List::of(&table).is_some())
    }

    fn format_of_json(self) -> Option<Result<Format, &'static str>> {
        match serde_json::from_str(&encoding_rs::UTF_8.decode(self.bytes).0).ok()? {
            Keys { format: Some(_), .. } => None,
            Keys { info: Some(_), .. } => Some(Ok(Format::AzgaarJson)),
            Keys { features: Some(_), .. } => Some(Ok(Format::GeoJson)),
            Keys { tilewidth, .. } => tilewidth.map(|_| Err(TILED_JSON)),
        }
    }
}
