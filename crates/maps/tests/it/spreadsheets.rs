//! Tables, as people really save them.

use std::{
    io::{Cursor, Write},
    time::Instant,
};

use turnpike_engine::{scenario::Scenario, view::View};
use turnpike_maps::{MapFile, Refusal, Wishes, import, tables::armies_csv};

const GRID: &str = "prairie,forest,grassy-hills\nprairie,prairie,lake\n";
const ARMIES: &str = "army,faction,at,commander,unit,count\na1,red,0101,chief,warrior,10\na1,red,0101,,archer,5\nb1,blue,0202,,rider,7\n";
const UNITS: &str =
    "unit,move,hit_points,ranged,traits\nslinger,18,8,yes,stealthy swimming\nox-cart,9,,,\n";

fn read(name: &str, bytes: &[u8], base: Option<Scenario>) -> Result<Scenario, Refusal> {
    import(MapFile { name, bytes }, &|_| None, Wishes { base, ..Wishes::default() })
        .map(|import| import.scenario)
}

fn added(table: &[u8]) -> Result<Scenario, Refusal> {
    read("land.csv", table, read("land.csv", GRID.as_bytes(), None).ok())
}

fn workbook(table: &str) -> Vec<u8> {
    workbook_of(&[("One", "visible", table)])
}

fn sheet(table: &str) -> String {
    let cell = |text: &str| match text.parse::<u32>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let rows = String::from_iter(
        table
            .lines()
            .map(|row| format!("<row>{}</row>", String::from_iter(row.split(',').map(cell)))),
    );
    format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")
}

/// Each sheet has its name, its state and its table.
fn workbook_of(sheets: &[(&str, &str, &str)]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, what, target: &str| {
        format!("<Relationship Id='{id}' Type='{kind}/{what}' Target='{target}'/>")
    };
    let listed =
        String::from_iter(sheets.iter().map(|(name, state, _)| {
            format!("<sheet name='{name}' state='{state}' r:id='{name}'/>")
        }));
    let links = String::from_iter(
        sheets.iter().map(|(name, ..)| link(name, "worksheet", &format!("worksheets/{name}.xml"))),
    );
    let parts = [
        (
            "_rels/.rels",
            format!(
                "<Relationships>{}</Relationships>",
                link("r1", "officeDocument", "xl/workbook.xml")
            ),
        ),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{kind}'><sheets>{listed}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
    ];
    let sheets =
        sheets.iter().map(|(name, _, table)| (format!("xl/worksheets/{name}.xml"), sheet(table)));
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts.map(|(name, xml)| (name.to_owned(), xml)).into_iter().chain(sheets) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_table_imports_the_same_however_it_was_saved() {
    for table in [GRID, ARMIES, UNITS] {
        let clean = added(table.as_bytes()).unwrap();
        for variant in [
            table.replace(',', ";"),
            table.replace(',', "\t"),
            table.replace(',', " , "),
            table.replace('\n', "\r\n"),
            format!("\u{feff}{table}"),
            format!("My world, as of May\n\n{}", table.replace(',', ";")),
            format!("My world,,\n{table}"),
            table.replace('\n', "\n\n,,\n"),
            table.to_uppercase().replace('-', " "),
        ] {
            assert_eq!(added(variant.as_bytes()).as_ref(), Ok(&clean), "{variant}");
        }
        let utf16 =
            Vec::from_iter(format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(added(&utf16).as_ref(), Ok(&clean));
        assert_eq!(
            read(
                "land.XLSX",
                &workbook(&format!("My world\n\n{table}")),
                added(GRID.as_bytes()).ok()
            ),
            Ok(clean)
        );
    }
}

#[test]
fn a_unit_type_keeps_the_figures_that_a_table_leaves_out() {
    let rider = &added(b"unit,move\nrider,30").unwrap().units.0[0].1;
    assert_eq!((rider.movement, rider.cost), (30, 14));
}

#[test]
fn armies_come_back_from_their_export() {
    let scenario = added(ARMIES.as_bytes()).unwrap();
    assert_eq!(scenario.armies.0[0].1.squads.len(), 2);
    assert_eq!(
        added(&armies_csv(&View::of_gm(&scenario.validate().unwrap().world)).unwrap()),
        Ok(scenario)
    );
}

#[test]
fn a_fault_names_its_row_and_its_cause() {
    for (table, cause) in [
        (
            ARMIES.replace("rider", "ryder").replace("\nb1", "\n\nb1"),
            "row 5: there is no unit type `ryder`; did you mean `rider`?",
        ),
        (ARMIES.replace(",7", ",1.200"), "row 4: the count `1.200` is not a whole number"),
        (ARMIES.replace("0202", "0909"), "row 4: there is no place `0909`"),
        ("army,at,unit,count\nb1,0101,archer,5".to_owned(), "row 2: it has no `faction`"),
        (
            "name,place,unit,count,morale\nb1,0101,archer,5,9".to_owned(),
            "row 2: it has no `faction`",
        ),
        (GRID.replace(",lake", ""), "row 2 has 2 cells filled"),
        (format!(",forest,\n{GRID}"), "row 1 has 1 cells filled"),
        (UNITS.replace("ranged", "Move"), "two columns are both `move`"),
        (",".repeat(3_000_000), "a table may have"),
    ] {
        let refusal = format!("{:?}", added(table.as_bytes()).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(format!("{:?}", added(b"pr\xe4rie,wald")).contains("CSV UTF-8"));
}

#[test]
fn barges_start_by_the_water_or_are_left_out() {
    for (east, fleets) in [("lake", 3), ("prairie", 0)] {
        let grid = format!("{}{east}\n", "prairie,".repeat(11)).repeat(9);
        let file = MapFile { name: "land.csv", bytes: grid.as_bytes() };
        let made =
            import(file, &|_| None, Wishes { factions: Some(3), ..Wishes::default() }).unwrap();
        let world = made.scenario.validate().unwrap().world;
        let afloat =
            Vec::from_iter(world.armies().iter().filter(|army| army.is_fleet(world.setting())));
        assert!(afloat.iter().all(|army| world.setting().place_key(army.at).starts_with("11")));
        assert_eq!((afloat.len(), world.armies().len()), (fleets, 6 + fleets));
        assert_eq!(made.warnings.concat().contains("no fleets"), fleets == 0);
    }
}

#[test]
fn a_table_means_the_ids_that_the_scenario_has_however_they_are_spelt() {
    let base: Scenario = toml::from_str(
        "format = 1\nname = 'x'\nrules = { preset = 'half-step', terrain.salt_flat.cost = 3 }
        map.kind = 'provinces'\nplaces.1 = {}\nunits.War_dog = { move = 9, cost = 3 }
        factions = { old-guard = { name = 'old_guard' }, old_guard = {} }
        armies.First_foot = { faction = 'old_guard', at = 1, commander = 'War_dog' }",
    )
    .unwrap();
    let exported = armies_csv(&View::of_gm(&base.validate().unwrap().world)).unwrap();
    assert_eq!(read("armies.csv", &exported, Some(base.clone())).as_ref(), Ok(&base));
    let units =
        read("units.csv", b"unit,move,native\nwar_dog,12,salt_flat", Some(base)).unwrap().units;
    let [(id, dog)] = &units.0[..] else { panic!("there should be one unit type") };
    assert_eq!((&**id, dog.movement, dog.cost, &*dog.native[0]), ("War_dog", 12, 3, "salt_flat"));
}

#[test]
fn a_table_of_unit_types_may_have_a_column_of_the_armies() {
    assert_eq!(added(b"unit,army,move\nrider,Northern,30").unwrap().units.0[0].1.movement, 30);
}

#[test]
fn too_many_factions_are_refused_promptly() {
    let rows =
        String::from_iter((0..20_000).map(|number| format!("a{number},f{number},0101,chief\n")));
    let began = Instant::now();
    let refusal = format!(
        "{:?}",
        added(format!("army,faction,at,commander\n{rows}").as_bytes()).unwrap_err()
    );
    assert!(refusal.contains("the limit is 5000") && began.elapsed().as_secs() < 60, "{refusal}");
}

#[test]
fn a_list_is_told_from_a_map() {
    let is_addition = |name, text: &str| {
        let base =
            import(MapFile { name: "a.csv", bytes: GRID.as_bytes() }, &|_| None, Wishes::default());
        let wishes = Wishes { base: Some(base.unwrap().scenario), ..Wishes::default() };
        import(MapFile { name, bytes: text.as_bytes() }, &|_| None, wishes).unwrap().is_addition
    };
    assert_eq!([is_addition("a.TSV", UNITS), is_addition("a.csv", GRID)], [true, false]);
}

#[test]
fn the_first_sheet_that_is_shown_and_of_use_is_read_and_the_others_are_offered() {
    let bytes = workbook_of(&[
        ("Old", "hidden", "lake,lake"),
        ("Notes", "visible", "ask Sam,by Friday"),
        ("Map", "visible", GRID),
    ]);
    let from = |sheet: Option<&str>| {
        let wishes = Wishes { sheet: sheet.map(str::to_owned), ..Wishes::default() };
        import(MapFile { name: "land.xlsx", bytes: &bytes }, &|_| None, wishes).unwrap()
    };
    let usual = from(None);
    assert_eq!(Ok(usual.scenario), added(GRID.as_bytes()));
    assert_eq!(usual.warnings, ["read the sheet `Map`, and not `Notes` or `Old`"]);
    assert_eq!(from(Some("old")).scenario.map.rows, ["ll"]);
}

#[test]
fn headings_totals_and_formatted_numbers_make_no_difference() {
    let (first, second) = GRID.trim().split_once('\n').unwrap();
    for (clean, variant) in [
        (GRID, format!(",A,B,C\n1,{first}\n2,{second}")),
        (GRID, format!("row,1,2,3\na,{first}\nb,{second}")),
        (GRID, format!("A,B,C\n{GRID}")),
        (GRID, format!("01,{first}\n02,{second}")),
        (ARMIES, ARMIES.replace(",7", ",7.0") + "Total,,,,,22"),
        (UNITS, format!("{UNITS}TOTAL:,27,8")),
        (&ARMIES.replace(",7", ",1200"), ARMIES.replace(",7", ",\"1,200\"")),
    ] {
        assert_eq!(added(variant.as_bytes()), Ok(added(clean.as_bytes()).unwrap()), "{variant}");
    }
}

#[test]
fn a_new_faction_keeps_its_name_and_a_slip_is_pointed_out() {
    let table = format!("{ARMIES}c1,rde,0101,,rider,1\nd1,Duché d'Orléans,0101,,rider,1");
    let wishes = Wishes { base: added(GRID.as_bytes()).ok(), ..Wishes::default() };
    let made =
        import(MapFile { name: "a.csv", bytes: table.as_bytes() }, &|_| None, wishes).unwrap();
    assert_eq!(made.warnings, ["added the new faction `rde`; did you mean `red`?"]);
    assert_eq!(made.scenario.factions.0[3].1.name.as_deref(), Some("Duché d'Orléans"));
}

#[test]
fn a_table_whose_rows_start_with_a_hex_is_no_text_mapper_file() {
    let table = "at\tarmy\tfaction\tcommander\n0101\ta1\tred\tchief\n0202\tb1\tblue\tchief\n";
    assert_eq!(
        read("a.txt", table.as_bytes(), added(GRID.as_bytes()).ok()).unwrap().armies.0.len(),
        2
    );
}
