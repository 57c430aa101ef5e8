//! Rust values that the schema can describe. Each is a fixed number of 32-bit words, in memory and in records.

use crate::schema::Type;

/// An integer, a flag, or a type declared with [`record!`](crate::record!) or [`choice!`](crate::choice!).
pub trait Value: Copy + 'static {
    const WORDS: usize;
    fn describe() -> Type;
    /// Hands over exactly [`Self::WORDS`] words.
    fn encode(&self, put: &mut impl FnMut(i32));
    /// Reads exactly [`Self::WORDS`] words. `None` if they name no value.
    fn decode(words: &[i32]) -> Option<Self>;
}

/// What a view's lists, arrays and grids hold: any [`Value`], or a byte.
pub trait Element: Copy {
    const SIZE: usize;
    fn element_type() -> Type;
    /// Writes [`Self::SIZE`] bytes.
    fn store(&self, bytes: &mut [u8]);
    /// Hands over the same bytes, one at a time.
    fn each_byte(&self, put: &mut impl FnMut(u8));
}

impl Element for u8 {
    const SIZE: usize = 1;
    fn element_type() -> Type {
        Type::Byte
    }
    #[inline]
    fn store(&self, bytes: &mut [u8]) {
        bytes[0] = *self;
    }
    #[inline]
    fn each_byte(&self, put: &mut impl FnMut(u8)) {
        put(*self);
    }
}

impl<T: Value> Element for T {
    const SIZE: usize = 4 * T::WORDS;
    fn element_type() -> Type {
        T::describe()
    }
    #[inline]
    fn store(&self, bytes: &mut [u8]) {
        let bytes = &mut bytes[..Self::SIZE];
        let mut at = 0;
        self.encode(&mut |word| {
            bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
            at += 4;
        });
    }
    #[inline]
    fn each_byte(&self, put: &mut impl FnMut(u8)) {
        self.encode(&mut |word| word.to_le_bytes().into_iter().for_each(&mut *put));
    }
}

impl Value for i32 {
    const WORDS: usize = 1;
    fn describe() -> Type {
        Type::Int
    }
    #[inline]
    fn encode(&self, put: &mut impl FnMut(i32)) {
        put(*self);
    }
    #[inline]
    fn decode(words: &[i32]) -> Option<i32> {
        Some(words[0])
    }
}

impl Value for bool {
    const WORDS: usize = 1;
    fn describe() -> Type {
        Type::Bool
    }
    #[inline]
    fn encode(&self, put: &mut impl FnMut(i32)) {
        put((*self).into());
    }
    #[inline]
    fn decode(words: &[i32]) -> Option<bool> {
        (0..=1).contains(&words[0]).then_some(words[0] == 1)
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    const WORDS: usize = N * T::WORDS;
    fn describe() -> Type {
        Type::Repeat { of: Box::new(T::describe()), count: N }
    }
    fn encode(&self, put: &mut impl FnMut(i32)) {
        self.iter().for_each(|item| item.encode(put));
    }
    fn decode(words: &[i32]) -> Option<Self> {
        let mut items = [T::decode(words)?; N];
        for (index, item) in items.iter_mut().enumerate().skip(1) {
            *item = T::decode(&words[index * T::WORDS..])?;
        }
        Some(items)
    }
}

/// Declares a flat record. Its fields are `i32`, `bool`, or choices whose variants carry nothing.
#[macro_export]
macro_rules! record {
    ($(#[doc = $doc:literal])* $vis:vis struct $name:ident {
        $($(#[doc = $field_doc:literal])* $field:ident: $ty:ty),+ $(,)?
    }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis struct $name { $($(#[doc = $field_doc])* pub $field: $ty),+ }

        impl $crate::Value for $name {
            const WORDS: usize = 0 $(+ <$ty as $crate::Value>::WORDS)+;

            fn describe() -> $crate::schema::Type {
                $crate::schema::Type::Record($crate::schema::Record {
                    name: stringify!($name).into(),
                    doc: $crate::internal::joined_doc(&[$($doc),*]),
                    members: vec![$($crate::schema::Member {
                        name: stringify!($field).into(),
                        doc: $crate::internal::joined_doc(&[$($field_doc),*]),
                        ty: <$ty as $crate::Value>::describe(),
                    }),+],
                })
            }

            #[inline]
            fn encode(&self, put: &mut impl FnMut(i32)) {
                $($crate::Value::encode(&self.$field, put);)+
            }

            #[inline]
            fn decode(words: &[i32]) -> Option<Self> {
                let mut end = 0;
                Some(Self { $($field: {
                    end += <$ty as $crate::Value>::WORDS;
                    <$ty as $crate::Value>::decode(&words[end - <$ty as $crate::Value>::WORDS..end])?
                }),+ })
            }
        }
    };
}

/// Declares an enum. A variant may carry integers: `Wait, Move { x, y }`.
#[macro_export]
macro_rules! choice {
    ($(#[doc = $doc:literal])* $vis:vis enum $name:ident {
        $($(#[doc = $variant_doc:literal])* $variant:ident $({ $($field:ident),+ $(,)? })?),+ $(,)?
    }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[doc = $variant_doc])* $variant $({ $($field: i32),+ })?),+ }

        const _: () = {
            enum Tag { $($variant),+ }

            impl $crate::Value for $name {
                const WORDS: usize = {
                    let mut widest = 0;
                    $(
                        let carried = <[&str]>::len(&[$($(stringify!($field)),+)?]);
                        if carried > widest { widest = carried; }
                    )+
                    1 + widest
                };

                fn describe() -> $crate::schema::Type {
                    $crate::schema::Type::Choice($crate::schema::Choice {
                        name: stringify!($name).into(),
                        doc: $crate::internal::joined_doc(&[$($doc),*]),
                        variants: vec![$($crate::schema::Variant {
                            name: $crate::internal::snake_case(stringify!($variant)),
                            doc: $crate::internal::joined_doc(&[$($variant_doc),*]),
                            carries: vec![$($(stringify!($field).into()),+)?],
                        }),+],
                    })
                }

                #[inline]
                fn encode(&self, put: &mut impl FnMut(i32)) {
                    match *self {$(
                        Self::$variant $({ $($field),+ })? => {
                            let words = [Tag::$variant as i32, $($($field),+)?];
                            (0..Self::WORDS).for_each(|at| put(words.get(at).copied().unwrap_or(0)));
                        }
                    )+}
                }

                #[inline]
                fn decode(words: &[i32]) -> Option<Self> {
                    let mut words = words.iter().copied();
                    let tag = words.next()?;
                    $(if tag == Tag::$variant as i32 {
                        return Some(Self::$variant $({ $($field: words.next()?),+ })?);
                    })+
                    None
                }
            }
        };
    };
}

pub fn joined_doc(lines: &[&str]) -> String {
    lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}

pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
