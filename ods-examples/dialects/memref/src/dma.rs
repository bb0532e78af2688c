//! Transfers that run beside the program.

use opdef::prelude::*;
use opdef::syntax::{OperandName, OperandNames};
use opdef::types::MemRefType;

use crate::cast::folds_through_casts;
use crate::ensure;

/// Starts to copy elements from one buffer to another, and goes on without waiting.
///
/// The third buffer holds the tag that a [`DmaWaitOp`] waits on. The ranks of the buffers say where each operand
/// is, and [`DmaStartOp::transfer`] tells them apart.
///
/// ```mlir
/// func.func @fetch(%far: memref<1024xf32>, %near: memref<64xf32, 1>, %tag: memref<i32>, %i: index, %count: index) {
///   memref.dma_start %far[%i], %near[%i], %count, %tag[] : memref<1024xf32>, memref<64xf32, 1>, memref<i32>
///   return
/// }
/// ```
#[op]
pub struct DmaStartOp {
    values: Variadic<Operand<AnyType>>,
}

/// An element of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscripted<'a> {
    /// The buffer.
    pub memref: Value,
    /// An index for each dimension.
    pub indices: &'a [Value],
}

/// The operands of a [`DmaStartOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer<'a> {
    /// The first element that is read.
    pub source: Subscripted<'a>,
    /// The first element that is written.
    pub destination: Subscripted<'a>,
    /// How many elements are copied.
    pub count: Value,
    /// What signals the end.
    pub tag: Subscripted<'a>,
    /// For a transfer in chunks, the distance between them and the number of elements in each.
    pub stride: Option<[Value; 2]>,
}

impl Transfer<'_> {
    /// The op that starts this transfer.
    pub fn build(&self) -> impl Draft<Op = DmaStartOp> + use<> {
        let flat = |element: Subscripted| [&[element.memref], element.indices].concat();
        let stride = self.stride.map(Vec::from).unwrap_or_default();
        DmaStartOp::build(
            [flat(self.source), flat(self.destination), vec![self.count], flat(self.tag), stride].concat(),
        )
    }
}

impl DmaStartOp {
    /// The operands, by their roles.
    ///
    /// # Errors
    ///
    /// If they do not fit those roles, as the verifier would report.
    pub fn transfer(self, ir: &Ir) -> Result<Transfer<'_>> {
        let values = self.values(ir);
        let are_indices = |values: &[Value]| ir.types_of(values).all(Type::is_index);
        // How many operands there must be, given the ranks seen so far.
        let mut needed = 4;
        ensure!(values.len() >= needed, self, ir, "expected at least 4 operands");
        let mut element_at = |position: usize, role: &str| {
            let Some(ty) = values[position].ty(ir).cast::<MemRefType>() else {
                return Err(self.error(ir, format_args!("expected {role} to be of memref type")));
            };
            needed += ty.rank();
            ensure!(values.len() >= needed, self, ir, "expected at least {needed} operands");
            let indices = &values[position + 1..][..ty.rank()];
            let end = position + 1 + ty.rank();
            ensure!(are_indices(indices), self, ir, "expected {role} indices to be of index type");
            Ok((Subscripted { memref: values[position], indices }, end))
        };
        let (source, next) = element_at(0, "source")?;
        let (destination, next) = element_at(next, "destination")?;
        let count = values[next];
        ensure!(are_indices(&[count]), self, ir, "expected num elements to be of index type");
        let (tag, next) = element_at(next + 1, "tag")?;
        let rest = &values[next..];
        ensure!(matches!(rest.len(), 0 | 2), self, ir, "incorrect number of operands");
        ensure!(are_indices(rest), self, ir, "expected stride and num elements per stride to be of type index");
        Ok(Transfer { source, destination, count, tag, stride: rest.try_into().ok() })
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        self.transfer(ir).map(drop)
    }
}

fn subscripted(p: &mut OpParser) -> Result<(OperandName, OperandNames)> {
    Ok((p.operand()?, p.operands(Delimiter::Square)?))
}

impl Syntax for DmaStartOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let source = subscripted(p)?;
        p.expect(",")?;
        let mut destination = subscripted(p)?;
        p.expect(",")?;
        destination.1.push(p.operand()?);
        p.expect(",")?;
        let mut tag = subscripted(p)?;
        let stride = if p.eat(",") { p.operands(Delimiter::None)? } else { OperandNames::new() };
        if !matches!(stride.len(), 0 | 2) {
            return Err(p.error_at(p.name_location(), "expected two stride related operands"));
        }
        tag.1.extend(stride);
        p.attr_dict(state)?;
        let types = p.colon_types()?;
        if types.len() != 3 {
            return Err(p.error_at(p.name_location(), "fewer/more types expected"));
        }
        for ((memref, indices), ty) in [source, destination, tag].into_iter().zip(types) {
            state.add_operands([p.resolve(memref, ty)?]).add_operands(p.resolve_each(&indices, Type::INDEX)?);
        }
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let Ok(Transfer { source, destination, count, tag, stride }) = self.transfer(ir) else { return };
        let print = |p: &mut OpPrinter, element: Subscripted| {
            p.value(element.memref).text("[").values(element.indices).text("]");
        };
        print(p.text(" "), source);
        print(p.text(", "), destination);
        print(p.text(", ").value(count).text(", "), tag);
        if let Some(stride) = stride {
            p.text(", ").values(&stride);
        }
        p.attr_dict(*self, &[]).text(" : ").types_of(&[source.memref, destination.memref, tag.memref]);
    }
}

/// Waits until the transfer with this tag has ended.
///
/// ```mlir
/// func.func @finish(%tags: memref<2xi32>, %i: index, %count: index) {
///   memref.dma_wait %tags[%i], %count : memref<2xi32>
///   return
/// }
/// ```
#[op(format = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")]
pub struct DmaWaitOp {
    #[name = "tagMemRef"]
    tag: Operand<AnyMemRef>,
    #[name = "tagIndices"]
    tag_indices: Variadic<Operand<Index>>,
    /// How many elements the transfer copies.
    #[name = "numElements"]
    count: Operand<Index>,
}

impl Verify for DmaWaitOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let rank = self.tag_type(ir).rank();
        let found = self.tag_indices(ir).len();
        ensure!(
            found == rank,
            self,
            ir,
            "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got {found}"
        );
        Ok(())
    }
}

folds_through_casts!(DmaStartOp, DmaWaitOp);
