//! `nvml-mock` as a shared library. Install it as `libnvidia-ml.so.1` or `nvml.dll`, and name a
//! scenario in `NVML_MOCK_SCENARIO`.

// Linking the crate is what exports its symbols.
use nvml_mock as _;
