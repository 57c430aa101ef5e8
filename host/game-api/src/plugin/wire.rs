//! A step, from the plugin to the host. Numbers are 32-bit, and a run of bytes follows its length.
//!
//! In order: the turn; the acting seats; the count of fouls, and each one's seat and text; the copied start of the
//! shared page; its new changes; and the copied start of each shown seat's page.

use crate::schema::{Field, Part, Schema, Shape, Type};
use crate::view::word_at;
use crate::{Page, Seat, Step};

pub(super) fn write_step(step: &mut Step, bytes: &mut Vec<u8>) {
    let number = |bytes: &mut Vec<u8>, number: usize| bytes.extend_from_slice(&(number as u32).to_le_bytes());
    let run = |bytes: &mut Vec<u8>, run: &[u8]| {
        number(bytes, run.len());
        bytes.extend_from_slice(run);
    };
    number(bytes, step.turn as usize);
    number(bytes, step.acting.len());
    bytes.extend(step.acting.iter().map(|seat| seat.0));
    number(bytes, step.fouls.0.len());
    for (seat, why) in &step.fouls.0 {
        number(bytes, seat.index());
        run(bytes, why.as_bytes());
    }
    let shared = &mut step.views.shared;
    run(bytes, &shared.bytes[..shared.copied]);
    number(bytes, 4 * shared.changes.len());
    shared.changes.drain(..).for_each(|change| number(bytes, change as usize));
    for seat in Step::shown(&step.acting, step.views.own.len()) {
        let own = step.views.of(seat);
        run(bytes, &own.bytes[..own.copied]);
    }
}

/// Reads steps from a plugin, trusting nothing. A view that broke the schema would crash a bot, which would be blamed.
pub struct StepReader {
    schema: Schema,
    shared: Vec<Expected>,
    own: Vec<Expected>,
    /// Where the shared page's arrays begin.
    patched: usize,
}

/// What one field must look like, worked out once.
struct Expected {
    shape: Shape,
    slot: usize,
    offset: usize,
    item_size: usize,
    /// For each word of an item that cannot hold every value: its offset, and how many it can.
    bounds: Vec<(usize, usize)>,
}

type Read<T = ()> = Result<T, &'static str>;

const MAX_FOUL_TEXT: usize = 1_000;

impl StepReader {
    pub fn new(schema: Schema) -> StepReader {
        let expect = |(index, offset): (usize, usize)| {
            let Field { shape, slot, ref ty, .. } = schema.fields[index];
            Expected { shape, slot, offset, item_size: ty.size(), bounds: bounds(ty, 0) }
        };
        let [shared, own] =
            [Part::Shared, Part::Own].map(|part| schema.layout(part).offsets.into_iter().map(expect).collect());
        StepReader { shared, own, patched: schema.layout(Part::Shared).patched, schema }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Returns how many bytes had to be looked at, which can be far more than were sent.
    pub fn read(&self, mut bytes: &[u8], step: &mut Step) -> Read<usize> {
        let mut inspected = bytes.len();
        let bytes = &mut bytes;
        let seats = step.views.own.len();
        step.turn = take_number(bytes)? as u32;
        let acting = take_run(bytes)?;
        step.fouls.0.clear();
        for _ in 0..take_number(bytes)? {
            let seat = take_number(bytes)?;
            let seat = step
                .acting
                .iter()
                .find(|acted| acted.index() == seat)
                .ok_or("it called a foul on a seat that did not act")?;
            let why = take_run(bytes)?;
            step.fouls.call(*seat, String::from_utf8_lossy(&why[..why.len().min(MAX_FOUL_TEXT)]));
        }
        step.acting.clear();
        let mut named = [false; 256];
        for &seat in acting {
            if usize::from(seat) >= seats || std::mem::replace(&mut named[usize::from(seat)], true) {
                return Err("it named a seat twice, or one that does not exist");
            }
            step.acting.push(Seat(seat));
        }

        let shared = &mut step.views.shared;
        shared.trim_log();
        copy_start(take_run(bytes)?, shared)?;
        for change in take_run(bytes)?.as_chunks().0.iter().copied().map(u32::from_le_bytes) {
            let offset = Some((change >> 8) as usize).filter(|offset| *offset >= self.patched);
            *offset.and_then(|offset| shared.bytes.get_mut(offset)).ok_or("it wrote outside the view's arrays")? =
                change as u8;
            shared.changes.push(change);
        }
        inspected += check(&self.shared, shared)?;
        for seat in Step::shown(&step.acting, seats) {
            let own = &mut step.views.own[seat.index()];
            copy_start(take_run(bytes)?, own)?;
            inspected += check(&self.own, own)?;
        }
        if bytes.is_empty() { Ok(inspected) } else { Err("its answer is too long") }
    }
}

/// Returns how many bytes it looked at.
fn check(fields: &[Expected], page: &Page) -> Read<usize> {
    let mut inspected = 0;
    for &Expected { shape, slot, offset, item_size, ref bounds } in fields {
        let descriptor = |position: usize| page.word(slot + 4 * position);
        let (fits, count) = match shape {
            Shape::One => (true, 1),
            Shape::List { capacity } => (descriptor(0) == offset && descriptor(1) <= capacity, descriptor(1)),
            Shape::Array { len } => ([0, 1].map(descriptor) == [offset, len], len),
            Shape::Grid { width, height } => ([0, 1, 2].map(descriptor) == [offset, width, height], width * height),
        };
        let holds =
            |&(at, bound): &(usize, usize)| (0..count).all(|item| page.word(offset + item * item_size + at) < bound);
        if !fits || !bounds.iter().all(holds) {
            return Err("it wrote a view that does not follow its schema");
        }
        inspected += (4 * count * bounds.len()).max(1);
    }
    Ok(inspected)
}

fn bounds(ty: &Type, at: usize) -> Vec<(usize, usize)> {
    match ty {
        Type::Bool => vec![(at, 2)],
        Type::Choice(choice) => vec![(at, choice.variants.len())],
        Type::Record(record) => {
            record.members.iter().enumerate().flat_map(|(word, member)| bounds(&member.ty, at + 4 * word)).collect()
        }
        _ => Vec::new(),
    }
}

fn copy_start(start: &[u8], page: &mut Page) -> Read {
    page.bytes.get_mut(..start.len()).ok_or("its view is larger than its schema says")?.copy_from_slice(start);
    page.copied = page.copied.max(start.len());
    Ok(())
}

fn take_number(bytes: &mut &[u8]) -> Read<usize> {
    Ok(word_at(take(bytes, 4)?, 0) as u32 as usize)
}

fn take_run<'a>(bytes: &mut &'a [u8]) -> Read<&'a [u8]> {
    let len = take_number(bytes)?;
    take(bytes, len)
}

fn take<'a>(bytes: &mut &'a [u8], len: usize) -> Read<&'a [u8]> {
    bytes.split_off(..len).ok_or("its answer ends too soon")
}
