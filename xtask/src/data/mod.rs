//! A plain reading of `data/`, and edits to it that keep comments.

pub mod asic;
pub mod edit;
pub mod row;

use crate::schema::{Asic, DecisionsFile, GenerationFile, Row, VendorFile};
use anyhow::{Context, Result};
use row::Key;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The `data/` folder of this checkout.
pub fn default_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("data")
}

/// Every vendor's files, not validated beyond their shape.
#[derive(Clone, Debug)]
pub struct Database {
    /// Vendors by slug.
    pub vendors: BTreeMap<String, Vendor>,
}

/// One vendor's folder.
#[derive(Clone, Debug)]
pub struct Vendor {
    /// Its `vendor.toml`.
    pub file: VendorFile,
    /// Its `decisions.toml`, or an empty one.
    pub decisions: DecisionsFile,
    /// Its generations by slug.
    pub generations: BTreeMap<String, GenerationFile>,
}

impl Database {
    /// Reads every folder that has a `vendor.toml`.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut vendors = BTreeMap::new();
        for path in entries(folder)? {
            if path.join("vendor.toml").is_file() {
                vendors.insert(stem(path.file_name()), Vendor::load(&path)?);
            }
        }
        Ok(Self { vendors })
    }

    /// The vendor with this slug.
    pub fn vendor(&self, slug: &str) -> Result<&Vendor> {
        self.vendors.get(slug).with_context(|| format!("the data has no {slug}/vendor.toml"))
    }

    /// The slug of the vendor that has this vendor ID.
    pub fn owner(&self, vendor_id: u32) -> Option<&str> {
        let owns = |vendor: &Vendor| {
            vendor.file.ids.iter().any(|id| {
                !id.is_one_apis() && (id.id..=id.last.unwrap_or(id.id)).contains(&vendor_id)
            })
        };
        self.vendors.iter().find(|(_, vendor)| owns(vendor)).map(|(slug, _)| slug.as_str())
    }
}

impl Vendor {
    fn load(folder: &Path) -> Result<Self> {
        let mut vendor = Self {
            file: parse(&folder.join("vendor.toml"))?,
            decisions: DecisionsFile::default(),
            generations: BTreeMap::new(),
        };
        for path in entries(folder)? {
            if path.extension().is_none_or(|extension| extension != "toml") {
                continue;
            }
            match stem(path.file_stem()).as_str() {
                "vendor" => {}
                "decisions" => vendor.decisions = parse(&path)?,
                slug => drop(vendor.generations.insert(slug.to_owned(), parse(&path)?)),
            }
        }
        Ok(vendor)
    }

    /// The vendor ID of rows that give none.
    pub fn default_id(&self) -> u32 {
        self.file.ids.first().map_or(0, |id| id.id)
    }

    /// Every ASIC, as its generation's slug, its own slug and its facts.
    pub fn asics(&self) -> impl Iterator<Item = (&str, &str, &Asic)> {
        self.generations.iter().flat_map(|(generation, file)| {
            file.asics.iter().map(move |(slug, asic)| (generation.as_str(), slug.as_str(), asic))
        })
    }

    /// The ASIC with this slug, and its generation's slug.
    pub fn asic(&self, slug: &str) -> Option<(&str, &Asic)> {
        self.generations.iter().find_map(|(name, file)| Some((&**name, file.asics.get(slug)?)))
    }

    /// Every row that has an ID, with its key and its generation's slug.
    pub fn rows(&self) -> impl Iterator<Item = (Key, &str, &Row)> {
        self.generations.iter().flat_map(move |(generation, file)| {
            file.devices.iter().filter_map(move |row| {
                Some((Key::of(row, self.default_id())?, generation.as_str(), row))
            })
        })
    }

    /// An index of the names of the vendor's ASICs.
    pub fn chips(&self) -> Chips {
        let mut chips = Chips::default();
        for (_, slug, asic) in self.asics() {
            let own = [slug, &asic.name].into_iter().chain(asic.aliases.iter().map(|a| &**a));
            for name in own {
                chips.own.insert(chip_key(name), slug.to_owned());
                chips.all.entry(chip_key(name)).or_default().insert(slug.to_owned());
            }
            for name in asic.shared_names.iter().chain(&asic.target) {
                chips.all.entry(chip_key(name)).or_default().insert(slug.to_owned());
            }
        }
        chips
    }
}

/// Finds a vendor's ASICs by any spelling, whatever its case and punctuation.
#[derive(Debug, Default)]
pub struct Chips {
    own: BTreeMap<String, String>,
    all: BTreeMap<String, BTreeSet<String>>,
}

impl Chips {
    /// The ASIC whose slug, name or alias this is.
    pub fn own(&self, name: &str) -> Option<&str> {
        self.own.get(&chip_key(name)).map(String::as_str)
    }

    /// Every ASIC whose slug, name, alias, shared name or target this is.
    pub fn all(&self, name: &str) -> BTreeSet<String> {
        self.all.get(&chip_key(name)).cloned().unwrap_or_default()
    }
}

fn chip_key(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn stem(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read {}", folder.display()))
}

/// The text of a file, without a byte order mark and with Unix line ends.
pub fn read(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn parse<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read(path)?).with_context(|| format!("cannot parse {}", path.display()))
}
