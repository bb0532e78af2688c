// Two dialects with awkward names and descriptions, C++ of every kind, and definitions that the macros would refuse.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Odd_Dialect : Dialect {
  let name = "odd";
  let cppNamespace = "::odd";
  let description = [{
    Has a vec<T> at x[i], and "quotes" \ */ and https://example.com/a_b.

        panic!("indented");

    ```
    panic!("fenced");
    ```
    * an item
    that goes on
      ```rust
      panic!("never closed");
  }];
}

def Async_Dialect : Dialect {
  let name = "async";
  let cppNamespace = "::later";
  let useDefaultTypePrinterParser = 1;
}

class Odd_Op<string mnemonic, list<Trait> traits = []> : Op<Odd_Dialect, mnemonic, traits>;

def Odd_Option : I32EnumAttr<"Option", "", [
  I32EnumAttrCase<"Self", 0, "self">, I32EnumAttrCase<"_2d", 7, "2d">, I32EnumAttrCase<"_2D", 8, "2D">
]> { let cppNamespace = "::odd"; }

def Odd_Access : I32BitEnumAttr<"Access", "", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"read", 0>, I32BitEnumAttrCaseBit<"top", 31>
]> { let cppNamespace = "::odd"; let genSpecializedAttr = 0; }

def Odd_AccessAttr : EnumAttr<Odd_Dialect, Odd_Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def Odd_Twins : I32EnumAttr<"Twins", "", [I32EnumAttrCase<"a", 1>, I32EnumAttrCase<"b", 1>]>;

def Odd_Mesh : TypeDef<Odd_Dialect, "Mesh"> {
  let mnemonic = "mesh";
  let parameters = (ins "::odd::Topology":$topology);
  let hasCustomAssemblyFormat = 1;
}

def Odd_Chain : AttrDef<Odd_Dialect, "Chain"> {
  let mnemonic = "chain";
  let parameters = (ins OptionalParameter<"ChainAttr">:$next);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Odd_Tile : AttrDef<Odd_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$rowCount, DefaultValuedParameter<"bool", "true">:$type, AnyFloat:$self);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Async_Future : TypeDef<Async_Dialect, "Future"> {
  let mnemonic = "future";
  let parameters = (ins "::odd::MeshType":$mesh);
  let assemblyFormat = "`<` qualified($mesh) `>`";
}

def Async_WaitOp : Op<Async_Dialect, "wait"> { let arguments = (ins Async_Future:$future); }

def Odd_NamesOp : Odd_Op<"Self.names"> {
  let arguments = (ins Async_Future:$type, I32:$self, I32:$inputA, I32:$input_a, I32:$set_b, I32:$b_type,
                       OptionalAttr<I32Attr>:$returning, Odd_Twins:$twins);
  let results = (outs I32, I32);
}

def Odd_Prime : Type<CPred<"isPrime($_self)">, "prime">;
def Odd_NotFloat : Type<Neg<AnyFloat.predicate>, "no float">;

def Odd_LimitsOp : Odd_Op<"limits"> {
  let arguments = (ins
    TensorRankOf<[F32, Odd_Prime], [2]>:$matrix,
    VectorOfLengthAndType<[1, 2, 3, 4, 8], [I8, I<24>]>:$lanes,
    Odd_NotFloat:$other,
    DefaultValuedAttr<ConfinedAttr<I64Attr, [IntMinValue<1>]>, "4">:$size,
    DefaultValuedAttr<Odd_Option, "::odd::Option::_2d">:$option,
    DefaultValuedAttr<Odd_AccessAttr, "Access::read | Access::top">:$access,
    DefaultValuedAttr<ConfinedAttr<I8Attr, [IntPositive]>, "0">:$outside,
    DefaultValuedAttr<F32Attr, "computed()">:$scale);
  let assemblyFormat = "operands attr-dict `:` type(operands)";
}

def Odd_PropertiesOp : Odd_Op<"properties"> {
  let arguments = (ins UnitProp:$eager, DefaultValuedProp<I64Prop, "3">:$count, OptionalProp<I64Prop>:$limit);
  let assemblyFormat = "(`eager` $eager^)? prop-dict attr-dict";
}

def Odd_YieldOp : Odd_Op<"yield", [Pure, Terminator, ReturnLike, HasParent<"ScopeOp">]> {
  let assemblyFormat = "attr-dict";
}

def Odd_ScopeOp : Odd_Op<"scope", [Pure, SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Odd_StoreOp : Odd_Op<"store", [Pure]> {
  let arguments = (ins Arg<AnyMemRef, "where to write", [MemWriteAt<1, FullEffect>]>:$target);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def Odd_PeekOp : Odd_Op<"peek", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
}

def Odd_RefusedOp : Odd_Op<"refused", [Commutative, SingleBlock, Symbol, ConstantLike, SameOperandsAndResultType]> {
  let arguments = (ins I32:$input, OptionalAttr<I32Attr>:$a, I32Attr:$b);
  let results = (outs F32:$output);
  let assemblyFormat = "$input (`,` $a^)? `,` $b attr-dict";
}

def Odd_JumpOp : Odd_Op<"jump-far"> { let successors = (successor AnySuccessor:$target); }

def Odd_LoopOp : Odd_Op<"loop", [NoTerminator, DeclareOpInterfaceMethods<RegionKindInterface>]> {
  let regions = (region AnyRegion:$body);
}

class Odd_Unary<string mnemonic> : Odd_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$input);
  let results = (outs AnyFloat:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Odd_SinOp : Odd_Unary<"sin">;
def Odd_CosOp : Odd_Unary<"cos">;

def Odd_Quad : FixedVectorOfLengthAndType<[4], [F32]>,
               BuildableType<"::mlir::VectorType::get({4}, $_builder.getF32Type())">;

def Odd_QuadOp : Odd_Op<"quad"> {
  let results = (outs Odd_Quad:$quad);
  let assemblyFormat = "attr-dict";
}

def Odd_WidenOp : Odd_Op<"widen", [TypesMatchWith<"the output is twice as wide", "input", "output", "twice($_self)">]> {
  let arguments = (ins AnySignlessInteger:$input);
  let results = (outs AnySignlessInteger:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Odd_FirstOp : Odd_Op<"first", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyTuple:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
