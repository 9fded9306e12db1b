//! The manual does what it says. `scripts/pictures` takes its pictures from here.

use std::{env, fs, path::Path, process::Command};

use crate::{
    support::{Chromium, Folder, link_in},
    table::run_the_turn,
};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

#[test]
fn the_worked_turn_comes_out_as_it_is_printed() {
    let (page, folder) =
        (include_str!("../../../../docs/worked-turn.md"), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(Path::new(PROJECT).join("config"), folder.path().join("config"))
        .unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_turnpike")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let run = Command::new("sh")
        .args(["-ec", blocks(page, "sh")[0]])
        .env("PATH", path)
        .current_dir(&folder)
        .output()
        .unwrap();
    let (said, quotations) = (String::from_utf8(run.stdout).unwrap(), blocks(page, "text\n"));
    assert!(run.status.success() && !quotations.is_empty());
    for quotation in quotations {
        assert!(said.contains(quotation), "{quotation} is not in:\n{said}");
    }
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        String::from_iter(words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-'))
    };
    let pages =
        fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    for page in pages.chain([Path::new(PROJECT).join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[tokio::test]
#[ignore = "needs chromium and chromedriver on PATH"]
async fn a_first_campaign_and_a_first_game_go_as_they_are_told() {
    let (folder, chromium) = (Folder::new(), Chromium::start().await);
    let server = folder.serve("", &[]).await;
    let gm = chromium.sign_in(&link_in(&server.banner)).await;
    gm.follow("a[href='/new']").await;
    gm.photograph("new-campaign").await;
    gm.follow("main button.primary").await;
    gm.photograph("desk").await;
    gm.follow("[data-faction=blue] [name=computer]").await;
    gm.follow("#start button").await;
    gm.follow("[data-faction=red] .heading button").await;
    let red = chromium.sign_in(&gm.value("#secret").await).await;
    gm.follow("main a[href^='/seats/']").await;

    red.sees("main", "How to win").await;
    red.photograph("first-page").await;
    red.point_at(".map .counter[data-army=red-2]").await;
    red.find(".hints .reachable").await;
    red.photograph("play").await;
    red.point_at(".place[data-place='3']").await;
    red.sees("#state", "Saved").await;
    assert_eq!(red.value("#text").await.trim(), "red-2 move to Oxley");
    red.click("#ready").await;
    red.sees("#state", "Ready").await;

    run_the_turn(&gm).await;
    red.reload().await;
    for (reader, picture) in [(red, "first-report"), (gm, "gm-report")] {
        reader.follow("a[href$='/reports/1']").await;
        reader.sees(".report", "from Ashford to Oxley").await;
        reader.photograph(picture).await;
    }
}
