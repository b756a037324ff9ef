//! Real drivers inside the test's own process.

use crate::support::*;
use crate::xvfb::Xvfb;
use gpuid::Api;
use gpuid::probe::{self, Backend, Status};
use std::ffi::{c_char, c_void};
use std::process::Command;
use std::ptr::null_mut;
use std::time::Duration;

/// Runs the current test again, alone in a process with a display. Gives whether this is that run.
fn is_alone() -> bool {
    if std::env::var_os("GPUID_TEST_ALONE").is_some() {
        return true;
    }
    let (x, thread) = (Xvfb::start(), std::thread::current());
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--ignored", "--exact", thread.name().unwrap()]).env_remove("WAYLAND_DISPLAY");
    assert!(
        stdout(again.env("GPUID_TEST_ALONE", "1").env("DISPLAY", &x.display)).contains("1 passed")
    );
    false
}

#[test]
#[ignore = "needs the drivers of .ci/suites/drivers"]
fn repeated_probes_leak_no_file_thread_or_child() {
    if !is_alone() {
        return;
    }
    let held = || {
        // Threads that have been joined or have sent their result take a moment to go.
        std::thread::sleep(Duration::from_millis(500));
        ["/proc/self/fd", "/proc/self/task"]
            .map(|folder| std::fs::read_dir(folder).unwrap().count())
    };
    let both_ways = || {
        let here = probe::in_process(probe::APIS);
        let apart = probe::isolated(probe::APIS, Duration::from_secs(60), |api| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_gpuid"));
            command.args(["--serve", api.slug()]);
            command
        });
        for report in [here, apart] {
            assert_eq!(seen_by(&serde_json::json!(report)), ["vulkan gl gl", "opencl"]);
        }
    };
    both_ways();
    let before = held();
    (0..8).for_each(|_| both_ways());
    assert_eq!(held(), before);
    let parent = format!("\nPPid:\t{}\n", std::process::id());
    for process in std::fs::read_dir("/proc").unwrap() {
        let status =
            std::fs::read_to_string(process.unwrap().path().join("status")).unwrap_or_default();
        assert!(!status.contains(&parent), "{status}");
    }
}

#[test]
#[ignore = "needs the drivers of .ci/suites/drivers"]
fn the_callers_context_is_read_and_left_as_it_was() {
    if !is_alone() {
        return;
    }
    type Handle = *mut c_void;
    // SAFETY: each function is called as EGL declares it, and the library is never unloaded.
    unsafe {
        let egl = Box::leak(Box::new(libloading::Library::new("libEGL.so.1").unwrap()));
        let find = *egl
            .get::<extern "C" fn(*const c_char) -> *const c_void>(b"eglGetProcAddress")
            .unwrap();
        macro_rules! call {
            ($name:literal($($value:expr => $type:ty),*) -> $result:ty) => {
                std::mem::transmute::<*const c_void, extern "C" fn($($type),*) -> $result>(find($name.as_ptr()))($($value),*)
            };
        }
        let (none, mut device): (Handle, Handle) = (null_mut(), null_mut());
        call!(c"eglQueryDevicesEXT"(1 => i32, &mut device => &mut Handle, &mut 0 => &mut i32) -> u32);
        let display = call!(c"eglGetPlatformDisplayEXT"(0x313f => u32, device => Handle, none => Handle) -> Handle);
        call!(c"eglInitialize"(display => Handle, none => Handle, none => Handle) -> u32);
        let current = || Backend::from_current_gl(|name| find(name.as_ptr()));
        assert_eq!(current().status(), Status::Unavailable);

        // OpenGL ES 1, OpenGL ES 3 and OpenGL's core profile each list extensions differently.
        let core = [0x3098, 3, 0x30fb, 3, 0x3038];
        for (api, attributes) in
            [(0x30a0, &[0x3038][..]), (0x30a0, &[0x3098, 3, 0x3038]), (0x30a2, &core)]
        {
            call!(c"eglBindAPI"(api => u32) -> u32);
            let context = call!(c"eglCreateContext"(display => Handle, none => Handle, none => Handle, attributes.as_ptr() => *const i32) -> Handle);
            let make_current = || call!(c"eglMakeCurrent"(display => Handle, none => Handle, none => Handle, context => Handle) -> u32);
            assert!(!context.is_null() && make_current() == 1, "{attributes:x?}");
            let seen = current();
            assert!(seen.devices()[0].name.as_ref().unwrap().starts_with("llvmpipe"), "{seen:?}");
            assert_eq!(call!(c"glGetError"() -> u32), 0);

            assert_eq!(Backend::probe(Api::Gl).devices().len(), 2);
            assert_eq!(current(), seen);
            assert_eq!(make_current(), 1, "the probe ended the caller's display");
        }
    }
}
