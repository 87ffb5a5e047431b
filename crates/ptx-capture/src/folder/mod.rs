//! A capture on disk: `index.jsonl` and `.ptx` files. `docs/ptx.md` describes the format.

mod reader;
mod writer;

pub use reader::Folder;
use serde::{Deserialize, Serialize};
pub use writer::FolderWriter;

use crate::Summary;

const INDEX: &str = "index.jsonl";
const FORMAT: &str = "cuda-system-ptx";
/// Raised only for a change that an older reader would misread. New fields and new types of line
/// are not such a change.
const VERSION: u64 = 1;

/// One line of the index.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    Capture {
        format: String,
        version: u64,
    },
    Module {
        module: String,
        arch: String,
        origin: String,
        file: String,
    },
    Kernel {
        name: String,
        demangled: String,
        name_md5: String,
        arch: String,
        module: String,
        origin: String,
        hash: String,
        file: String,
    },
    Rejected {
        status: i32,
        module: String,
        origin: String,
        file: String,
    },
    Summary(Summary),
    #[serde(other)]
    Unknown,
}
