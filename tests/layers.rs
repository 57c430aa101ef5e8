//! Dependencies point one way between the files of each crate under `host/`.
//!
//! One file depends on another if it names an item that the other defines, however the name was imported or
//! re-exported. `mod x;`, `pub use`, documentation and `#[cfg(test)]` modules are not dependencies. Only paths are
//! read, not types, so calling a method is not seen as a dependency on the file with its `impl`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

/// The names in a path such as `crate::wasi::link`. A module is known by its path, without the `crate`.
type Names = Vec<String>;

/// For each file, the files that it depends on, each with one of the paths that makes it so.
type Graph = BTreeMap<PathBuf, BTreeMap<PathBuf, String>>;

const DEFINING_WORDS: [&str; 8] = ["const", "enum", "fn", "static", "struct", "trait", "type", "union"];

#[derive(Default)]
struct Module {
    /// Relative to the folder of the crate's root.
    file: PathBuf,
    defined: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, Names>,
    /// The paths before each `::*`.
    globs: Vec<Names>,
    /// Every path in its code and its private imports. Most turn out to be variables, or in other crates.
    mentions: BTreeSet<Names>,
}

struct Crate {
    folder: PathBuf,
    modules: BTreeMap<Names, Module>,
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn name_of(token: &TokenTree) -> String {
    token.to_string().trim_start_matches("r#").into()
}

fn joined(path: &[String], name: &str) -> Names {
    [path, &[name.into()]].concat()
}

/// Splits off the `pub` or `pub(...)` that ends `before`, and says whether there was one.
fn without_visibility(before: &[TokenTree]) -> (&[TokenTree], bool) {
    match before {
        [rest @ .., word] | [rest @ .., word, TokenTree::Group(_)] if is_word(word, "pub") => (rest, true),
        _ => (before, false),
    }
}

/// Whether the item that follows `before` has this attribute, which is written without spaces.
fn has_attribute(before: &[TokenTree], wanted: &str) -> bool {
    let (mut before, _) = without_visibility(before);
    while let [rest @ .., hash, TokenTree::Group(attribute)] = before
        && is_mark(hash, '#')
    {
        if attribute.stream().to_string().replace(' ', "") == wanted {
            return true;
        }
        before = rest;
    }
    false
}

/// Whether the name that follows `before` is a field or a method. Two dots are a range.
fn follows_a_dot(before: &[TokenTree]) -> bool {
    before.iter().rev().take_while(|token| is_mark(token, '.')).count() == 1
}

impl Module {
    /// Reads what follows `use`, or one of the parts between its braces.
    fn read_use(&mut self, tree: &[TokenTree], mut path: Names, is_public: bool) {
        let mut alias = None;
        for token in tree {
            match token {
                TokenTree::Group(braces) => {
                    let parts: Vec<_> = braces.stream().into_iter().collect();
                    for part in parts.split(|token| is_mark(token, ',')).filter(|part| !part.is_empty()) {
                        self.read_use(part, path.clone(), is_public);
                    }
                    return;
                }
                _ if is_mark(token, '*') => return self.globs.push(path),
                _ if is_word(token, "as") => {
                    alias = tree.last().map(name_of);
                    break;
                }
                _ if is_word(token, "self") && !path.is_empty() => {}
                TokenTree::Ident(_) => path.push(name_of(token)),
                _ => {}
            }
        }
        if !is_public {
            self.mentions.insert(path.clone());
        }
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }

    /// Reads the path that starts `tokens`, and returns how many of them it takes.
    fn read_path(&mut self, tokens: &[TokenTree]) -> usize {
        let (mut path, mut rest) = (vec![name_of(&tokens[0])], &tokens[1..]);
        while let [first, second, name @ TokenTree::Ident(_), after @ ..] = rest
            && is_mark(first, ':')
            && is_mark(second, ':')
        {
            path.push(name_of(name));
            rest = after;
        }
        let is_being_declared = matches!(rest, [first, second, ..] if is_mark(first, ':') && !is_mark(second, ':'));
        if path.len() > 1 || !is_being_declared {
            self.mentions.insert(path);
        }
        tokens.len() - rest.len()
    }
}

/// What a path leads to.
enum Target {
    Module(Names),
    /// An item, in the module that defines it.
    Item(Names),
}

/// The names that are being looked up, each in its module. Imports may lead back to one of them.
type Trail = Vec<(Names, String, bool)>;

impl Crate {
    fn read(root: &Path) -> Crate {
        let mut krate = Crate { folder: root.parent().unwrap().into(), modules: BTreeMap::new() };
        krate.read_file(&[], root.file_name().unwrap().into());
        krate
    }

    fn read_file(&mut self, module: &[String], file: PathBuf) {
        let path = self.folder.join(&file);
        let text = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
        let tokens = text.parse().unwrap_or_else(|why| panic!("{}: {why}", path.display()));
        self.read_module(module, file, tokens);
    }

    fn read_module(&mut self, module: &[String], file: PathBuf, tokens: TokenStream) {
        self.modules.insert(module.into(), Module { file, ..Module::default() });
        self.read_code(module, tokens, true);
    }

    /// Reads `mod name` in `parent`. `body` is the braces or the semicolon that follow.
    fn read_child(&mut self, parent: &[String], name: &str, body: &TokenTree) {
        let child = joined(parent, name);
        let folder = PathBuf::from_iter(&child);
        match body {
            TokenTree::Group(body) => self.read_module(&child, self.modules[parent].file.clone(), body.stream()),
            _ if self.folder.join(&folder).join("mod.rs").exists() => self.read_file(&child, folder.join("mod.rs")),
            _ => self.read_file(&child, folder.with_extension("rs")),
        }
    }

    /// `is_top` holds outside functions and `impl` blocks, where what is defined belongs to the module.
    fn read_code(&mut self, path: &[String], tokens: TokenStream, is_top: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut position = 0;
        while position < tokens.len() {
            let (before, rest) = tokens.split_at(position);
            let module = self.modules.get_mut(path).unwrap();
            position += match rest {
                [word, name @ TokenTree::Ident(_), body, ..] if is_word(word, "mod") => {
                    if !has_attribute(before, "cfg(test)") {
                        self.read_child(path, &name_of(name), body);
                    }
                    3
                }
                // `use<...>` is a bound on a type.
                [word, next, ..] if is_word(word, "use") && !is_mark(next, '<') => {
                    let end = rest.iter().position(|token| is_mark(token, ';')).unwrap();
                    let (_, is_public) = without_visibility(before);
                    module.read_use(&rest[1..end], Names::new(), is_public);
                    end
                }
                [word, _, name, ..] if is_word(word, "macro_rules") => {
                    let name = name_of(name);
                    module.defined.insert(name.clone());
                    if has_attribute(before, "macro_export") {
                        let root = self.modules.get_mut(&Names::new()).unwrap();
                        root.imports.insert(name.clone(), joined(path, &name));
                    }
                    3
                }
                [word @ TokenTree::Ident(_), after @ ..] if !follows_a_dot(before) => {
                    if is_top && DEFINING_WORDS.iter().any(|defining| is_word(word, defining)) {
                        module.defined.extend(after.first().map(name_of));
                    }
                    module.read_path(rest)
                }
                [TokenTree::Group(group), ..] => {
                    let is_macro_call = before.last().is_some_and(|token| is_mark(token, '!'));
                    let holds_items = is_top && is_macro_call && group.delimiter() == Delimiter::Brace;
                    self.read_code(path, group.stream(), holds_items);
                    1
                }
                _ => 1,
            };
        }
    }

    /// What `path` means in `module`, if it is in this crate. A module and a function can share a name, so
    /// `wants_module` says which the path's last name stands for.
    fn resolve(&self, module: &[String], path: &[String], wants_module: bool, trail: &mut Trail) -> Option<Target> {
        let mut current = module.to_vec();
        for (position, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => current.clear(),
                "super" => _ = current.pop(),
                "self" => {}
                _ => match self.look_up(&current, name, wants_module || position + 1 < path.len(), trail) {
                    Some(Target::Module(inner)) => current = inner,
                    // A module that is asked for a name which it neither imports nor visibly defines has a macro define it.
                    None if position > 0 && !self.modules[&current].imports.contains_key(name) => {
                        return Some(Target::Item(current));
                    }
                    item_or_nothing => return item_or_nothing,
                },
            }
        }
        Some(Target::Module(current))
    }

    fn look_up(&self, path: &[String], name: &str, wants_module: bool, trail: &mut Trail) -> Option<Target> {
        let question = (path.to_vec(), name.to_string(), wants_module);
        if trail.contains(&question) {
            return None;
        }
        trail.push(question);
        let module = &self.modules[path];
        let child = Some(joined(path, name)).filter(|child| self.modules.contains_key(child));
        let target = if wants_module && child.is_some() {
            child.map(Target::Module)
        } else if module.defined.contains(name) {
            Some(Target::Item(path.into()))
        } else if let Some(import) = module.imports.get(name) {
            self.resolve(path, import, wants_module, trail)
        } else if child.is_some() {
            child.map(Target::Module)
        } else {
            module.globs.iter().find_map(|glob| match self.resolve(path, glob, true, trail)? {
                Target::Module(source) => self.look_up(&source, name, wants_module, trail),
                Target::Item(_) => None,
            })
        };
        trail.pop();
        target
    }

    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (path, module) in &self.modules {
            let dependencies = graph.entry(module.file.clone()).or_default();
            for mention in &module.mentions {
                if let Some(Target::Item(home)) = self.resolve(path, mention, false, &mut Trail::new())
                    && self.modules[&home].file != module.file
                {
                    dependencies.entry(self.modules[&home].file.clone()).or_insert_with(|| mention.join("::"));
                }
            }
        }
        graph
    }
}

/// The files on the shortest way from `start` back to it, which is both the first and the last.
fn shortest_cycle<'a>(graph: &'a Graph, start: &'a PathBuf) -> Option<Vec<&'a PathBuf>> {
    let (mut ways, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in graph[way[way.len() - 1]].keys() {
            let longer = [way.as_slice(), &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if reached.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

/// Describes cycles in the crate whose root is `root`, until every file that is on one has been shown.
fn cycles(root: &Path) -> Vec<String> {
    let graph = Crate::read(root).graph();
    let (mut descriptions, mut shown) = (Vec::new(), BTreeSet::new());
    for file in graph.keys() {
        if !shown.contains(file)
            && let Some(cycle) = shortest_cycle(&graph, file)
        {
            let step = |pair: &[&PathBuf]| format!(" -> {} ({})", pair[1].display(), graph[pair[0]][pair[1]]);
            descriptions.push(format!("{}{}", file.display(), cycle.windows(2).map(step).collect::<String>()));
            shown.extend(cycle);
        }
    }
    descriptions
}

#[test]
fn the_files_of_each_crate_form_no_cycle() {
    let host = Path::new(env!("CARGO_MANIFEST_DIR")).join("host");
    let folders = fs::read_dir(&host).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let mut found = Vec::new();
    for folder in BTreeSet::from_iter(folders) {
        let name = folder.strip_prefix(&host).unwrap().display();
        let root = ["src/lib.rs", "main.rs"].map(|root| folder.join(root)).into_iter().find(|root| root.exists());
        let root = root.unwrap_or_else(|| panic!("host/{name} has neither src/lib.rs nor main.rs"));
        found.extend(cycles(&root).iter().map(|cycle| format!("{name}: {cycle}")));
    }
    assert!(found.is_empty(), "move what these files share into a file below them:\n{}", found.join("\n"));
}

/// The cycles of a made-up crate in which `a.rs` depends on `b/inner.rs`, which holds `inner` too.
fn cycles_with(inner: &str) -> Vec<String> {
    let lib = "mod a; mod b; pub use a::{A, A as Other, a}; pub use b::B; pub use std::fs::File; fn helper() { a() }";
    let a = "use crate::B; pub struct A(B); pub fn a() {} made!(Made); #[macro_export] macro_rules! shout { () => {} }";
    let b = "mod inner; pub use inner::*; use crate::A as Private;";
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    let inner = format!("pub struct B; {inner}");
    for (file, text) in [("lib.rs", lib), ("a.rs", a), ("b/mod.rs", b), ("b/inner.rs", &inner)] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    cycles(&folder.path().join("lib.rs"))
}

#[test]
fn a_cycle_is_shown_with_the_names_that_make_it() {
    assert_eq!(cycles_with("fn f(_: crate::A) {}"), ["a.rs -> b/inner.rs (B) -> a.rs (crate::A)"]);
    assert_eq!(
        cycles_with("fn f() { crate::helper() }"),
        ["a.rs -> b/inner.rs (B) -> lib.rs (crate::helper) -> a.rs (a)"]
    );
}

#[test]
fn a_cycle_is_found_however_the_item_is_named() {
    for inner in [
        "use crate::a::A;",
        "use crate::{File, Other as _};",
        "use crate::a::{self}; fn f(_: a::A) {}",
        "use super::super::A;",
        "use super::Private;",
        "use crate::*; fn f(_: A) {}",
        "use crate::a::Made;",
        "pub use crate::A; fn f(_: A) {}",
        "fn f() { crate::a() }",
        "fn f() { use crate::a::A; }",
        "fn f() { println!(\"{}\", 0..crate::A::MOST) }",
        "crate::shout!();",
        "macro_rules! m { () => { $crate::A } }",
        "mod nested { use crate::A; }",
        "#[cfg(test)] mod tests {} use crate::A;",
    ] {
        assert_eq!(cycles_with(inner).len(), 1, "{inner}");
    }
}

#[test]
fn what_is_not_a_dependency_makes_no_cycle() {
    for inner in [
        "pub use crate::A;",
        "pub(crate) use crate::A;",
        "use crate::File;",
        "/// See [`crate::A`].\nfn f() { \"crate::A\"; } // crate::A",
        "#[cfg(test)] mod tests { use crate::A; }",
        "#[cfg(test)] pub(crate) mod tests;",
        "use crate::*; struct A; fn f(_: A) {}",
        "use crate::*; struct C { a: u8 } fn f(c: C) -> u8 { c.a }",
    ] {
        assert_eq!(cycles_with(inner), [""; 0], "{inner}");
    }
}
