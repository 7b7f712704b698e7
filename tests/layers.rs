//! Modules depend one way only, in the order that `docs/architecture.md` lists them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;

/// The source of a module, without its tests.
fn source(path: &Path) -> String {
    if path.is_dir() {
        let files = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return files
            .filter(|file| !file.ends_with("tests.rs") && !file.ends_with("tests"))
            .map(|file| source(&file))
            .collect();
    }
    let is_rust = path.extension().is_some_and(|extension| extension == "rs");
    let text = if is_rust { fs::read_to_string(path).unwrap() } else { String::new() };
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn imports(module: &str) -> BTreeSet<String> {
    let folder = Path::new("src").join(module);
    let text = source(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
    let paths = Regex::new(r"\bcrate::(\{|\w+)").unwrap();
    paths
        .captures_iter(&text)
        .map(|path| path[1].to_owned())
        .filter(|name| name != module)
        .collect()
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = Regex::new(r"(?m)^\| (\d+) \| `(\w+)` \|").unwrap();
    let layers: Vec<(u8, String)> =
        rows.captures_iter(&page).map(|row| (row[1].parse().unwrap(), row[2].to_owned())).collect();
    let layer =
        |module: &str| layers.iter().find(|(_, name)| name == module).map(|(layer, _)| *layer);
    for entry in fs::read_dir("src").unwrap() {
        let module = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        if module != "lib" && module != "main" {
            let own = layer(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
            for import in imports(&module) {
                assert!(
                    layer(&import).is_some_and(|lower| lower < own),
                    "{module} imports {import}"
                );
            }
        }
    }
}

#[test]
fn the_reference_shares_no_table_with_the_solver() {
    assert_eq!(imports("oracle"), BTreeSet::from(["grid".into(), "verdict".into()]));
    let text = source(Path::new("src/oracle"));
    assert!([".houses()", ".candidates(", ".clashes("].iter().all(|shared| !text.contains(shared)));
}
