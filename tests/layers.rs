//! Holds the source to its layout: each layer imports only from those before it, and no imports go in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "platform files engine games coach settings store progress session stop plain tui cli workshop";

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of_the_program = paths.filter(|path| !path.file_stem().unwrap().to_string_lossy().starts_with("test"));
    of_the_program.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

/// Each path that `text` imports with `keyword`, as its segments.
fn imports(text: &str, keyword: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for statement in text.split(keyword).skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (stem, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names.split([',', '}']).filter_map(|name| name.split_whitespace().next()) {
            paths.push(format!("{stem}{name}").split("::").map(String::from).collect());
        }
    }
    paths
}

/// The file that defines an import, following the re-exports of `mod.rs`.
fn resolve(folder: &Path, segments: &[String]) -> Option<PathBuf> {
    let (first, rest) = segments.split_first()?;
    let file = folder.join(first).with_extension("rs");
    if first == "super" {
        resolve(folder.parent()?, rest)
    } else if first.chars().all(|c| !c.is_uppercase()) && file.is_file() {
        Some(file)
    } else if folder.join(first).is_dir() {
        resolve(&folder.join(first), rest)
    } else {
        let exports = fs::read_to_string(folder.join("mod.rs")).ok()?;
        resolve(folder, imports(&exports, " use ").iter().find(|path| path.last() == Some(first))?)
    }
}

fn import_graph() -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let imported_by = |file: &PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        let from_crate = imports(&text, "\nuse crate::").into_iter().map(|path| resolve(Path::new("src"), &path));
        let from_super = imports(&text, "\nuse super::").into_iter().map(|path| resolve(file.parent()?, &path));
        from_crate.chain(from_super).flatten().filter(|other| other != file).collect()
    };
    source_files(Path::new("src")).iter().map(|file| (file.clone(), imported_by(file))).collect()
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let layer = |file: &Path| {
        let name = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap();
        LAYERS.split(' ').position(|layer| layer == name).unwrap()
    };
    for (file, imported) in import_graph() {
        for other in imported {
            assert!(layer(&other) <= layer(&file), "{file:?} imports {other:?}");
        }
    }
}

#[test]
fn no_imports_go_in_a_circle() {
    let mut graph = import_graph();
    assert!(graph[Path::new("src/session/game.rs")].contains(Path::new("src/store/handle.rs")), "imports are found");
    // A file that imports nothing, or that nothing imports, is in no circle.
    while let Some(loose) = graph.iter().find_map(|(file, imported)| {
        let is_imported = graph.values().any(|imports| imports.contains(file));
        (!is_imported || !imported.iter().any(|other| graph.contains_key(other))).then(|| file.clone())
    }) {
        graph.remove(&loose);
    }
    assert_eq!(graph.into_keys().collect::<Vec<_>>(), Vec::<PathBuf>::new());
}
