//! Removes debugging data, which is large and names this machine's folders. Function names stay, for backtraces.

use wasmparser::{Parser, Payload};

/// The module without its custom sections, except `name`. `None` if it is not a module. The rest is copied and not
/// encoded again, since a bot is known by its hash.
pub fn all_but_names(module: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut start) = (Vec::new(), 0);
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload.ok()?;
        let end = match (&payload, payload.as_section()) {
            (Payload::Version { range, .. }, _) => range.end,
            (_, Some((_, range))) => range.end,
            _ => continue,
        };
        if !matches!(payload, Payload::CustomSection(section) if section.name() != "name") {
            kept.extend_from_slice(module.get(start..end)?);
        }
        start = end;
    }
    Some(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &[u8] = &wasm_encoder::Module::HEADER;

    #[test]
    fn only_names_survive() {
        let (types, names, dwarf) = (b"\x01\x01\x00", b"\x00\x05\x04name", b"\x00\x8c\x00\x0b.debug_info");
        let module = [HEADER, types, dwarf, names].concat();
        assert_eq!(all_but_names(&module), Some([HEADER, types, names].concat()));
        assert_eq!(all_but_names(&module[..module.len() - 1]), None);
    }
}
