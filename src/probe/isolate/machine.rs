//! What about this machine decides the order of the children. docs/probing.md has the timings.

use crate::Api;
use std::num::NonZero;
use std::path::Path;
use std::time::Duration;

/// NVIDIA's graphics drivers take about this long to raise an idle GPU's clocks. Its compute
/// drivers do not raise them, start far slower without, and block the others meanwhile.
const NVIDIA_HEAD_START: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub cores: usize,
    pub has_nvidia_driver: bool,
}

impl Machine {
    pub fn this() -> Self {
        Self {
            cores: std::thread::available_parallelism().map_or(usize::MAX, NonZero::get),
            has_nvidia_driver: cfg!(target_os = "linux") && Path::new("/dev/nvidiactl").exists(),
        }
    }

    /// A higher one starts sooner. Apart from NVIDIA's head start, the slowest go first.
    pub fn urgency(self, api: Api) -> u8 {
        match api {
            Api::OpenCl | Api::Cuda if self.has_nvidia_driver => 0,
            Api::OpenCl => 4,
            Api::Gl => 3,
            Api::Vulkan => 2,
            _ => 1,
        }
    }

    /// Whether `api` gains by waiting for those `at_work`, when the probe has run for `elapsed`.
    pub fn holds_back(self, api: Api, at_work: &[Api], elapsed: Duration) -> bool {
        self.has_nvidia_driver
            && matches!(api, Api::OpenCl | Api::Cuda)
            && elapsed < NVIDIA_HEAD_START
            && at_work.iter().any(|other| matches!(other, Api::Gl | Api::Vulkan))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compute_waits_only_for_a_graphics_child_on_nvidia_and_not_for_long() {
        let nvidia = Machine { cores: 8, has_nvidia_driver: true };
        let other = Machine { has_nvidia_driver: false, ..nvidia };
        let at_once = Duration::ZERO;
        assert!(nvidia.holds_back(Api::Cuda, &[Api::Sysfs, Api::Gl], at_once));
        assert!(!nvidia.holds_back(Api::Cuda, &[Api::Gl], NVIDIA_HEAD_START));
        assert!(!nvidia.holds_back(Api::Cuda, &[Api::Sysfs, Api::OpenCl], at_once));
        assert!(!nvidia.holds_back(Api::Vulkan, &[Api::Gl], at_once));
        assert!(!other.holds_back(Api::OpenCl, &[Api::Gl], at_once));
    }
}
