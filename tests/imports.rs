//! The library's modules import only from those before them, so it can be read in that order.

use std::fs;
use std::path::{Path, PathBuf};

const ORDER: &[&str] = &[
    "support::quoting",
    "support::spreadsheet",
    "support::escaping",
    "support::setting",
    "support::error",
    "support::names",
    "support::mix",
    "support::os",
    "support::options",
    "support::input",
    "engine::board",
    "engine::solver",
    "engine::parallel",
    "engine::format",
    "engine::view",
    "engine::output",
    "answers::judge",
    "answers::fault",
    "answers::read",
    "answers::verify",
    "answers::checker",
    "answers::explain",
    "render",
    "batch",
];

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().unwrap() == "rs" {
            files.push(path);
        }
    }
    files
}

/// The place in `ORDER` of the module that `path` leads into.
fn place_of(path: &str) -> Option<usize> {
    let ends_a_name = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    ORDER.iter().position(|module| path.strip_prefix(module).is_some_and(ends_a_name))
}

/// The paths in the code of `module` that lead out of it, from the crate's root.
fn imports(module: &str, source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_in_a_wing = module.trim_end_matches("::mod").matches("::").count() == 1;
    let wing = module.split("::").next().unwrap();
    let mut paths = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let line = line.replace("pub(in crate::", "");
        paths.extend(line.split("crate::").skip(1).map(str::to_owned));
        if is_in_a_wing && !ORDER.contains(&wing) {
            paths.extend(line.split("super::").skip(1).map(|rest| format!("{wing}::{rest}")));
        }
    }
    paths
}

#[test]
fn each_module_imports_only_from_those_before_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut unplaced = Vec::new();
    for file in source_files(&src) {
        let relative = file.strip_prefix(&src).unwrap().with_extension("");
        let module = relative.to_str().unwrap().replace(['/', '\\'], "::");
        let Some(own_place) = place_of(&module) else {
            unplaced.push(module);
            continue;
        };
        for path in imports(&module, &fs::read_to_string(&file).unwrap()) {
            // A path through the public names would hide which module it is from.
            let place = place_of(&path)
                .unwrap_or_else(|| panic!("{module} must name the module of {path}"));
            assert!(place <= own_place, "{module} imports {path}, which comes after it");
        }
    }
    unplaced.retain(|module| !module.starts_with("cli::"));
    unplaced.sort();
    assert_eq!(unplaced, ["answers::mod", "engine::mod", "lib", "main", "support::mod"]);
}
