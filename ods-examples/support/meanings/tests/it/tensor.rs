//! The ops on tensors.

use crate::run;

/// The constants that every case may use.
const PRELUDE: &str = "
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %minus = arith.constant -1 : index
    %nine = arith.constant 9 : i8
    %pair = arith.constant dense<[7, 8]> : tensor<2xi8>
    %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
    %any = tensor.cast %grid : tensor<2x3xi8> to tensor<?x?xi8>";

/// The value `%r`, of type `ty`, that `ops` compute.
fn value(ops: &str, ty: &str) -> String {
    run(&format!("func.func @main() -> {ty} {{ {PRELUDE}\n{ops}\nreturn %r : {ty} }}"))
}

#[track_caller]
fn assert_undefined(ops: &str, reason: &str) {
    let error = run(&format!("func.func @main() {{ {PRELUDE}\n{ops}\nreturn }}"));
    assert!(error.contains("has undefined behaviour") && error.contains(reason), "{error}");
}

#[test]
fn tensors_are_made_from_elements() {
    assert_eq!(value("%r = tensor.empty(%c2) : tensor<?xi8>", "tensor<?xi8>"), "[poison, poison]");
    assert_eq!(value("%r = tensor.splat %nine[%c2] : tensor<1x?xi8>", "tensor<1x?xi8>"), "[9, 9] of shape [1, 2]");
    assert_eq!(value("%r = tensor.from_elements %c3, %c1 : tensor<2xindex>", "tensor<2xindex>"), "[3, 1]");
    let columns =
        "%r = tensor.generate %c3 { ^bb0(%i: index, %j: index): tensor.yield %j : index } : tensor<2x?xindex>";
    assert_eq!(value(columns, "tensor<2x?xindex>"), "[0, 1, 2, 0, 1, 2] of shape [2, 3]");
    assert_undefined("%r = tensor.empty(%minus) : tensor<?xi8>", "the size -1 is negative");
}

#[test]
fn a_huge_tensor_ends_at_the_limit_on_memory() {
    let ty = "tensor<4294967296x4294967296xi8>";
    assert!(value(&format!("%r = tensor.splat %nine : {ty}"), ty).contains("exceeds a limit of the interpreter"));
}

#[test]
fn sizes_and_elements_are_read_within_bounds() {
    assert_eq!(value("%r = tensor.rank %any : tensor<?x?xi8>", "index"), "2");
    assert_eq!(value("%r = tensor.dim %any, %c1 : tensor<?x?xi8>", "index"), "3");
    assert_eq!(value("%r = tensor.extract %any[%c1, %c0] : tensor<?x?xi8>", "i8"), "4");
    assert_undefined("%r = tensor.dim %any, %c2 : tensor<?x?xi8>", "has no dimension 2");
    assert_undefined("%r = tensor.extract %any[%c0, %c3] : tensor<?x?xi8>", "out of bounds");
    assert_undefined("%p = ub.poison : index  %r = tensor.extract %pair[%p] : tensor<2xi8>", "depends on poison");
}

#[test]
fn an_insertion_leaves_its_destination_as_it_was() {
    let ops = "%new = tensor.insert %nine into %pair[%c1] : tensor<2xi8>
               %r = tensor.concat dim(0) %new, %pair : (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>";
    assert_eq!(value(ops, "tensor<4xi8>"), "[7, 9, 7, 8]");
    assert_undefined("%r = tensor.insert %nine into %pair[%c2] : tensor<2xi8>", "out of bounds");
}

#[test]
fn a_cast_checks_the_shape_and_a_bitcast_keeps_the_bits() {
    assert_undefined("%r = tensor.cast %any : tensor<?x?xi8> to tensor<3x?xi8>", "does not have the type");
    let ops = "%f = arith.constant dense<[1.0, -0.0]> : tensor<2xf16>
               %r = tensor.bitcast %f : tensor<2xf16> to tensor<2xi16>";
    assert_eq!(value(ops, "tensor<2xi16>"), "[15360, -32768]");
}

#[test]
fn a_slice_may_run_backwards_and_drop_dimensions() {
    let row = "%r = tensor.extract_slice %any[1, 2] [1, %c2] [1, -2] : tensor<?x?xi8> to tensor<?xi8>";
    assert_eq!(value(row, "tensor<?xi8>"), "[6, 4]");
    let column = "%r = tensor.insert_slice %pair into %any[0, %c1] [2, 1] [1, 1] : tensor<2xi8> into tensor<?x?xi8>";
    assert_eq!(value(column, "tensor<?x?xi8>"), "[1, 7, 3, 4, 8, 6] of shape [2, 3]");
}

#[test]
fn a_slice_lies_within_bounds_and_fits_its_source() {
    let nothing = "%r = tensor.extract_slice %pair[%c2] [0] [1] : tensor<2xi8> to tensor<0xi8>";
    assert_eq!(value(nothing, "tensor<0xi8>"), "[]");
    assert_undefined("%r = tensor.extract_slice %pair[%c1] [2] [1] : tensor<2xi8> to tensor<2xi8>", "out of bounds");
    let twice = "%r = tensor.insert_slice %pair into %pair[0] [2] [%c0] : tensor<2xi8> into tensor<2xi8>";
    assert_undefined(twice, "writes an element twice");
    let misfit =
        "%r = tensor.insert_slice %any into %grid[0, 0] [%c2, %c2] [1, 1] : tensor<?x?xi8> into tensor<2x3xi8>";
    assert_undefined(misfit, "the source has the shape [2, 3], and the slice [2, 2]");
}

#[test]
fn a_padding_computes_only_the_new_elements() {
    let pad = |low: &str| {
        format!(
            "%r = tensor.pad %pair low[{low}] high[1] {{ ^bb0(%i: index):
               %x = arith.index_cast %i : index to i8
               tensor.yield %x : i8 }} : tensor<2xi8> to tensor<?xi8>"
        )
    };
    assert_eq!(value(&pad("%c2"), "tensor<?xi8>"), "[0, 1, 7, 8, 4]");
    assert_undefined(&pad("%minus"), "the padding -1 is negative");
}

#[test]
fn a_concatenation_skips_empty_inputs_and_needs_equal_other_sizes() {
    let concat = |rows: &str| {
        format!(
            "%none = tensor.empty({rows}) : tensor<?x0xi8>
             %last = tensor.splat %nine : tensor<2x1xi8>
             %r = tensor.concat dim(1) %grid, %none, %last
                 : (tensor<2x3xi8>, tensor<?x0xi8>, tensor<2x1xi8>) -> tensor<2x4xi8>"
        )
    };
    assert_eq!(value(&concat("%c2"), "tensor<2x4xi8>"), "[1, 2, 3, 9, 4, 5, 6, 9] of shape [2, 4]");
    assert_undefined(&concat("%c3"), "cannot be joined");
}

#[test]
fn reshapes_keep_the_order_and_the_number_of_elements() {
    let collapse = "%r = tensor.collapse_shape %any [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>";
    assert_eq!(value(collapse, "tensor<?xi8>"), "[1, 2, 3, 4, 5, 6]");

    let expand = |sizes: &str| {
        format!(
            "%r = tensor.expand_shape %any [[0], [1, 2]] output_shape {sizes} : tensor<?x?xi8> into tensor<?x?x1xi8>"
        )
    };
    assert_eq!(value(&expand("[%c2, %c3, 1]"), "tensor<?x?x1xi8>"), "[1, 2, 3, 4, 5, 6] of shape [2, 3, 1]");
    assert_undefined(&expand("[%c3, %c2, 1]"), "does not split into [3, 2, 1]");

    let reshape = |sizes: &str| {
        format!(
            "%shape = tensor.from_elements {sizes} : tensor<2xindex>
             %r = tensor.reshape %grid(%shape) : (tensor<2x3xi8>, tensor<2xindex>) -> tensor<*xi8>"
        )
    };
    assert_eq!(value(&reshape("%c3, %c2"), "tensor<*xi8>"), "[1, 2, 3, 4, 5, 6] of shape [3, 2]");
    assert_undefined(&reshape("%c3, %c3"), "cannot become [3, 3]");
}

#[test]
fn slices_are_gathered_and_scattered_at_coordinates() {
    let at = |columns: &str| format!("%at = arith.constant dense<{columns}> : tensor<2x1xi32>\n");
    let gather = "%r = tensor.gather %grid[%at] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x2xi8>";
    assert_eq!(value(&(at("[[2], [0]]") + gather), "tensor<2x2xi8>"), "[3, 6, 1, 4] of shape [2, 2]");
    assert_undefined(&(at("[[3], [0]]") + gather), "the coordinates [3] are out of bounds");

    let scatter = "%new = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi8>
                   %r = tensor.scatter %new into %grid[%at] scatter_dims([1]) unique
                       : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>";
    assert_eq!(value(&(at("[[2], [0]]") + scatter), "tensor<2x3xi8>"), "[30, 2, 10, 40, 5, 20] of shape [2, 3]");
    assert_undefined(&(at("1") + scatter), "the coordinates [1] are not unique");
}
