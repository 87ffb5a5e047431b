//! The driver calls that we watch, and their parameters as CUPTI passes them.
//!
//! The ids are from `cupti_driver_cbid.h` and the layouts from `generated_cuda_meta.h`. Each
//! struct here has only the leading fields that we read.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};

use super::event::{Content, Settings};
use super::snapshot;
use super::source::Source;
use super::tracker::Tracker;

#[derive(Clone, Copy)]
pub enum Layout {
    ModuleData,
    ModuleFile,
    LinkData,
    LinkFile,
    LibraryData,
    LibraryFile,
    /// Compiles the library that is its parameter of this index. Each one before takes a word.
    Query(usize),
    /// Succeeds for refused PTX too, so only a count above 0 is taken for acceptance.
    /// `cuLibraryEnumerateKernels` also succeeds, gives no count, and is not watched.
    KernelCount,
    LibraryUnload,
}

/// An older CUPTI refuses the ids from here on, and its driver has no such calls.
pub const FIRST_OF_CUDA_12: u32 = 678;

pub const WATCHED: &[(u32, &str, Layout)] = &[
    (18, "cuModuleLoad", Layout::ModuleFile),
    (19, "cuModuleLoadData", Layout::ModuleData),
    (20, "cuModuleLoadDataEx", Layout::ModuleData),
    (21, "cuModuleLoadFatBinary", Layout::ModuleData),
    (363, "cuLinkAddData", Layout::LinkData),
    (364, "cuLinkAddFile", Layout::LinkFile),
    (382, "cuLinkAddData_v2", Layout::LinkData),
    (383, "cuLinkAddFile_v2", Layout::LinkFile),
    (678, "cuLibraryLoadData", Layout::LibraryData),
    (679, "cuLibraryLoadFromFile", Layout::LibraryFile),
    (680, "cuLibraryUnload", Layout::LibraryUnload),
    (681, "cuLibraryGetKernel", Layout::Query(1)),
    (682, "cuLibraryGetModule", Layout::Query(1)),
    (684, "cuLibraryGetGlobal", Layout::Query(2)),
    (685, "cuLibraryGetManaged", Layout::Query(2)),
    (700, "cuLibraryGetUnifiedFunction", Layout::Query(1)),
    (739, "cuLibraryGetKernelCount", Layout::KernelCount),
];

/// The parameters of every `cuModuleLoad…` and `cuLibraryLoad…`.
#[repr(C)]
struct Load {
    handle: *const usize,
    input: *const c_char,
}

/// The parameters of `cuLinkAddFile`, with which those of `cuLinkAddData` start.
#[repr(C)]
struct LinkInput {
    state: *const c_void,
    kind: u32,
    input: *const c_char,
}

#[repr(C)]
struct LinkData {
    start: LinkInput,
    size: usize,
}

/// `CU_JIT_INPUT_NVVM`.
const INPUT_LTO_IR: u32 = 5;

/// Tells `tracker` of a call that has just returned `status`.
///
/// # Safety
/// `params` must be the parameters of the call `id`, which has not yet returned to its caller.
pub unsafe fn report(tracker: &mut Tracker, id: u32, params: *const c_void, status: i32) {
    let Some(&(_, call, layout)) = WATCHED.iter().find(|watched| watched.0 == id) else { return };
    // SAFETY: the layout is that of this call. The tracker asks for the content only if the
    // driver has read the input too.
    let content = |settings: &Settings| unsafe { content(layout, params, settings) };
    // SAFETY: `WATCHED` names only parameters that exist and hold a handle.
    let handle = |index| unsafe { *params.cast::<usize>().add(index) };
    match layout {
        Layout::Query(index) => tracker.library_used(handle(index), status),
        // SAFETY: the call succeeded, so it wrote the count through its first parameter.
        Layout::KernelCount if status == 0 && unsafe { **params.cast::<*const u32>() } == 0 => {}
        Layout::KernelCount => tracker.library_used(handle(1), status),
        Layout::LibraryUnload if status == 0 => tracker.library_unloaded(handle(0)),
        Layout::LibraryUnload => {}
        Layout::LibraryData | Layout::LibraryFile if status == 0 => {
            // SAFETY: the call succeeded, so it wrote a handle through this pointer.
            if let Some(&library) = unsafe { (*params.cast::<Load>()).handle.as_ref() } {
                tracker.library_loaded(call, library, content);
            }
        }
        _ => tracker.loaded(call, status, content),
    }
}

/// # Safety
/// `params` must have this layout, and its input must be readable.
unsafe fn content(layout: Layout, params: *const c_void, settings: &Settings) -> Content {
    let (input, size) = if matches!(layout, Layout::LinkData | Layout::LinkFile) {
        // SAFETY: both layouts start with these fields.
        let LinkInput { kind, input, .. } = unsafe { params.cast::<LinkInput>().read() };
        if kind == INPUT_LTO_IR {
            return Content::LtoIr;
        }
        // SAFETY: this is read only for the layout that has it.
        let size = || unsafe { (*params.cast::<LinkData>()).size } as u64;
        // The driver takes a size of 0 for text that ends in NUL.
        (input, matches!(layout, Layout::LinkData).then(size).filter(|&size| size > 0))
    } else {
        // SAFETY: all the other loads start with these fields.
        (unsafe { (*params.cast::<Load>()).input }, None)
    };
    let source = match layout {
        _ if input.is_null() => None,
        Layout::ModuleFile | Layout::LinkFile | Layout::LibraryFile => {
            // SAFETY: the input of these calls is a C string.
            Source::file(unsafe { CStr::from_ptr(input) })
        }
        // SAFETY: the caller vouches for the image, and the source ends with this function.
        _ => unsafe { Source::memory(input as usize, size) },
    };
    source.map_or(Content::Unreadable, |source| snapshot::take(&source, settings))
}
