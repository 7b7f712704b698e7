//! Runs the `console` examples of the README, and checks the links of every page.

#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;

use common::Scratch;
use regex::Regex;

#[test]
fn the_examples_print_what_the_readme_shows() {
    let (readme, scratch) = (fs::read_to_string("README.md").unwrap(), Scratch::new());
    std::os::unix::fs::symlink(
        Path::new("examples").canonicalize().unwrap(),
        scratch.path("examples"),
    )
    .unwrap();
    let blocks = readme.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        // `[..]` stands for any text.
        let pattern =
            shown.trim_end().split("[..]").map(regex::escape).collect::<Vec<_>>().join(".*");
        let ran = scratch.shell(command);
        assert!(
            ran.code < 2
                && Regex::new(&format!("(?s)^{pattern}$")).unwrap().is_match(ran.out.trim_end()),
            "{command}\n{ran:#?}"
        );
    }
}

#[test]
fn every_relative_link_leads_to_a_file() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let link = Regex::new(r"\]\(([\w./-]+)[#)]").unwrap();
    for page in pages.chain(["README.md".into(), "corpus/README.md".into()]) {
        for target in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(&target[1]).exists(), "{}: {}", page.display(), &target[1]);
        }
    }
}
