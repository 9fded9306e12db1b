//! Which file is which plane, going by their names.

use turnpike_engine::{scenario::limits::MOST_PLANES, words::excerpt};

use super::Error;
use crate::import::MapFile;

/// The names that the further planes of `x.map` would have: `x_plane2.map`, `x_plane3.map` and so
/// on.
pub fn plane_names(first: &str) -> impl Iterator<Item = String> {
    (2..=MOST_PLANES).map(|number| plane_name(first, number))
}

/// The first plane, and the others in order. A file on its own is a first plane whatever its name.
pub(super) fn in_order<'a>(
    files: &[MapFile<'a>],
) -> Result<(MapFile<'a>, Vec<MapFile<'a>>), Error> {
    let mut files = files.to_vec();
    files.sort_by_key(|file| (map_and_plane(file.name).1, file.name));
    let (&first, further) = files.split_first().ok_or_else(Error::no_files)?;
    let (map, first_number) = map_and_plane(first.name);
    for (expected, file) in (2..).zip(further) {
        let (other_map, number) = map_and_plane(file.name);
        let cause = if other_map != map {
            format!("this is no plane of {}; import one map at a time", excerpt(first.name))
        } else if first_number != 1 {
            "the map's first plane is missing; add the file without `_plane` in its name".to_owned()
        } else if number < expected {
            format!("plane {number} is given twice")
        } else if number > MOST_PLANES {
            format!("a map has at most {MOST_PLANES} planes")
        } else if number > expected {
            let missing = excerpt(&plane_name(first.name, expected));
            format!(
                "plane {expected} is missing, so this one's provinces can't be numbered; add \
                 {missing}"
            )
        } else {
            continue;
        };
        return Err(Error::new(file.name, None, cause));
    }
    Ok((first, further.to_vec()))
}

pub(super) fn is_further_plane(name: &str) -> bool {
    map_and_plane(name).1 > 1
}

/// A file's name without its folder or extension.
pub(super) fn stem(name: &str) -> &str {
    let (path, _) = split_extension(name);
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn plane_name(first: &str, number: usize) -> String {
    let (path, extension) = split_extension(first);
    format!("{path}_plane{number}{extension}")
}

fn split_extension(name: &str) -> (&str, &str) {
    let dot = name.rfind(['.', '/', '\\']).filter(|&at| name[at..].starts_with('.'));
    name.split_at(dot.unwrap_or(name.len()))
}

fn map_and_plane(name: &str) -> (String, usize) {
    let stem = stem(name).to_lowercase();
    match stem.rsplit_once("_plane").map(|(map, number)| (map, number.parse())) {
        Some((map, Ok(number @ 2..))) => (map.to_owned(), number),
        _ => (stem, 1),
    }
}
