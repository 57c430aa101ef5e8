//! What a module exports, for callers that must know before it is worth compiling.

use wasmparser::{Parser, Payload};

/// The names that a binary module exports, in its own order. There are none if it is malformed.
///
/// Only the exports and the outline of the other sections are read, so a module with names may still be refused.
pub fn export_names(wasm: &[u8]) -> Vec<&str> {
    read_names(wasm).unwrap_or_default()
}

fn read_names(wasm: &[u8]) -> wasmparser::Result<Vec<&str>> {
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::ExportSection(exports) = payload? {
            for export in exports {
                names.push(export?.name);
            }
        }
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module() -> Vec<u8> {
        wat::parse_str(r#"(module (memory (export "memory") 1) (func (export "turn") (export "again")))"#).unwrap()
    }

    #[test]
    fn exports_of_every_kind_are_listed_in_order() {
        assert_eq!(export_names(&module()), ["memory", "turn", "again"]);
    }

    #[test]
    fn a_malformed_module_has_no_exports() {
        let wasm = module();
        for malformed in [b"", b"(module)".as_slice(), &wasm[..wasm.len() - 1], &[&wasm[..], &[7]].concat()] {
            assert!(export_names(malformed).is_empty(), "{malformed:?}");
        }
    }

    #[test]
    fn no_damaged_byte_causes_a_panic() {
        let whole = module();
        for position in 0..whole.len() {
            let mut damaged = whole.clone();
            for byte in 0..=u8::MAX {
                damaged[position] = byte;
                export_names(&damaged);
            }
        }
    }
}
