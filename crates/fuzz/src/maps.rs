//! Maps and tables. Damage to a packed file would only fail its checksum, so those are packed here.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use turnpike_engine::{model::World, scenario::Scenario};
use turnpike_maps::{MapFile, Wishes, dominions};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A table of armies or unit types is added to `base`.
pub fn import(bytes: &[u8], base: &World) {
    let Some(end) = bytes.iter().position(|&byte| byte == b'\n') else { return };
    let (name, contents) = (&*String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]);
    let extension = MapFile { name, bytes }.extension();
    let bytes = &match &*extension {
        "wxx" => wxx(contents),
        "xlsx" => workbook(contents),
        _ => contents.to_vec(),
    };
    let file = MapFile { name, bytes };
    if extension == "map" {
        drop(dominions::import(&[file], Some(1)));
    } else {
        let wishes =
            Wishes { factions: Some(1), base: Some(Scenario::of(base)), ..Wishes::default() };
        drop(turnpike_maps::import(file, &|_| None, wishes));
    }
}

fn wxx(xml: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(&Vec::from_iter(xml.iter().flat_map(|&byte| [0, byte]))).unwrap();
    packed.finish().unwrap()
}

fn workbook(sheet: &[u8]) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, target| {
        let link = format!("<Relationship Id='a' Type='{kinds}/{kind}' Target='{target}'/>");
        format!("<Relationships>{link}</Relationships>").into_bytes()
    };
    let book = format!(
        "<workbook xmlns:r='{kinds}'><sheets><sheet name='a' r:id='a'/></sheets></workbook>"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in [
        ("_rels/.rels", &*link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", sheet),
    ] {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
