use crate::schema::{Field, Layout, Part, Schema, Shape, Type};
use crate::view::word_at;
use crate::{Page, Seat, Views};

/// Writes views as lines of JSON: the seat's own fields, then the shared ones.
pub struct ViewWriter<'a> {
    schema: &'a Schema,
    own: Layout,
    shared: Layout,
    /// The shared fields' text, which serves every seat in a step.
    shared_text: Vec<u8>,
    written_for: Option<u64>,
    /// By field. Little of a list or a grid changes from step to step, so the text of its pieces is kept.
    pieces: Vec<Vec<Piece>>,
}

/// A grid's row, or a few of a list's items.
#[derive(Clone, Default)]
struct Piece {
    data: Vec<u8>,
    text: Vec<u8>,
}

const LIST_PIECE_BYTES: usize = 64;

impl<'a> ViewWriter<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let (own, shared) = (schema.layout(Part::Own), schema.layout(Part::Shared));
        ViewWriter {
            schema,
            own,
            shared,
            shared_text: Vec::new(),
            written_for: None,
            pieces: vec![Vec::new(); schema.fields.len()],
        }
    }

    /// Appends one line. `step` must differ whenever the shared view does.
    pub fn write(&mut self, views: &Views, seat: Seat, step: u64, text: &mut Vec<u8>) {
        if self.written_for.replace(step) != Some(step) {
            self.shared_text.clear();
            write_fields(self.schema, &self.shared, &views.shared, &mut self.pieces, &mut self.shared_text);
        }
        text.push(b'{');
        write_fields(self.schema, &self.own, views.of(seat), &mut self.pieces, text);
        text.extend_from_slice(&self.shared_text);
        close(text, b'}');
        text.push(b'\n');
    }
}

/// Appends an action, without a line end.
pub fn write_action(ty: &Type, words: &[i32], text: &mut Vec<u8>) {
    write_value(ty, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(), text);
    text.pop();
}

fn write_fields(schema: &Schema, layout: &Layout, page: &Page, pieces: &mut [Vec<Piece>], text: &mut Vec<u8>) {
    for &(index, offset) in &layout.offsets {
        let Field { name, ty, shape, slot, .. } = &schema.fields[index];
        let (data, size) = (&page.bytes[offset..], ty.size());
        write_key(name, text);
        match *shape {
            Shape::One => write_value(ty, data, text),
            Shape::List { .. } | Shape::Array { .. } => {
                let runs = data[..page.word(slot + 4) * size].chunks(LIST_PIECE_BYTES.next_multiple_of(size));
                write_pieces(runs, &mut pieces[index], text, |items, text| write_items(ty, items, text));
            }
            Shape::Grid { width, height } => {
                let rows = (0..height).map(|y| &data[y * width * size..][..width * size]);
                write_pieces(rows, &mut pieces[index], text, |row, text| write_row(ty, row, text));
            }
        }
    }
}

/// Appends an array of `pieces`. Only those that differ from the ones `kept` go to `write`.
fn write_pieces<'a>(
    pieces: impl ExactSizeIterator<Item = &'a [u8]>,
    kept: &mut Vec<Piece>,
    text: &mut Vec<u8>,
    write: impl Fn(&[u8], &mut Vec<u8>),
) {
    kept.resize(kept.len().max(pieces.len()), Piece::default());
    write_array(text, |text| {
        for (data, kept) in pieces.zip(kept) {
            if kept.data != data || kept.text.is_empty() {
                data.clone_into(&mut kept.data);
                kept.text.clear();
                write(data, &mut kept.text);
            }
            text.extend_from_slice(&kept.text);
        }
    });
}

fn write_array(text: &mut Vec<u8>, write_items: impl FnOnce(&mut Vec<u8>)) {
    text.push(b'[');
    write_items(text);
    close(text, b']');
    text.push(b',');
}

fn write_row(ty: &Type, items: &[u8], text: &mut Vec<u8>) {
    write_array(text, |text| write_items(ty, items, text));
}

fn write_items(ty: &Type, items: &[u8], text: &mut Vec<u8>) {
    match ty {
        Type::Byte => write_bytes(items, text),
        _ => items.chunks_exact(ty.size()).for_each(|item| write_value(ty, item, text)),
    }
}

/// Boards are most of the text, so each byte is one store from a table.
fn write_bytes(bytes: &[u8], text: &mut Vec<u8>) {
    const SPELLINGS: [([u8; 4], u8); 256] = {
        let mut table = [([0; 4], 0); 256];
        let mut number = 0;
        while number < 256 {
            let [a, b, c] = [b'0' + number as u8 / 100, b'0' + number as u8 / 10 % 10, b'0' + number as u8 % 10];
            table[number] = match number {
                0..10 => ([c, b',', 0, 0], 2),
                10..100 => ([b, c, b',', 0], 3),
                _ => ([a, b, c, b','], 4),
            };
            number += 1;
        }
        table
    };
    let mut end = text.len();
    text.resize(end + 4 * bytes.len(), 0);
    for &byte in bytes {
        let (spelling, len) = SPELLINGS[usize::from(byte)];
        text[end..end + 4].copy_from_slice(&spelling);
        end += usize::from(len);
    }
    text.truncate(end);
}

/// Appends the value and a comma.
fn write_value(ty: &Type, data: &[u8], text: &mut Vec<u8>) {
    match ty {
        Type::Byte => return write_bytes(&data[..1], text),
        Type::Repeat { of, .. } => return write_row(of, data, text),
        Type::Int => text.extend_from_slice(itoa::Buffer::new().format(word_at(data, 0)).as_bytes()),
        Type::Bool => text.extend_from_slice(if word_at(data, 0) == 0 { b"false" } else { b"true" }),
        Type::Record(record) => {
            write_object(record.members.iter().map(|member| (&member.name, &member.ty)), data, text)
        }
        Type::Choice(choice) => match choice.variants.get(word_at(data, 0) as usize) {
            None => text.extend_from_slice(b"null"),
            Some(variant) if variant.carries.is_empty() => write_name(&variant.name, text),
            Some(variant) => {
                text.push(b'{');
                write_key(&variant.name, text);
                write_object(variant.carries.iter().map(|name| (name, &Type::Int)), &data[4..], text);
                text.push(b'}');
            }
        },
    }
    text.push(b',');
}

fn write_object<'a>(members: impl Iterator<Item = (&'a String, &'a Type)>, data: &[u8], text: &mut Vec<u8>) {
    text.push(b'{');
    for ((name, ty), word) in members.zip(data.chunks_exact(4)) {
        write_key(name, text);
        write_value(ty, word, text);
    }
    close(text, b'}');
}

/// Names in a valid schema need no escapes.
fn write_name(name: &str, text: &mut Vec<u8>) {
    text.push(b'"');
    text.extend_from_slice(name.as_bytes());
    text.push(b'"');
}

fn write_key(name: &str, text: &mut Vec<u8>) {
    write_name(name, text);
    text.push(b':');
}

fn close(text: &mut Vec<u8>, bracket: u8) {
    text.pop_if(|last| *last == b',');
    text.push(bracket);
}
