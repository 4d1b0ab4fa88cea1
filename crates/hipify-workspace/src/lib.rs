//! Settings, walking, the conversion plan, safe writes and reports.
