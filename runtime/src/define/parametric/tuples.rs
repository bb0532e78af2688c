//! Tuples as parameters. One is held as an array, and spelled as `(a, b)`.

use super::Parameter;
use crate::Attribute;
use crate::attributes::ArrayAttr;
use crate::constraints::wording::join;
use crate::constraints::{AttrConstraintDef, AttrForm, AttrSyntax, Starts};

/// The syntax of each member. A list among them gets brackets.
macro_rules! members {
    ($($member:ident)*) => {
        const {
            $(assert!(
                !<$member as Parameter>::DEF.enclosed().reads_comma(),
                "a member of this tuple would read the `,` after it as its own; use a struct that derives `Parameter`",
            );)*
            &[$(<$member as Parameter>::DEF.enclosed()),*]
        }
    };
}

macro_rules! tuples {
    ($(($($member:ident $index:tt),*))*) => {$(
        impl<$($member: Parameter),*> Parameter for ($($member,)*) {
            const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::AllOf(&[
                <ArrayAttr as Parameter>::DEF,
                &AttrConstraintDef::new(AttrForm::Predicate(&|attr| fits(attr, members!($($member)*)))),
            ]))
            .described_by(&|| format!("tuple of {}", join([$(<$member as Parameter>::DEF.summary()),*], ", ")))
            .spelled(AttrSyntax::Custom {
                starts: Starts::of_literal("("),
                parse: &|p| p.tuple_parameter(members!($($member)*)),
                print: &|p, attr| p.tuple_parameter(members!($($member)*), attr),
            });

            fn encode(self) -> Attribute {
                Attribute::array(&[$(self.$index.encode()),*])
            }

            fn decode(attr: Attribute) -> Option<Self> {
                let held = attr.cast::<ArrayAttr>()?.elements();
                Some(($($member::decode(*held.get($index)?)?,)*))
            }

            fn placeholder() -> Self {
                ($($member::placeholder(),)*)
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
}

fn fits(attr: Attribute, members: &[AttrConstraintDef]) -> bool {
    let held = attr.cast().map_or(&[][..], ArrayAttr::elements);
    held.len() == members.len() && members.iter().zip(held).all(|(member, &held)| member.accepts(held))
}
