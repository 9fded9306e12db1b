//! The `rows` and `legend` of a grid.

use std::collections::HashMap;

use super::audit::Audit;
use crate::{
    model::{Catalog, Drawing, MapKind, Size, Terrain, TerrainId},
    scenario::{limits::LONGEST_SIDE, tables::MapSpec},
    words::{excerpt, list},
};

/// `None` for provinces, and for rows that are too faulty to lay out.
pub(super) fn drawing(
    map: &MapSpec,
    terrains: &Catalog<TerrainId, Terrain>,
    audit: &mut Audit,
) -> Option<(Size, Drawing)> {
    if map.kind == MapKind::Provinces {
        let stray = [
            ("rows", map.rows.is_empty()),
            ("legend", map.legend.is_empty()),
            ("rivers", map.rivers.is_empty()),
        ];
        for (key, _) in stray.into_iter().filter(|&(_, absent)| !absent) {
            audit.fault(
                &["map", key],
                "only a grid has this; provinces are listed under `places`, and joined by \
                 `borders`",
            );
        }
        return None;
    }
    let (width, height) = (map.rows.first().map_or(0, |row| row.chars().count()), map.rows.len());
    if width.max(height) > LONGEST_SIDE {
        audit.fault(
            &["map", "rows"],
            format!("a grid has at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns"),
        );
        return None;
    }
    let legend = legend(map, terrains, audit);
    let mut drawn = Vec::with_capacity(width * height);
    for (index, row) in map.rows.iter().enumerate() {
        let (path, number, length) =
            (["map", "rows", &index.to_string()], index + 1, row.chars().count());
        if length != width {
            audit.fault(&path, format!("row {number} has {length} columns, but row 1 has {width}"));
        }
        if let Some((column, mark)) =
            (1..).zip(row.chars()).find(|(_, mark)| !legend.contains_key(mark))
        {
            let known: Vec<_> =
                map.legend.iter().take(30).map(|(mark, _)| format!("`{mark}`")).collect();
            let known = if known.is_empty() {
                "is empty".to_owned()
            } else {
                format!("has {}", list(&known, "and"))
            };
            audit.fault(
                &path,
                format!(
                    "row {number}, column {column}: `{}` is not in the legend, which {known}",
                    excerpt(&mark.to_string())
                ),
            );
        }
        // A faulty cell gets some terrain, so that the rest of the file can be checked.
        let cells = row
            .chars()
            .map(|mark| legend.get(&mark).copied().flatten())
            .chain(std::iter::repeat(None));
        drawn.extend(cells.take(width).map(|terrain| terrain.unwrap_or(TerrainId::new(0))));
    }
    let size = Size { kind: map.kind, width: width as i32, height: height as i32 };
    Some((size, Drawing { rows: map.rows.clone(), legend: map.legend.clone(), terrains: drawn }))
}

/// Letter case matters here, since a legend runs short of letters.
fn legend(
    map: &MapSpec,
    terrains: &Catalog<TerrainId, Terrain>,
    audit: &mut Audit,
) -> HashMap<char, Option<TerrainId>> {
    let mut legend = HashMap::new();
    for (mark, terrain) in map.legend.iter() {
        let path = ["map", "legend", mark];
        let terrain = audit.find(&path, "terrain", terrains, terrain);
        match mark.chars().collect::<Vec<_>>()[..] {
            [mark] if !mark.is_control() && legend.insert(mark, terrain).is_none() => {}
            _ => audit.fault(&path, "each key of the legend is one character, listed once"),
        }
    }
    legend
}
