//! Settings that spare a child's drivers work that gives no facts.

use crate::Api;
use std::env;
use std::path::Path;
use std::process::Command;

/// Mesa's drivers for Intel and AMD, by the names of their manifests.
const DRM_DRIVERS: &str = "intel_icd.*,intel_hasvk_icd.*,radeon_icd.*";
/// With these, those drivers can have a device that the kernel does not.
const DEVICE_FAKERS: [&str; 2] = ["LD_PRELOAD", "RADV_FORCE_FAMILY"];

/// A variable that the user or the command has set already keeps its value.
pub(super) fn apply(api: Api, command: &mut Command) {
    let lacks_drm =
        cfg!(target_os = "linux") && matches!(Path::new("/dev/dri").try_exists(), Ok(false));
    apply_given(api, lacks_drm, command);
}

fn apply_given(api: Api, lacks_drm: bool, command: &mut Command) {
    // Nothing is compiled or drawn, so Mesa needs no cache on disk and no rasteriser threads.
    let mut settings = vec![("MESA_SHADER_CACHE_DISABLE", "true"), ("LP_NUM_THREADS", "0")];
    if api == Api::Vulkan {
        // This layer only chooses which device to list first.
        settings.push(("NODEVICE_SELECT", "1"));
        if lacks_drm && !DEVICE_FAKERS.iter().any(|name| is_set(name, command)) {
            settings.push(("VK_LOADER_DRIVERS_DISABLE", DRM_DRIVERS));
        }
    }
    settings.retain(|(name, _)| !is_set(name, command));
    command.envs(settings);
}

fn is_set(name: &str, command: &Command) -> bool {
    match command.get_envs().find(|(listed, _)| *listed == name) {
        Some((_, value)) => value.is_some(),
        None => env::var_os(name).is_some(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drivers_are_skipped_only_where_they_can_have_no_device() {
        const FILTER: &str = "VK_LOADER_DRIVERS_DISABLE";
        let filter = |lacks_drm, set: Option<&str>| {
            let mut command = Command::new("child");
            for name in DEVICE_FAKERS.into_iter().chain([FILTER]) {
                command.env_remove(name);
            }
            command.envs(set.map(|name| (name, "theirs")));
            apply_given(Api::Vulkan, lacks_drm, &mut command);
            let (_, value) = command.get_envs().find(|(name, _)| *name == FILTER)?;
            Some(value?.to_str()?.to_owned())
        };
        assert_eq!(filter(true, None).unwrap(), DRM_DRIVERS);
        assert_eq!(filter(false, None), None);
        assert_eq!(filter(true, Some("LD_PRELOAD")), None);
        assert_eq!(filter(true, Some(FILTER)).unwrap(), "theirs");
    }
}
