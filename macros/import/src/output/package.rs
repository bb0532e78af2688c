//! A package with a module for each dialect, and a tool.
//!
//! The importer owns `src/lib.rs` and each `src/DIALECT/generated.rs`. It writes the other files only if they are
//! missing.

use std::fs;
use std::path::{Path, PathBuf};

use super::{HEADER, write};
use crate::error::{Error, Result};
use crate::lower::{CRATES, Module};
use crate::rust::names;

const GENERATED: &str = "generated.rs";

/// Where a new package takes opdef from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opdef {
    /// The release that the importer belongs to.
    #[default]
    Registry,
    /// A checkout of the repository.
    Path(PathBuf),
    /// The URL of the repository.
    Git(String),
}

impl Opdef {
    /// The entry of `[dependencies]` for a package that lies in `folder` of the repository.
    fn dependency(&self, package: &str, folder: &str, features: &str) -> Result<String> {
        let (key, value) = match self {
            Self::Registry => ("version", env!("CARGO_PKG_VERSION").into()),
            Self::Git(url) => ("git", url.clone()),
            Self::Path(root) => {
                let missing = |_| Error::at(root, "this is no checkout of opdef; pass the folder that has `runtime`");
                let path = root.join(folder).canonicalize().map_err(missing)?;
                ("path", path.to_string_lossy().into_owned())
            }
        };
        // A JSON string is a TOML string too.
        Ok(format!("{package} = {{ {key} = {}{features} }}\n", serde_json::Value::from(value)))
    }
}

pub(crate) struct Package<'a> {
    folder: &'a Path,
    name: String,
}

impl<'a> Package<'a> {
    pub(crate) fn new(folder: &'a Path) -> Result<Self> {
        let absolute =
            folder.canonicalize().or_else(|_| std::path::absolute(folder)).map_err(|it| Error::at(folder, it))?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let is_taken = names::is_keyword(&name)
            || ["build", "core", "deps", "examples", "incremental", "opdef", "opdef-opt", "std"]
                .contains(&name.as_str());
        if !is_identifier || is_taken {
            let rule = "the package is named after its folder, and cannot have this name; use one such as `my-dialect`";
            return Err(Error::at(folder, rule));
        }
        Ok(Self { folder, name })
    }

    fn source(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.join("src").join(path)
    }

    /// The hand-written files of the module called `name`.
    pub(crate) fn written_files(&self, name: &str) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        let mut pending = vec![self.source(name), self.source(format!("{name}.rs"))];
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                let entries = fs::read_dir(&path).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
                pending.extend::<Vec<_>>(entries.map_err(|error| Error::at(&path, error))?);
            } else if path.is_file() && path.extension().is_some_and(|it| it == "rs") && !path.ends_with(GENERATED) {
                files.push(path);
            }
        }
        files.sort();
        Ok(files)
    }

    pub(crate) fn write(&self, modules: &[Module], opdef: &Opdef) -> Result<()> {
        let mut owned = vec![(self.source("lib.rs"), library(modules))];
        let mut starters =
            vec![(self.folder.join("Cargo.toml"), self.manifest(opdef)?), (self.source("main.rs"), self.main())];
        starters.push((self.folder.join(".gitignore"), "/target\n".into()));
        for module in modules {
            owned.push((self.source(&module.name).join(GENERATED), format!("{HEADER}\n{}", module.code)));
            starters.push((self.source(format!("{}.rs", module.name)), starter(module)));
        }
        // The versions that the checkout was tested with.
        if let Opdef::Path(root) = opdef
            && let Ok(versions) = fs::read_to_string(root.join("Cargo.lock"))
        {
            starters.push((self.folder.join("Cargo.lock"), versions));
        }
        let is_foreign = |path: &Path| fs::read(path).is_ok_and(|old| !has_header(&old));
        if let Some((path, _)) = owned.iter().find(|(path, _)| is_foreign(path)) {
            return Err(Error::at(
                path,
                "the importer did not write this file; move it away, or choose another folder",
            ));
        }
        starters.retain(|(path, _)| !path.exists());
        owned.iter().chain(&starters).try_for_each(|(path, text)| write(path, text))
    }

    fn manifest(&self, opdef: &Opdef) -> Result<String> {
        let mut dependencies = opdef.dependency("opdef", "runtime", ", features = [\"driver\"]")?;
        for name in CRATES {
            dependencies +=
                &opdef.dependency(&format!("opdef-{name}"), &format!("ods-examples/dialects/{name}"), "")?;
        }
        dependencies += &opdef.dependency("opdef-opt", "ods-examples/tools/opt", "")?;
        let name = &self.name;
        Ok(format!(
            "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[lib]\nname = \"{}\"\n\n\
             [dependencies]\n{dependencies}\n[profile.dev]\ndebug = false\n\n\
             # Remove this to make the package a member of a workspace around it.\n[workspace]\n",
            self.library_name(),
        ))
    }

    fn library_name(&self) -> String {
        self.name.replace('-', "_").to_lowercase()
    }

    fn main(&self) -> String {
        format!("fn main() -> std::process::ExitCode {{\n    {}::driver().run()\n}}\n", self.library_name())
    }
}

fn has_header(contents: &[u8]) -> bool {
    String::from_utf8_lossy(contents).lines().next().is_some_and(|line| line.contains(HEADER.trim_end()))
}

fn library(modules: &[Module]) -> String {
    let mut declarations = String::new();
    let mut registrations = String::new();
    for module in modules {
        let name = names::raw(&module.name);
        declarations += &format!("pub mod {name};\n");
        registrations += &format!("    driver = driver.dialect({name}::{});\n", module.dialect);
    }
    format!(
        "{HEADER}\n{declarations}\n/// A tool like `mlir-opt`, with these dialects and the standard ones.\n\
         pub fn driver() -> opdef::Driver {{\n    let mut driver = opdef_opt::driver();\n{registrations}    driver\n}}\n"
    )
}

fn starter(module: &Module) -> String {
    format!(
        "//! The definitions of [`{}`].\n//!\n//! Write what the report lists here, or in modules below this one. \
         An import leaves them alone.\n\nmod generated;\n\npub use self::generated::*;\n",
        module.dialect,
    )
}
