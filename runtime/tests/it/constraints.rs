//! What each constraint accepts, and how it describes itself.

use opdef::prelude::*;
use opdef::syntax::Parser;
use opdef::types::{RankedTensorType, TensorType};

fn read(text: &str) -> Attribute {
    Parser::new(&Context::new(), text.as_bytes(), "a.mlir".into()).attribute().unwrap()
}

#[track_caller]
fn types<C: TypeConstraint>(summary: &str, good: &[&str], bad: &[&str]) {
    assert_eq!(C::DEF.summary(), summary);
    for ty in good.iter().map(|text| read(text).cast::<Type>().unwrap()) {
        assert!(C::DEF.accepts(ty) && ty.is::<C::View>(), "{ty} is refused");
    }
    for ty in bad.iter().map(|text| read(text).cast().unwrap()) {
        assert!(!C::DEF.accepts(ty), "{ty} is accepted");
    }
}

#[track_caller]
fn attrs<C: AttrConstraint>(summary: &str, good: &[&str], bad: &[&str]) {
    assert_eq!(C::DEF.summary(), summary);
    for attr in good.iter().map(|text| read(text)) {
        assert!(C::DEF.accepts(attr) && C::read(attr).is_some(), "{attr} is refused");
    }
    for attr in bad.iter().map(|text| read(text)) {
        assert!(!C::DEF.accepts(attr), "{attr} is accepted");
    }
}

#[derive(TypeConstraint)]
#[constraint(summary = "square matrix", check = |ty| matches!(ty.shape(), [rows, columns] if rows == columns))]
struct Square<E: TypeConstraint>(RankedTensorOf<E>);

#[derive(TypeConstraint)]
#[constraint(view = TensorType)]
struct ListOrUnranked(AnyTypeOf<TensorRankOf<AnyType, 1>, AnyUnrankedTensor>);

#[derive(TypeConstraint)]
#[constraint(summary = "pixel", exact = RankedTensorType::new(&[3], Type::I8))]
struct Pixel;

#[derive(AttrConstraint)]
#[constraint(one_of = ["up", "down"])]
struct Direction(StrAttr);

#[derive(AttrConstraint)]
#[constraint(summary = "even number", check = |value| value % 2 == 0)]
struct Even(I32Attr);

#[test]
fn type_constraints() {
    types::<I32>("32-bit signless integer", &["i32"], &["si32", "i33", "index"]);
    types::<AnyI8>("8-bit integer", &["i8", "ui8"], &["i16", "f8E5M2"]);
    types::<OfWidths<AnyFloat, 16, 32>>("16/32-bit float", &["f16", "f32"], &["f64", "i32"]);
    types::<Complex<F32>>("complex type with 32-bit float elements", &["complex<f32>"], &["complex<f64>", "f32"]);
    types::<BoolLike>("bool-like", &["i1", "vector<2xi1>", "tensor<*xi1>"], &["memref<2xi1>", "vector<2xi2>"]);
    types::<MemRefRankOf<AnyTypeOf<Index, BF16>, 0, 2>>(
        "0D/2D memref of index or bfloat16 type values",
        &["memref<index>", "memref<?x2xbf16>"],
        &["memref<2xindex>", "memref<*xindex>", "memref<f32>"],
    );
    types::<AnyStridedMemRef>(
        "strided memref of any type values",
        &["memref<2xi8, strided<[?]>>"],
        &["memref<2xi8, affine_map<(i) -> (i mod 2)>>"],
    );
    types::<OfLengths<VectorOfNonZeroRankOf<I8>, 4>>(
        "vector of 8-bit signless integer values of length 4",
        &["vector<2x2xi8>"],
        &["vector<3xi8>"],
    );
    types::<NestedTupleOf<Index>>(
        "nested tuple with any combination of index values",
        &["tuple<index, tuple<index>>"],
        &["tuple<tuple<i8>>", "index"],
    );
    types::<Square<F32>>("square matrix", &["tensor<2x2xf32>"], &["tensor<2x3xf32>", "tensor<2x2xf64>"]);
    types::<ListOrUnranked>(
        "1D tensor of any type values or unranked tensor of any type values",
        &["tensor<?xi8>", "tensor<*xi8>"],
        &["tensor<i8>"],
    );
    types::<Pixel>("pixel", &["tensor<3xi8>"], &["tensor<4xi8>"]);
}

#[test]
fn attribute_constraints() {
    attrs::<I32Attr>("32-bit signless integer attribute", &["1 : i32"], &["1", "1.0 : f32", "\"a\" : i32"]);
    attrs::<IntValidAlignment<I64Attr>>(
        "64-bit signless integer attribute whose value is positive and whose value is a power of two > 0",
        &["1", "64"],
        &["0", "3", "-9223372036854775808"],
    );
    attrs::<ConfinedAttr<DenseI8ArrayAttr, ArrayMinCount<2>, DenseArrayStrictlySorted>>(
        "i8 dense array attribute with at least 2 elements should be in increasing order",
        &["array<i8: -1, 2>"],
        &["array<i8: 1>", "array<i8: 2, 2>", "array<i16: 1, 2>"],
    );
    attrs::<DictArrayAttr>("Array of dictionary attributes", &["[]", "[{}]"], &["[1]", "{}"]);
    attrs::<AnyAttrOf<FlatSymbolRefAttr, UnitAttr>>(
        "flat symbol reference attribute or unit attribute",
        &["@a", "unit"],
        &["@a::@b"],
    );
    attrs::<TypeAttrOf<FunctionType>>("type attribute of function type", &["() -> ()"], &["i8"]);
    attrs::<IndexElementsAttr>(
        "index elements attribute",
        &["dense<1> : vector<2xindex>"],
        &["dense<1> : vector<2xi8>"],
    );
    attrs::<Direction>("string attribute whose value is up, or down", &["\"up\""], &["\"left\""]);
    attrs::<Even>("even number", &["2 : i32"], &["3 : i32", "2"]);
}

#[test]
fn values_are_stored_and_read_as_plain_rust() {
    assert_eq!(Even::store(-4), read("-4 : i32"));
    assert_eq!(UI8Attr::read(UI8Attr::store(200)), Some(200));
    assert_eq!(DenseF32ArrayAttr::read(DenseF32ArrayAttr::store(vec![1.5, -2.0])), Some(vec![1.5, -2.0]));
    let names = StrArrayAttr::read(StrArrayAttr::store(["a", "b"])).unwrap();
    assert_eq!(names.iter().collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn constants_can_reason_about_constraints() {
    const {
        assert!(I32::DEF.is_disjoint_from(F32::DEF) && I32::DEF.is_disjoint_from(AnyTypeOf::<I8, I16>::DEF));
        assert!(TensorOf::<I32>::DEF.is_disjoint_from(AnyMemRef::DEF));
        assert!(TensorOf::<I32>::DEF.is_disjoint_from(FloatLike::DEF));
        assert!(!I32::DEF.is_disjoint_from(SignlessIntegerLike::DEF));
        assert!(Complex::<F32>::DEF.is_exact() && Pixel::DEF.is_exact() && !Complex::<AnyFloat>::DEF.is_exact());
        assert!(!ConfinedAttr::<I32Attr, IntMinValue<1>>::DEF.admits_integer(0));
        assert!(Direction::DEF.admits_string("up") && !Direction::DEF.admits_string("left"));
    }
}
