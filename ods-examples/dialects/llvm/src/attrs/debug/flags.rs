//! The flags of debug nodes. Several flags share a bit, which a bit enum cannot express.

use opdef::parametric::Parameter;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

/// Names with their bits, in the order in which they are printed.
type Names = &'static [(&'static str, u32)];

/// Declares parameters that are a set of named bits.
macro_rules! flag_sets {
    ($($(#[$doc:meta])* $name:ident = $names:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(pub u32);

        impl Parameter for $name {
            const DEF: &'static AttrConstraintDef = &<u32 as Parameter>::DEF.spelled(AttrSyntax::Custom {
                starts: Starts::ALL,
                parse: &|p| parse(p, $names).map(u32::encode),
                print: &|p, attr| print(p, $names, u32::decode(attr).unwrap_or(0)),
            });

            fn encode(self) -> Attribute {
                self.0.encode()
            }

            fn decode(attr: Attribute) -> Option<Self> {
                u32::decode(attr).map(Self)
            }

            fn placeholder() -> Self {
                Self(0)
            }
        }
    )*};
}

flag_sets! {
    /// Facts about a type or a variable, as the bits that LLVM gives them: `"Public|Virtual"`.
    DiFlags = NODE_FLAGS;
    /// Facts about a function, as the bits that LLVM gives them: `"Definition|Optimized"`.
    DiSubprogramFlags = SUBPROGRAM_FLAGS;
}

#[rustfmt::skip]
const NODE_FLAGS: Names = &[
    ("Zero", 0), ("Public", 3), ("Protected", 2), ("Private", 1), ("Bit0", 1), ("Bit1", 2), ("FwdDecl", 1 << 2),
    ("AppleBlock", 1 << 3), ("ReservedBit4", 1 << 4), ("Virtual", 1 << 5), ("Artificial", 1 << 6), ("Explicit", 1 << 7),
    ("Prototyped", 1 << 8), ("ObjcClassComplete", 1 << 9), ("ObjectPointer", 1 << 10), ("Vector", 1 << 11),
    ("StaticMember", 1 << 12), ("LValueReference", 1 << 13), ("RValueReference", 1 << 14), ("ExportSymbols", 1 << 15),
    ("SingleInheritance", 1 << 16), ("MultipleInheritance", 1 << 16), ("VirtualInheritance", 1 << 16),
    ("IntroducedVirtual", 1 << 18), ("BitField", 1 << 19), ("NoReturn", 1 << 20), ("TypePassByValue", 1 << 22),
    ("TypePassByReference", 1 << 23), ("EnumClass", 1 << 24), ("Thunk", 1 << 25), ("NonTrivial", 1 << 26),
    ("BigEndian", 1 << 27), ("LittleEndian", 1 << 28), ("AllCallsDescribed", 1 << 29),
];

#[rustfmt::skip]
const SUBPROGRAM_FLAGS: Names = &[
    ("Virtual", 1), ("PureVirtual", 1 << 1), ("LocalToUnit", 1 << 2), ("Definition", 1 << 3), ("Optimized", 1 << 4),
    ("Pure", 1 << 5), ("Elemental", 1 << 6), ("Recursive", 1 << 7), ("MainSubprogram", 1 << 8), ("Deleted", 1 << 9),
    ("ObjCDirect", 1 << 11),
];

fn parse(p: &mut Parser<'_>, names: Names) -> Result<u32> {
    let start = p.location();
    let text = p.keyword_or_string()?;
    let mut bits = 0;
    for word in text.split('|') {
        let Some((_, flag)) = names.iter().find(|&&(name, _)| name == word.trim()) else {
            return Err(p.error_at(start, format_args!("unknown debug info flag '{word}'")));
        };
        bits |= flag;
    }
    Ok(bits)
}

fn print(p: &mut Printer, names: Names, bits: u32) {
    let is_field = |flag: u32| names == NODE_FLAGS && flag <= ACCESS;
    let access = names.iter().find(|&&(_, flag)| is_field(flag) && flag != 0 && flag == bits & ACCESS);
    let others = names.iter().filter(|&&(_, flag)| !is_field(flag) && bits & flag != 0);
    let words: Vec<_> = access.into_iter().chain(others).map(|&(name, _)| name).collect();
    p.keyword_or_string(words.join("|"));
}

/// The bits of [`DiFlags`] that together say who may use a member.
const ACCESS: u32 = 3;
