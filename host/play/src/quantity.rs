//! How people write amounts of fuel, bytes and real time.

use arena_game_api::Fuel;

/// A kind of amount, with its units.
pub struct Quantity {
    /// Smallest first. An empty name gives a bare number its meaning.
    units: &'static [(&'static str, u64)],
    most: u64,
    examples: &'static str,
}

impl Quantity {
    /// A bare number is fuel.
    pub const FUEL: Quantity = Quantity {
        units: &[
            ("", 1),
            ("fuel", 1),
            ("ns", 10),
            ("µs", 10_000),
            ("μs", 10_000),
            ("us", 10_000),
            ("ms", 10_000_000),
            ("s", 10_000_000_000),
        ],
        most: Fuel::millis(3_600_000).0,
        examples: "a time up to an hour, such as \"50ms\" (ns, us, ms or s), or a whole number of fuel",
    };

    pub const BYTES: Quantity = Quantity {
        units: &[
            ("", 1),
            ("B", 1),
            ("kB", 1_000),
            ("KiB", 1 << 10),
            ("MB", 1_000_000),
            ("MiB", 1 << 20),
            ("GB", 1_000_000_000),
            ("GiB", 1 << 30),
        ],
        most: 2 << 30,
        examples: "a size up to 2GiB, such as \"16MiB\" (B, KiB, MiB, GiB, kB, MB or GB), or a whole number of bytes",
    };

    /// Storage is kept in SQLite, which holds no value of a gigabyte.
    pub const QUOTA: Quantity = Quantity {
        most: 512 << 20,
        examples: "a size up to 512MiB, such as \"1MiB\" (B, KiB, MiB, kB or MB), or a whole number of bytes",
        ..Quantity::BYTES
    };

    /// Real time, in milliseconds.
    pub const MILLISECONDS: Quantity = Quantity {
        units: &[("ms", 1), ("s", 1_000), ("min", 60_000), ("h", 3_600_000)],
        most: 1_000 * 3_600_000,
        examples: "a time such as \"10s\" (ms, s, min or h)",
    };

    /// The error says what would have been accepted.
    pub fn parse(&self, text: &str) -> Result<u64, &'static str> {
        let text = text.trim().to_lowercase().replace('_', "");
        let number = text.trim_end_matches(char::is_alphabetic);
        let is_its_unit = |(unit, _): &&(&str, u64)| unit.eq_ignore_ascii_case(&text[number.len()..]);
        let (_, scale) = self.units.iter().find(is_its_unit).ok_or(self.examples)?;
        let amount = number.trim().parse::<f64>().map_err(|_| self.examples)? * *scale as f64;
        // `turn = 0.5` surely meant some unit of time.
        let is_bare_fraction = *scale == 1 && amount.fract() != 0.0;
        if is_bare_fraction || !(0.0..=self.most as f64).contains(&amount) {
            Err(self.examples)
        } else {
            Ok(amount.round() as u64)
        }
    }

    /// Writes an amount exactly, in the largest unit that does so, for [`parse`](Self::parse) to read.
    pub fn spell(&self, amount: u64) -> String {
        let exact = self.units.iter().rfind(|(_, scale)| amount.is_multiple_of(*scale));
        exact.map_or(amount.to_string(), |(unit, scale)| format!("{}{unit}", amount / scale))
    }

    /// Shows a size in the largest binary unit that leaves it at 1 or more.
    pub fn show_bytes(bytes: u64) -> String {
        let (unit, shift) = [("GiB", 30), ("MiB", 20), ("KiB", 10)]
            .into_iter()
            .find(|(_, shift)| bytes >> shift > 0)
            .unwrap_or(("B", 0));
        format!("{}{unit}", (bytes as f64 / (1u64 << shift) as f64 * 10.0).round() / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_however_they_are_spelt() {
        for text in ["1.5ms", " 1.5 MS ", "1500us", "1500µs", "15_000_000", "1.5e7", "0.0015s"] {
            assert_eq!(Quantity::FUEL.parse(text), Ok(15_000_000), "{text}");
        }
        assert_eq!(Quantity::BYTES.parse("16 mib"), Ok(16 << 20));
        assert_eq!(Quantity::BYTES.parse("16MB"), Ok(16_000_000));
    }

    #[test]
    fn what_is_spelt_is_read_back_exactly() {
        for (amount, text) in [(7, "7fuel"), (1_230, "123ns"), (1_000_000, "100us"), (9_500_000_000, "950ms")] {
            assert_eq!((Quantity::FUEL.spell(amount).as_str(), Quantity::FUEL.parse(text)), (text, Ok(amount)));
        }
        assert_eq!([1_001, 16 << 20].map(|size| Quantity::BYTES.spell(size)), ["1001B", "16MiB"]);
    }

    #[test]
    fn doubtful_amounts_are_refused() {
        for text in ["", "ms", "-1ms", "1,5ms", "0.5", "5m", "inf", "nan", "2h", "1e99"] {
            assert!(Quantity::FUEL.parse(text).is_err(), "{text}");
        }
    }
}
