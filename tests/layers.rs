//! Holds the source to its layout. Each layer imports only from those before it, and folders that stand side by side
//! never import each other in a circle. The files directly in a folder may import each other and its subfolders, and be
//! imported by them. Tests may import anything.
//!
//! A module is named here by its path without an extension, such as `src/games/drop` or `src/games/drop/rules`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "platform clock files engine games coach jobs settings store progress friend session route stop plain tui cli workshop";

/// The module `user` imports something that is defined in the module `used`.
struct Import {
    user: PathBuf,
    used: PathBuf,
}

/// Returns every module under `folder`, except those of tests.
fn modules(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let module = entry.unwrap().path().with_extension("");
        let name = module.file_name().unwrap().to_string_lossy();
        if name.starts_with("test") || name.starts_with('.') || ["mod", "lib", "main", "snapshots"].contains(&&*name) {
            continue;
        }
        if module.is_dir() {
            found.extend(modules(&module));
        }
        found.push(module);
    }
    found
}

/// Returns the paths in a module's top-level `use` statements, such as `crate::engine::Board`.
fn used_paths(module: &Path) -> Vec<String> {
    let file = if module.is_dir() { module.join("mod.rs") } else { module.with_extension("rs") };
    let text = fs::read_to_string(file).unwrap_or_default();
    let mut paths = Vec::new();
    for keyword in ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "] {
        for rest in text.split(keyword).skip(1) {
            let (statement, _) = rest.split_once(';').unwrap();
            let (stem, names) = statement.split_once('{').unwrap_or(("", statement));
            assert!(!names.contains('{'), "{module:?}: this test cannot read nested braces in `use {statement}`");
            for name in names.split([',', '}']).filter_map(|name| name.split_whitespace().next()) {
                paths.push(format!("{stem}{name}"));
            }
        }
    }
    paths
}

/// Returns the module that defines `path` as it is written in `module`, following the re-exports of each `mod.rs`.
/// A path into another crate leads to `module` itself.
fn resolve(module: &Path, path: &str) -> PathBuf {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = module.join(first);
    // Some file systems would take the type `Board` for the file `board.rs`.
    let is_child = first.starts_with(char::is_lowercase) && (child.is_dir() || child.with_extension("rs").is_file());
    if first == "crate" {
        resolve(Path::new("src"), rest)
    } else if first == "super" {
        resolve(module.parent().unwrap(), rest)
    } else if is_child {
        resolve(&child, rest)
    } else if module.is_dir()
        && first != "self"
        && let Some(export) = used_paths(module).iter().find(|export| export.ends_with(&format!("::{first}")))
    {
        resolve(module, export)
    } else {
        module.to_owned()
    }
}

fn all_imports() -> Vec<Import> {
    let mut imports = Vec::new();
    for user in modules(Path::new("src")) {
        for path in used_paths(&user) {
            imports.push(Import { user: user.clone(), used: resolve(&user, &path) });
        }
    }
    imports
}

/// Returns the place of a module's layer in [`LAYERS`].
fn layer(module: &Path) -> usize {
    let name = module.iter().nth(1).unwrap();
    LAYERS.split(' ').position(|layer| layer == name).unwrap_or_else(|| panic!("{module:?} is in no layer"))
}

/// Returns the two folders, side by side, that an import goes from and to. Most imports cross no such border.
fn sibling_folders(import: &Import) -> Option<(PathBuf, PathBuf)> {
    let from = import.user.ancestors().take_while(|folder| !import.used.starts_with(folder)).last()?;
    let to = import.used.ancestors().take_while(|folder| !import.user.starts_with(folder)).last()?;
    (from.is_dir() && to.is_dir()).then(|| (from.to_owned(), to.to_owned()))
}

#[test]
fn imports_are_found() {
    let imports = all_imports();
    let is_found = |user: &str, used: &str| {
        imports.iter().any(|import| import.user == Path::new(user) && import.used == Path::new(used))
    };
    assert!(is_found("src/games/state", "src/engine/round"), "through `crate` and a re-export");
    assert!(is_found("src/games/state", "src/games/drop/rules"), "through `super`");
    assert!(imports.iter().filter_map(sibling_folders).any(|pair| pair == ("src/games".into(), "src/engine".into())));
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    for Import { user, used } in all_imports() {
        assert!(layer(&used) <= layer(&user), "{user:?} imports {used:?}");
    }
}

/// Any other file that read the calendar would make some test depend on the day, the hour or the time zone.
#[test]
fn only_the_clock_reads_the_calendar() {
    let mut folders = vec![PathBuf::from("src"), PathBuf::from("tests/binary")];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path != Path::new("src/clock.rs") {
                let text = fs::read_to_string(&path).unwrap_or_default();
                for call in ["Timestamp::now", "DateTime::now", "TimeZone::system"] {
                    assert!(!text.contains(call), "{path:?} calls {call}");
                }
            }
        }
    }
}

#[test]
fn folders_never_import_each_other_in_a_circle() {
    let mut links: BTreeSet<(PathBuf, PathBuf)> = all_imports().iter().filter_map(sibling_folders).collect();
    // A link in a circle has another before it and another after it. Remove the rest, until only circles are left.
    loop {
        let before = links.clone();
        links.retain(|(from, to)| {
            before.iter().any(|(_, earlier)| earlier == from) && before.iter().any(|(later, _)| later == to)
        });
        if links == before {
            break;
        }
    }
    assert!(links.is_empty(), "these folders import each other in a circle: {links:#?}");
}
