//! Rules for `vendor.toml` and `decisions.toml`.

use super::super::database::{Located, Vendor, constant_name};
use super::super::schema::{Namespace, VendorId};
use super::{Checker, Owners};

impl<'a> Checker<'a> {
    pub(super) fn vendors(&mut self) {
        let (mut names, mut constants) = (Owners::new(), Owners::new());
        let mut ids = Vec::new();
        for vendor in &self.database.vendors {
            let file = &vendor.file;
            let owner = format!("vendor `{}`", vendor.slug);
            for slug in [&vendor.slug].into_iter().chain(&file.former_slugs) {
                let at = (file, if std::ptr::eq(slug, &vendor.slug) { "" } else { "former_slugs" });
                if self.slug_with_constant(&mut constants, at, slug) {
                    self.unique_name(&mut names, at, slug, &owner, "choose another slug");
                }
            }
            self.sourced(file, &file.sources);
            if !file.damaged {
                self.texts((file, "name"), [&file.name]);
                self.unique_name(
                    &mut names,
                    (file, "name"),
                    &file.name,
                    &owner,
                    "keep one of the two",
                );
            }
            for (key, list) in [("aliases", &file.aliases), ("brands", &file.brands)] {
                self.texts((file, key), list);
                for name in list {
                    self.unique_name(
                        &mut names,
                        (file, key),
                        name,
                        &owner,
                        "a name or brand proves one vendor: remove one",
                    );
                }
            }
            self.texts((file, "series"), &file.series);
            self.texts((file, "devicetree"), &file.devicetree);
            self.texts((file, "webgpu"), &file.webgpu);
            for id in &vendor.ids {
                self.vendor_id(id, &ids);
                ids.push(id);
            }
            self.decisions(vendor);
        }
    }

    /// A vendor's or generation's slug, which also names a Rust constant. Says whether it is free.
    pub(super) fn slug_with_constant<T>(
        &mut self,
        constants: &mut Owners,
        at: (&Located<T>, &str),
        slug: &str,
    ) -> bool {
        self.slug(at, slug);
        let constant = constant_name(slug);
        let Some((other, place)) = constants.get(&constant) else {
            constants.insert(constant, (slug.to_owned(), at.0.place_of(at.1)));
            return true;
        };
        let message = if other == slug {
            format!("the slug `{slug}` is taken, at {place}")
        } else {
            format!("`{slug}` would be the constant {constant}, as `{other}` is, at {place}")
        };
        let help = match at.1 {
            "" => "choose another name; for another vendor's generation, set `designed_by`",
            _ => "remove it from `former_slugs`",
        };
        self.fault(at, "duplicate-slug", message, help);
        false
    }

    fn vendor_id(&mut self, id: &Located<VendorId>, earlier: &[&'a Located<VendorId>]) {
        self.sources_exist((id, "sources"), &id.sources);
        let last = id.last.unwrap_or(id.id);
        if last < id.id {
            self.fault((id, "last"), "id-range", "`last` is below `id`", "swap the two");
        }
        if id.namespace == Namespace::Pci && (id.id == 0 || last >= 0xffff) {
            let help = "a PCI vendor ID is between 0x0001 and 0xfffe; check the namespace";
            self.fault(
                (id, "id"),
                "id-range",
                format!("{:#x} is not a PCI vendor ID", id.id),
                help,
            );
        }
        // An API's own number may hide a general one, but two of one reach cannot be told apart.
        let reach = |id: &VendorId| Some(id.namespace).filter(|_| id.is_one_apis());
        let clash = earlier.iter().find(|other| {
            reach(other) == reach(id) && other.id <= last && id.id <= other.last.unwrap_or(other.id)
        });
        if let Some(other) = clash {
            let message = format!("vendor ID {:#06x} is already listed, at {}", id.id, other.place);
            self.fault((id, "id"), "duplicate-id", message, "keep one of the two");
        }
    }

    fn decisions(&mut self, vendor: &Vendor) {
        let help = "say why, for whoever meets it next";
        for settled in &vendor.settled {
            self.sources_exist((settled, "source"), std::slice::from_ref(&settled.source));
            if settled.reason.trim().is_empty() {
                self.lack(settled, "missing-key", "the reason is empty", help);
            }
        }
        for retracted in
            vendor.retracted.iter().filter(|retracted| retracted.reason.trim().is_empty())
        {
            self.lack(retracted, "missing-key", "the reason is empty", help);
        }
    }
}
