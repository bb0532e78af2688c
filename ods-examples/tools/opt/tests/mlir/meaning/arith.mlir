// RUN: opdef-opt %s -canonicalize -verify-meaning

// Each folder of integers, on constants that tell signed from unsigned and one rounding from another.
func.func @integer_constants() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i1) {
  %a = arith.constant -107 : i8
  %b = arith.constant 6 : i8
  %0 = arith.addi %a, %a : i8
  %1 = arith.subi %b, %a : i8
  %2 = arith.muli %a, %b : i8
  %3 = arith.divsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivsi %a, %b : i8
  %6 = arith.ceildivui %a, %b : i8
  %7 = arith.floordivsi %a, %b : i8
  %8 = arith.remsi %a, %b : i8
  %9 = arith.remui %a, %b : i8
  %10 = arith.andi %a, %b : i8
  %11 = arith.ori %a, %b : i8
  %12 = arith.xori %a, %b : i8
  %13 = arith.shli %a, %b : i8
  %14 = arith.shrsi %a, %b : i8
  %15 = arith.shrui %a, %b : i8
  %16 = arith.maxsi %a, %b : i8
  %17 = arith.maxui %a, %b : i8
  %18 = arith.minsi %a, %b : i8
  %19 = arith.minui %a, %b : i8
  %20 = arith.cmpi ult, %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20
    : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i1
}

func.func @extended_constants() -> (i8, i1, i8, i8, i8, i8) {
  %a = arith.constant -107 : i8
  %b = arith.constant 120 : i8
  %0:2 = arith.addui_extended %a, %b : i8, i1
  %1:2 = arith.mulsi_extended %a, %b : i8
  %2:2 = arith.mului_extended %a, %b : i8
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i8, i1, i8, i8, i8, i8
}

func.func @float_constants() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i1) {
  %a = arith.constant -7.3 : f32
  %b = arith.constant 2.0 : f32
  %0 = arith.negf %a : f32
  %1 = arith.addf %a, %b : f32
  %2 = arith.subf %a, %b : f32
  %3 = arith.mulf %a, %b : f32
  %4 = arith.divf %a, %b : f32
  %5 = arith.remf %a, %b : f32
  %6 = arith.maximumf %a, %b : f32
  %7 = arith.minimumf %a, %b : f32
  %8 = arith.maxnumf %a, %b : f32
  %9 = arith.minnumf %a, %b : f32
  %10 = arith.cmpf olt, %a, %b : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, i1
}

func.func @converted_constants() -> (i16, i16, i4, index, index, f32, f32, i8, i8, f64, f16, i32) {
  %int = arith.constant -107 : i8
  %float = arith.constant 100.75 : f32
  %0 = arith.extsi %int : i8 to i16
  %1 = arith.extui %int : i8 to i16
  %2 = arith.trunci %int : i8 to i4
  %3 = arith.index_cast %int : i8 to index
  %4 = arith.index_castui %int : i8 to index
  %5 = arith.sitofp %int : i8 to f32
  %6 = arith.uitofp %int : i8 to f32
  %7 = arith.fptosi %5 : f32 to i8
  %8 = arith.fptoui %float : f32 to i8
  %9 = arith.extf %float : f32 to f64
  %10 = arith.truncf %float : f32 to f16
  %11 = arith.bitcast %float : f32 to i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : i16, i16, i4, index, index, f32, f32, i8, i8, f64, f16, i32
}

func.func @constant_elements() -> (vector<2xi8>, vector<2xi8>, tensor<2xf32>) {
  %a = arith.constant dense<[-107, 5]> : vector<2xi8>
  %b = arith.constant dense<6> : vector<2xi8>
  %floats = arith.constant dense<[0.0, 1.5]> : tensor<2xf32>
  %0 = arith.subi %a, %b : vector<2xi8>
  %less = arith.cmpi ult, %a, %b : vector<2xi8>
  %1 = arith.select %less, %a, %b : vector<2xi1>, vector<2xi8>
  %2 = arith.negf %floats : tensor<2xf32>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, tensor<2xf32>
}

func.func @operands_that_cancel(%x: i3, %y: i3) -> (i3, i3, i3, i3, i3, i3, i3) {
  %ones = arith.constant -1 : i3
  %difference = arith.subi %x, %y : i3
  %0 = arith.addi %difference, %y : i3
  %sum = arith.addi %x, %y : i3
  %1 = arith.subi %sum, %x : i3
  %xor = arith.xori %x, %y : i3
  %2 = arith.xori %xor, %y : i3
  %not = arith.xori %x, %ones : i3
  %3 = arith.andi %x, %not : i3
  %4 = arith.ori %not, %x : i3
  %signed = arith.muli %x, %y overflow<nsw> : i3
  %5 = arith.divsi %signed, %y : i3
  %unsigned = arith.muli %x, %y overflow<nuw> : i3
  %6 = arith.divui %unsigned, %y : i3
  return %0, %1, %2, %3, %4, %5, %6 : i3, i3, i3, i3, i3, i3, i3
}

func.func @neutral_floats(%x: f8E5M2) -> (f8E5M2, f8E5M2, f8E5M2, f8E5M2, f8E5M2, f8E5M2) {
  %zero = arith.constant 0.0 : f8E5M2
  %minus_zero = arith.constant -0.0 : f8E5M2
  %nan = arith.constant 0x7E : f8E5M2
  %0 = arith.addf %x, %minus_zero : f8E5M2
  %1 = arith.addf %x, %zero : f8E5M2
  %2 = arith.subf %x, %zero : f8E5M2
  %3 = arith.mulf %x, %zero fastmath<nnan> : f8E5M2
  %4 = arith.maxnumf %x, %nan : f8E5M2
  %5 = arith.maximumf %x, %nan : f8E5M2
  return %0, %1, %2, %3, %4, %5 : f8E5M2, f8E5M2, f8E5M2, f8E5M2, f8E5M2, f8E5M2
}

// 5 + 6 wraps as signed.
func.func @summed_constants(%x: i4) -> (i4, i4, i4, i4) {
  %a = arith.constant 5 : i4
  %b = arith.constant 6 : i4
  %sum = arith.addi %x, %a overflow<nsw> : i4
  %lowered = arith.subi %x, %a overflow<nsw> : i4
  %rest = arith.subi %a, %x overflow<nsw> : i4
  %0 = arith.addi %sum, %b overflow<nsw> : i4
  %1 = arith.addi %rest, %b overflow<nsw> : i4
  %2 = arith.subi %lowered, %b overflow<nsw> : i4
  %3 = arith.subi %b, %lowered overflow<nsw> : i4
  return %0, %1, %2, %3 : i4, i4, i4, i4
}

// 2 - 5 wraps as unsigned.
func.func @subtracted_constants(%x: i4) -> (i4, i4, i4, i4, i4) {
  %a = arith.constant 2 : i4
  %b = arith.constant 5 : i4
  %sum = arith.addi %x, %a overflow<nuw> : i4
  %lowered = arith.subi %x, %b overflow<nuw> : i4
  %rest = arith.subi %b, %x overflow<nuw> : i4
  %0 = arith.subi %sum, %b overflow<nuw> : i4
  %1 = arith.subi %b, %sum overflow<nuw> : i4
  %2 = arith.addi %lowered, %a overflow<nuw> : i4
  %3 = arith.subi %rest, %a overflow<nuw> : i4
  %4 = arith.subi %a, %rest overflow<nuw> : i4
  return %0, %1, %2, %3, %4 : i4, i4, i4, i4, i4
}

// -1 * 2 * 4 fits, but -1 * -8 does not.
func.func @multiplied_constants(%x: i4) -> i4 {
  %two = arith.constant 2 : i4
  %four = arith.constant 4 : i4
  %double = arith.muli %x, %two overflow<nsw> : i4
  %0 = arith.muli %double, %four overflow<nsw> : i4
  return %0 : i4
}

func.func @negations(%x: i3, %y: i3) -> (i3, i3) {
  %minus_one = arith.constant -1 : i3
  %negated = arith.muli %y, %minus_one overflow<nuw> : i3
  %0 = arith.addi %x, %negated overflow<nuw> : i3
  %difference = arith.subi %x, %y : i3
  %1 = arith.subi %difference, %x overflow<nsw, nuw> : i3
  return %0, %1 : i3, i3
}

func.func @extended_ops(%x: i3, %y: i3) -> (i3, i3, i3, i3, i3) {
  %one = arith.constant 1 : i3
  %0:2 = arith.addui_extended %x, %y : i3, i1
  %1:2 = arith.mulsi_extended %x, %y : i3
  %2:2 = arith.mului_extended %x, %y : i3
  %3:2 = arith.mulsi_extended %x, %one : i3
  return %0#0, %1#0, %2#0, %3#0, %3#1 : i3, i3, i3, i3, i3
}

func.func @extended_operands(%x: i2, %y: i2) -> (i4, i4, i4, i4, i4, i4, i4, i1, i1, i1) {
  %true = arith.constant true
  %sx = arith.extsi %x : i2 to i4
  %sy = arith.extsi %y : i2 to i4
  %ux = arith.extui %x : i2 to i4
  %uy = arith.extui %y : i2 to i4
  %0 = arith.andi %sx, %sy : i4
  %1 = arith.andi %ux, %uy : i4
  %2 = arith.ori %sx, %sy : i4
  %3 = arith.ori %ux, %uy : i4
  %4 = arith.xori %sx, %sy : i4
  %5 = arith.xori %ux, %uy : i4
  %6 = arith.xori %sx, %uy : i4
  %7 = arith.cmpi eq, %sx, %sy : i4
  %8 = arith.cmpi ne, %ux, %uy : i4
  %less = arith.cmpi slt, %ux, %uy : i4
  %9 = arith.xori %less, %true : i1
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i4, i4, i4, i4, i4, i4, i4, i1, i1, i1
}

func.func @integer_casts(%x: i4) -> (i8, i6, i6, i2, i2, i2) {
  %two = arith.constant 2 : i4
  %signed = arith.extsi %x : i4 to i7
  %unsigned = arith.extui %x : i4 to i7
  %0 = arith.extsi %unsigned : i7 to i8
  %1 = arith.trunci %signed : i7 to i6
  %2 = arith.trunci %unsigned : i7 to i6
  %shorter = arith.trunci %x : i4 to i3
  %3 = arith.trunci %shorter overflow<nuw> : i3 to i2
  %4 = arith.trunci %shorter overflow<nsw> : i3 to i2
  %high = arith.shrsi %x, %two : i4
  %5 = arith.trunci %high overflow<nsw> : i4 to i2
  return %0, %1, %2, %3, %4, %5 : i8, i6, i6, i2, i2, i2
}

func.func @index_casts(%x: i4, %n: index) -> (i4, i4, index, index, index, index) {
  %as_signed = arith.index_cast %x : i4 to index
  %0 = arith.index_cast %as_signed : index to i4
  %as_unsigned = arith.index_castui %x : i4 to index
  %1 = arith.index_castui %as_unsigned : index to i4
  %signed = arith.extsi %x : i4 to i8
  %2 = arith.index_cast %signed : i8 to index
  %unsigned = arith.extui %x : i4 to i8
  %3 = arith.index_castui %unsigned : i8 to index
  %cut = arith.index_cast %n : index to i4
  %4 = arith.index_cast %cut : i4 to index
  %cut_unsigned = arith.index_castui %n : index to i4
  %5 = arith.index_castui %cut_unsigned : i4 to index
  return %0, %1, %2, %3, %4, %5 : i4, i4, index, index, index, index
}

func.func @float_casts(%x: i6) -> (f8E5M2, f8E5M2, f6E3M2FN, f4E2M1FN) {
  %signed = arith.sitofp %x : i6 to f32
  %0 = arith.truncf %signed : f32 to f8E5M2
  %unsigned = arith.uitofp %x : i6 to f32
  %1 = arith.truncf %unsigned : f32 to f8E5M2
  %bits = arith.bitcast %x : i6 to f6E2M3FN
  %2 = arith.bitcast %bits : f6E2M3FN to f6E3M2FN
  %wide = arith.extf %2 : f6E3M2FN to f32
  %3 = arith.truncf %wide : f32 to f4E2M1FN
  return %0, %1, %2, %3 : f8E5M2, f8E5M2, f6E3M2FN, f4E2M1FN
}

// A `bf16` rounds 289 to 288, from where the tie goes to 256. Rounded once, 289 would go to 320.
func.func @rounded_twice(%x: i9) -> f8E5M2 {
  %rounded = arith.uitofp %x : i9 to bf16
  %0 = arith.truncf %rounded : bf16 to f8E5M2
  return %0 : f8E5M2
}

func.func @negated_floats(%x: f32, %y: f32) -> (f32, f32) {
  %minus_x = arith.negf %x : f32
  %minus_y = arith.negf %y : f32
  %0 = arith.mulf %minus_x, %minus_y : f32
  %1 = arith.divf %minus_x, %minus_y fastmath<nnan> : f32
  return %0, %1 : f32, f32
}

func.func @compared_conversions(%x: i5) -> (i1, i1, i1, i1) {
  %fraction = arith.constant -2.5 : f32
  %rounded_to = arith.constant 16.0 : f8E5M2
  %signed = arith.sitofp %x : i5 to f32
  %unsigned = arith.uitofp %x : i5 to f32
  %coarse = arith.uitofp %x : i5 to f8E5M2
  %0 = arith.cmpf olt, %signed, %fraction : f32
  %1 = arith.cmpf une, %signed, %fraction : f32
  %2 = arith.cmpf ogt, %unsigned, %fraction : f32
  %3 = arith.cmpf oeq, %coarse, %rounded_to : f8E5M2
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

func.func @choices(%c: i1, %x: i2, %y: i2) -> (i2, i2, i2, i2, i2, i2, i2, i1) {
  %false = arith.constant false
  %true = arith.constant true
  %zero = arith.constant 0 : i2
  %one = arith.constant 1 : i2
  %poison = ub.poison : i2
  %inner = arith.select %c, %x, %y : i2
  %0 = arith.select %c, %inner, %one : i2
  %1 = arith.select %c, %one, %inner : i2
  %not = arith.xori %c, %true : i1
  %2 = arith.select %not, %x, %y : i2
  %3 = arith.select %c, %one, %zero : i2
  %4 = arith.select %c, %zero, %one : i2
  %5 = arith.select %c, %poison, %y : i2
  %equal = arith.cmpi eq, %x, %y : i2
  %6 = arith.select %equal, %x, %y : i2
  %7 = arith.select %c, %false, %true : i1
  return %0, %1, %2, %3, %4, %5, %6, %7 : i2, i2, i2, i2, i2, i2, i2, i1
}
