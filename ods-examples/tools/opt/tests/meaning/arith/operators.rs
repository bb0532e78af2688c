//! The ops of `arith`, with each of their flags.

use std::cmp::Ordering;

use opdef::num::FloatKind;

use super::expression::Operator;

pub(super) const ALL_FAST_MATH: &[&str] = &["none", "nnan", "ninf", "nsz", "nnan,nsz", "contract", "fast"];

const OVERFLOW: [&str; 4] = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];

fn operator(text: String, operands: &[&str], result: &str) -> Operator {
    let operands = operands.iter().map(ToString::to_string).collect();
    Operator { text, operands, result_count: 1, result: (0, result.to_owned()) }
}

/// An operator for each of the words in `names`, with each of `flags`.
fn binary(names: &str, flags: &[impl AsRef<str>], ty: &str) -> Vec<Operator> {
    let one = |name, flags: &str| operator(format!("arith.{name} %, % {flags} : {ty}"), &[ty, ty], ty);
    names.split(' ').flat_map(|name| flags.iter().map(move |flags| one(name, flags.as_ref()))).collect()
}

fn comparisons(name: &str, predicates: &str, ty: &str) -> Vec<Operator> {
    let one = |predicate| operator(format!("arith.{name} {predicate}, %, % : {ty}"), &[ty, ty], "i1");
    predicates.split(' ').map(one).collect()
}

fn select(ty: &str) -> Operator {
    operator(format!("arith.select %, %, % : {ty}"), &["i1", ty, ty], ty)
}

fn cast(name: &str, flags: &str, from: &str, to: &str) -> Operator {
    operator(format!("arith.{name} % {flags} : {from} to {to}"), &[from], to)
}

/// Sums, differences and products.
pub(super) fn wrapping_ops(ty: &str) -> Vec<Operator> {
    binary("addi subi muli", &OVERFLOW, ty)
}

/// All ops on one integer type.
pub(super) fn integer_ops(ty: &str) -> Vec<Operator> {
    let mut ops = wrapping_ops(ty);
    ops.extend(binary("shli", &OVERFLOW, ty));
    ops.extend(binary("divsi divui shrsi shrui", &["", "exact"], ty));
    ops.extend(binary("ceildivsi ceildivui floordivsi remsi remui andi ori xori maxsi maxui minsi minui", &[""], ty));
    ops.extend(comparisons("cmpi", "eq ne slt sle sgt sge ult ule ugt uge", ty));
    ops.push(select(ty));
    for (text, second) in [
        (format!("arith.addui_extended %, % : {ty}, i1"), "i1"),
        (format!("arith.mulsi_extended %, % : {ty}"), ty),
        (format!("arith.mului_extended %, % : {ty}"), ty),
    ] {
        for result in [(0, ty.to_owned()), (1, second.to_owned())] {
            ops.push(Operator { result_count: 2, result, ..operator(text.clone(), &[ty, ty], ty) });
        }
    }
    ops
}

/// The casts among `index` and integers of the given widths.
pub(super) fn integer_casts(widths: &[u32]) -> Vec<Operator> {
    let mut casts = Vec::new();
    for width in widths {
        let from = format!("i{width}");
        for name in ["index_cast", "index_castui"] {
            casts.extend([cast(name, "", &from, "index"), cast(name, "", "index", &from)]);
        }
        for other in widths {
            let to = format!("i{other}");
            match width.cmp(other) {
                Ordering::Less => casts.extend(["extsi", "extui"].map(|name| cast(name, "", &from, &to))),
                Ordering::Equal => casts.push(cast("bitcast", "", &from, &to)),
                Ordering::Greater => casts.extend(OVERFLOW.map(|flags| cast("trunci", flags, &from, &to))),
            }
        }
    }
    casts
}

/// All ops on one float type, with each of the given sets of fast-math flags.
pub(super) fn float_ops(format: FloatKind, fast_math: &[&str]) -> Vec<Operator> {
    let ty = format.name();
    let flags: Vec<_> = fast_math.iter().map(|flags| format!("fastmath<{flags}>")).collect();
    let mut ops = binary("addf subf mulf divf remf maximumf minimumf maxnumf minnumf", &flags, ty);
    ops.extend(flags.iter().map(|flags| operator(format!("arith.negf % {flags} : {ty}"), &[ty], ty)));
    ops.extend(comparisons("cmpf", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", ty));
    ops.push(select(ty));
    ops
}

/// The casts among all float types, and between those and integers of the given widths.
pub(super) fn float_casts(widths: &[u32]) -> Vec<Operator> {
    let mut casts = Vec::new();
    for format in FloatKind::ALL {
        let float = format.name();
        for integer in widths.iter().map(|width| format!("i{width}")) {
            casts.extend(["sitofp", "uitofp"].map(|name| cast(name, "", &integer, float)));
            casts.extend(["fptosi", "fptoui"].map(|name| cast(name, "", float, &integer)));
        }
        let bits = format!("i{}", format.width());
        casts.extend([cast("bitcast", "", float, &bits), cast("bitcast", "", &bits, float)]);
        for other in FloatKind::ALL {
            let (name, flags) = match format.width().cmp(&other.width()) {
                Ordering::Less => ("extf", &["", "fastmath<contract>"][..]),
                Ordering::Equal => ("bitcast", &[""][..]),
                Ordering::Greater => ("truncf", &["", "upward", "fastmath<contract>", "fastmath<nnan,ninf>"][..]),
            };
            casts.extend(flags.iter().map(|flags| cast(name, flags, float, other.name())));
        }
    }
    casts
}
