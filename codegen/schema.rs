//! The shape of every file under `data/`. Doc comments here become the editors' JSON Schema.

use serde::Deserialize;
use std::collections::BTreeMap;

/// The version of the data format that this generator reads.
pub const FORMAT: u32 = 1;

macro_rules! schema {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
        #[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

schema! {
    /// `data/sources.toml`: where the facts come from.
    #[derive(Default)]
    pub struct SourcesFile {
        /// The version of the data format.
        pub format: u32,
        /// Sources by slug.
        #[serde(default)]
        pub sources: BTreeMap<String, Source>,
    }

    /// A published source of facts.
    #[derive(Default)]
    pub struct Source {
        /// Its title, with the people who made it.
        pub name: String,
        /// Where it is published.
        pub url: String,
        /// The release, commit or date that was read.
        pub version: String,
        /// Its licence, as an SPDX expression where there is one.
        pub licence: String,
    }

    /// `data/VENDOR/vendor.toml`. The folder's name is the vendor's slug.
    #[derive(Default)]
    pub struct VendorFile {
        /// The short name to show, such as "AMD".
        pub name: String,
        /// Other names of the company in driver strings.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// Slugs that it had in earlier releases. They and their constants keep working.
        #[serde(default)]
        pub former_slugs: Vec<String>,
        /// Its prefix in device trees. It counts only as the whole of a text.
        pub devicetree: Option<String>,
        /// Product lines that only this vendor has, such as "GeForce". People may leave them out.
        #[serde(default)]
        pub brands: Vec<String>,
        /// Words before a model number that people may leave out, such as "RTX".
        #[serde(default)]
        pub series: Vec<String>,
        /// Its name also stands in strings about other vendors' GPUs, as an OS's or a layer's maker.
        #[serde(default)]
        pub hosts_others: bool,
        /// WebGPU's name for the vendor.
        pub webgpu: Option<String>,
        /// Its numbers. Device rows belong to the first unless they say otherwise.
        #[serde(default)]
        pub ids: Vec<VendorId>,
        /// Its drivers report device IDs of 32 bits, not PCI's 16.
        #[serde(default)]
        pub wide_device_ids: bool,
        /// Its drivers call a product that they have no name for `DEVICE:REVISION`, as in "67EF:CF".
        #[serde(default)]
        pub ids_as_names: bool,
        /// The chip number that its drivers report as the device ID.
        pub device_id_holds: Option<EmbeddedNumber>,
        /// The chip number that its OpenCL driver reports as the vendor ID.
        pub opencl_vendor_id_holds: Option<EmbeddedNumber>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// A vendor's number in one namespace.
    pub struct VendorId {
        /// Who hands the number out. `opencl` and `sycl` numbers count under that API only.
        pub namespace: Namespace,
        /// The number, in hex. An ACPI ID is its four letters as a little-endian number.
        pub id: u32,
        /// The end of a range that starts at `id`.
        pub last: Option<u32>,
        /// Slugs from `sources.toml`, where they differ from the vendor's.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// Who hands out a vendor number.
    #[derive(Copy, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Namespace { Pci, Khronos, Acpi, Opencl, Sycl }

    /// A chip number that a driver reports in an ID field.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum EmbeddedNumber {
        /// The whole field is an Adreno chip ID.
        AdrenoChip,
        /// The field is Mali's GPU ID register, with the product ID in its upper half.
        MaliProduct,
    }

    /// `data/VENDOR/GENERATION.toml`. The file's name is the generation's slug.
    #[derive(Default)]
    pub struct GenerationFile {
        /// The name to show, such as "RDNA 3". Needed unless `designed_by` is set.
        pub name: Option<String>,
        /// The generation is this other vendor's, and defined in its folder. This file adds only
        /// ASICs and devices.
        pub designed_by: Option<String>,
        /// The file collects devices whose generation no source gives.
        #[serde(default)]
        pub unclassified: bool,
        /// Other names.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// Slugs that it had in earlier releases. They and their constants keep working.
        #[serde(default)]
        pub former_slugs: Vec<String>,
        /// Phrases that prove the generation wherever they stand in a string. `#` is one digit.
        #[serde(default)]
        pub markers: Vec<String>,
        /// The year of its first product.
        pub year: Option<u16>,
        /// The slug of the generation that it follows.
        pub predecessor: Option<String>,
        /// WebGPU's architecture name.
        pub webgpu: Option<String>,
        /// The wave, warp or SIMD widths that it runs.
        #[serde(default)]
        pub wave_sizes: Vec<u8>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
        /// Devices and their variants, one a line, sorted by ID, revision and subsystem.
        #[serde(default)]
        pub devices: Vec<Row>,
        /// ASICs by slug.
        #[serde(default)]
        pub asics: BTreeMap<String, Asic>,
    }

    /// A device or, with `revision` or `subvendor`, a variant of one.
    #[derive(Default)]
    pub struct Row {
        /// The vendor ID in hex, where it is not the first in `vendor.toml`.
        pub vendor_id: Option<u32>,
        /// The device ID in hex. Leave it out for a GPU that is known by name only.
        pub id: Option<u32>,
        /// The PCI revision in hex.
        pub revision: Option<u32>,
        /// The PCI subsystem vendor ID in hex.
        pub subvendor: Option<u32>,
        /// The PCI subsystem device ID in hex.
        pub subdevice: Option<u32>,
        /// The ASIC's slug. A variant has its device's unless it gives one.
        pub asic: Option<String>,
        /// In place of `asic`, where the row may be any of several.
        #[serde(default)]
        pub asics: Vec<String>,
        /// The product, without the vendor's name and trade-mark signs.
        pub name: Option<String>,
        /// In place of `name`, where several products share the row.
        #[serde(default)]
        pub names: Vec<String>,
        /// Other spellings that find this row. They are never shown as products.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// The kind, where it is not the ASIC's.
        pub kind: Option<Kind>,
        /// One of the ASIC's `configs`.
        pub config: Option<String>,
        /// The compute units, execution units, multiprocessors or cores that the product enables.
        pub units: Option<u32>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// What sort of adapter a GPU is.
    #[derive(Copy, PartialOrd, Ord)]
    #[serde(rename_all = "kebab-case")]
    pub enum Kind { Discrete, Integrated, Virtual, Software }

    /// A chip.
    #[derive(Default)]
    pub struct Asic {
        /// The name to show, such as "Navi 31".
        pub name: String,
        /// Other names of this chip alone, and slugs that it had before.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// Names that it shares with other chips, such as a driver's one name for several. One may
        /// be another chip's slug or alias.
        #[serde(default)]
        pub shared_names: Vec<String>,
        /// The compiler target: `gfx1100`, `sm_90`, or Intel's IP version such as `12.55.8`.
        pub target: Option<String>,
        /// What sort of adapter its products are.
        pub kind: Option<Kind>,
        /// The units of the full die.
        pub topology: Option<Topology>,
        /// Named builds of the chip, such as Intel's `gt2`, with the nominal units of each.
        #[serde(default)]
        pub configs: BTreeMap<String, Topology>,
        /// The frequency of its timestamp counter, where that is fixed.
        pub timestamp_hz: Option<u32>,
        /// Ranges of device IDs that hold this chip alone.
        #[serde(default)]
        pub id_blocks: Vec<IdBlock>,
        /// amdgpu's family and external revisions.
        #[serde(default)]
        pub amdgpu: Vec<AmdgpuRange>,
        /// KFD's `gfx_target_version`, in decimal.
        #[serde(default)]
        pub kfd_targets: Vec<u32>,
        /// GPIN ASIC numbers of AMD's GL driver before build 13452.
        #[serde(default)]
        pub gpin_legacy: Vec<u32>,
        /// GPIN ASIC numbers of AMD's GL driver from build 13452.
        #[serde(default)]
        pub gpin_ugl: Vec<u32>,
        /// GPIN ASIC numbers of AMD's OGLP driver.
        #[serde(default)]
        pub gpin_pal: Vec<u32>,
        /// NVIDIA chipset numbers, in hex.
        #[serde(default)]
        pub nvidia_chipsets: Vec<u32>,
        /// Intel IP versions of all its steppings, as `architecture.release.revision`.
        #[serde(default)]
        pub intel_ips: Vec<String>,
        /// Mali product IDs, in hex.
        #[serde(default)]
        pub mali_products: Vec<u32>,
        /// Adreno chip IDs without the fuse bits, in hex. A last byte of `ff` is any patch level.
        #[serde(default)]
        pub adreno_chips: Vec<u32>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// Unit counts. Leave out what no source gives.
    #[derive(Copy, Default, PartialOrd, Ord)]
    pub struct Topology {
        /// AMD: shader engines.
        pub shader_engines: Option<u32>,
        /// AMD: shader arrays in each engine.
        pub arrays_per_engine: Option<u32>,
        /// AMD: compute units in all.
        pub compute_units: Option<u32>,
        /// AMD: SIMDs in each compute unit.
        pub simds_per_unit: Option<u32>,
        /// AMD: wave slots in each SIMD.
        pub waves_per_simd: Option<u32>,
        /// AMD: vector registers in each SIMD.
        pub vgprs_per_simd: Option<u32>,
        /// AMD: bytes of local data share for each compute unit.
        pub lds_bytes_per_unit: Option<u32>,
        /// AMD: primitive pipes.
        pub primitive_pipes: Option<u32>,
        /// AMD: clocks that one primitive takes.
        pub clocks_per_primitive: Option<u32>,
        /// AMD: SQ performance counters.
        pub sq_counters: Option<u32>,
        /// Intel: slices.
        pub slices: Option<u32>,
        /// Intel: subslices, dual subslices or Xe cores in all.
        pub subslices: Option<u32>,
        /// Intel: execution units in all.
        pub execution_units: Option<u32>,
        /// Intel: threads in each execution unit.
        pub threads_per_eu: Option<u32>,
        /// NVIDIA: streaming multiprocessors.
        pub multiprocessors: Option<u32>,
        /// Other vendors: shader cores.
        pub cores: Option<u32>,
    }

    /// Device IDs from `first` to `last`.
    pub struct IdBlock {
        /// The first ID, in hex.
        pub first: u32,
        /// The last ID, in hex.
        pub last: u32,
        /// IDs in the range that are not GPUs.
        #[serde(default)]
        pub except: Vec<u32>,
    }

    /// External revisions from `first` to `last` of one amdgpu family.
    pub struct AmdgpuRange {
        /// `AMDGPU_FAMILY_*`, in decimal.
        pub family: u32,
        /// The first external revision, in hex.
        pub first: u32,
        /// The last external revision, in hex.
        pub last: u32,
    }

    /// `data/drivers.toml`: drivers and translation layers.
    #[derive(Default)]
    pub struct DriversFile {
        /// Drivers by slug.
        #[serde(default)]
        pub drivers: BTreeMap<String, Driver>,
        /// Translation layers by slug.
        #[serde(default)]
        pub layers: BTreeMap<String, Layer>,
    }

    /// A graphics or compute driver.
    #[derive(Default)]
    pub struct Driver {
        /// Its `VkDriverId`.
        pub vulkan_id: Option<u32>,
        /// The vendor whose GPUs it runs.
        pub vendor: Option<String>,
        /// It runs other vendors' GPUs too, so it proves no vendor and any other driver's name outranks it.
        #[serde(default)]
        pub umbrella: bool,
        /// How it numbers its releases.
        pub scheme: Option<Scheme>,
        /// APIs under which it is taken to run `vendor`'s GPUs when nothing names a driver.
        #[serde(default)]
        pub default_for: Vec<Api>,
        /// Phrases that name it in a renderer or version string.
        #[serde(default)]
        pub markers: Vec<String>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// An API that reports GPUs.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Api { Dxgi, Gl, Vulkan, Opencl, Cuda, LevelZero, Sycl, Sysfs, Metal }

    /// How a driver numbers its releases.
    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Scheme { Nvidia, IntelWindows, Mesa, AmdVulkan, Mali, Adreno, MoltenVk, Windows }

    /// Software that runs one API on top of another.
    #[derive(Default)]
    pub struct Layer {
        /// Phrases that name it in a renderer string.
        pub markers: Vec<String>,
        /// The `VkDriverId` that it reports.
        pub vulkan_id: Option<u32>,
        /// Slugs from `sources.toml`.
        #[serde(default)]
        pub sources: Vec<String>,
    }

    /// `data/words.toml`: words that stand around product names. `#` is any number.
    #[derive(Default)]
    pub struct WordsFile {
        /// Words that are passed over wherever they stand.
        #[serde(default)]
        pub filler: Vec<String>,
        /// Words that may follow a name without making it another product.
        #[serde(default)]
        pub suffixes: Vec<String>,
        /// Words that end a name: what follows is about the API or the driver.
        #[serde(default)]
        pub terminators: Vec<String>,
        /// Words for a laptop part. They stand for each other, and rule out the desktop namesake.
        #[serde(default)]
        pub laptop: Vec<String>,
        /// Words that show a string to be about a processor or another function of a card.
        #[serde(default)]
        pub not_gpu: Vec<String>,
        /// Phrases by which a browser shows that it hides the real GPU.
        #[serde(default)]
        pub masks: Vec<String>,
    }

    /// `data/VENDOR/decisions.toml`: where the data departs from upstream or from a release.
    #[derive(Default)]
    pub struct DecisionsFile {
        /// Disagreements with an upstream that are settled in favour of the data.
        #[serde(default)]
        pub settled: Vec<Settled>,
        /// What a release had and the data has no more.
        #[serde(default)]
        pub retracted: Vec<Retracted>,
    }

    /// A settled disagreement.
    pub struct Settled {
        /// What it is about: IDs such as `1002:73a8` or `1002:75a0:00`, or slugs of ASICs.
        pub subjects: Vec<String>,
        /// The upstream's slug in `sources.toml`.
        pub source: String,
        /// The fact in dispute, such as `asic`, `name` or `target`; `listed` for a row left out.
        pub field: String,
        /// What the upstream says. The matter opens again when it says something else.
        pub says: Option<String>,
        /// Why the data stands.
        pub reason: String,
    }

    /// Something withdrawn since a release.
    pub struct Retracted {
        /// An ID such as `1002:73a8` or `1002:75a0:00`, or a slug.
        pub subject: String,
        /// Why it is gone.
        pub reason: String,
    }
}

impl VendorId {
    /// Whether the number means nothing outside one API.
    pub fn is_one_apis(&self) -> bool {
        matches!(self.namespace, Namespace::Opencl | Namespace::Sycl)
    }
}

impl Topology {
    /// The count that a row's `units` is a part of.
    pub fn units(&self) -> Option<u32> {
        self.compute_units.or(self.execution_units).or(self.multiprocessors).or(self.cores)
    }

    /// Every count, in the order of the fields.
    pub fn counts(&self) -> [Option<u32>; 16] {
        [
            self.shader_engines,
            self.arrays_per_engine,
            self.compute_units,
            self.simds_per_unit,
            self.waves_per_simd,
            self.vgprs_per_simd,
            self.lds_bytes_per_unit,
            self.primitive_pipes,
            self.clocks_per_primitive,
            self.sq_counters,
            self.slices,
            self.subslices,
            self.execution_units,
            self.threads_per_eu,
            self.multiprocessors,
            self.cores,
        ]
    }
}
