//! Removes debugging data, which is large and names this machine's folders. Function names stay, for backtraces.

pub const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM_SECTION: u8 = 0;

/// The module without its custom sections, except `name`. `None` if it is not a module.
pub fn all_but_names(module: &[u8]) -> Option<Vec<u8>> {
    let mut kept = HEADER.to_vec();
    for (id, body, whole) in sections(module)? {
        if id != CUSTOM_SECTION || body.starts_with(b"\x04name") {
            kept.extend_from_slice(whole);
        }
    }
    Some(kept)
}

/// An id, the contents, and the whole section.
pub type Section<'a> = (u8, &'a [u8], &'a [u8]);

pub fn sections(module: &[u8]) -> Option<Vec<Section<'_>>> {
    let mut rest = module.strip_prefix(HEADER)?;
    let mut sections = Vec::new();
    while let [id, after_id @ ..] = rest {
        let size_len = 1 + after_id.iter().take(5).position(|byte| byte & 0x80 == 0)?;
        let size = after_id[..size_len].iter().rfold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let whole = rest.split_off(..1 + size_len + size)?;
        sections.push((*id, &whole[1 + size_len..], whole));
    }
    Some(sections)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_survive() {
        let (types, names, dwarf) = (b"\x01\x01\x00", b"\x00\x05\x04name", b"\x00\x8c\x00\x0b.debug_info");
        let module = [HEADER, types, dwarf, names].concat();
        assert_eq!(all_but_names(&module), Some([HEADER, types, names].concat()));
        assert_eq!(all_but_names(&module[..module.len() - 1]), None);
    }
}
