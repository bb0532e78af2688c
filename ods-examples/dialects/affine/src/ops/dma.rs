//! Transfers that run beside the program.

use opdef::affine::AffineMap;
use opdef::ensure;
use opdef::prelude::*;
use opdef::types::MemRefType;

use crate::ValueMap;
use crate::syntax::Subscripts;
use crate::validity::{Role, Scope};

/// Starts to copy elements from one buffer to another, and goes on without waiting.
///
/// After the source and the destination come the tag that a [`DmaWaitOp`] waits on, and the number of elements. A
/// transfer in chunks also has the distance between them and the number of elements in each.
///
/// ```mlir
/// func.func @fetch(%far: memref<1024xf32>, %near: memref<64xf32, 1>, %tag: memref<i32>, %i: index, %count: index) {
///   affine.dma_start %far[%i * 64], %near[0], %tag[], %count : memref<1024xf32>, memref<64xf32, 1>, memref<i32>
///   return
/// }
/// ```
#[op(traits = [MemRefsNormalizable])]
pub struct DmaStartOp {
    /// All operands. The attributes `src_map`, `dst_map` and `tag_map` say how many belong to each buffer.
    values: Variadic<Operand<AnyType>>,
}

/// Waits until the transfer with this tag, which copies so many elements, has ended.
///
/// ```mlir
/// func.func @finish(%tags: memref<2xi32>, %i: index, %count: index) {
///   affine.dma_wait %tags[%i mod 2], %count : memref<2xi32>
///   return
/// }
/// ```
#[op]
pub struct DmaWaitOp {
    /// The buffer of the tag, the operands of the attribute `tag_map`, and the number of elements.
    values: Variadic<Operand<AnyType>>,
}

/// An element of a buffer that a transfer names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The buffer.
    pub memref: Value,
    /// Where in it the element is.
    pub subscripts: ValueMap,
}

/// For each buffer of a transfer, the attribute that holds its map and what errors call it.
type Buffers<const N: usize> = [(&'static str, &'static str); N];

const STARTED: Buffers<3> = [("src_map", "source"), ("dst_map", "destination"), ("tag_map", "tag")];
const AWAITED: Buffers<1> = [STARTED[2]];

impl DmaStartOp {
    /// Creates a transfer from its source, destination and tag. `counts` are the one or three operands after them.
    pub fn create(builder: &mut Builder, elements: [&Element; 3], counts: &[Value]) -> Self {
        builder.create(with_maps(Self::build(join(&elements, counts)), STARTED, elements))
    }

    /// The source, the destination and the tag, and the operands after them.
    ///
    /// # Errors
    ///
    /// If the operands do not fit those roles, as the verifier would report.
    pub fn parts(self, ir: &Ir) -> Result<([Element; 3], &[Value])> {
        split(ir, *self, STARTED, &[1, 3])
    }
}

impl DmaWaitOp {
    /// Creates a wait for a transfer of `count` elements.
    pub fn create(builder: &mut Builder, tag: &Element, count: Value) -> Self {
        builder.create(with_maps(Self::build(join(&[tag], &[count])), AWAITED, [tag]))
    }

    /// The tag and the number of elements.
    ///
    /// # Errors
    ///
    /// If the operands do not fit those roles, as the verifier would report.
    pub fn parts(self, ir: &Ir) -> Result<(Element, Value)> {
        split(ir, *self, AWAITED, &[1]).map(|([tag], counts)| (tag, counts[0]))
    }
}

fn with_maps<D: Draft, const N: usize>(draft: D, buffers: Buffers<N>, elements: [&Element; N]) -> D {
    buffers
        .into_iter()
        .zip(elements)
        .fold(draft, |draft, ((name, _), element)| draft.with_attr(name, element.subscripts.map))
}

fn join(elements: &[&Element], counts: &[Value]) -> Vec<Value> {
    let elements =
        elements.iter().flat_map(|element| [&element.memref].into_iter().chain(&element.subscripts.operands));
    elements.chain(counts).copied().collect()
}

/// `trailing` lists how many operands may follow those of the buffers.
fn split<'a, const N: usize>(
    ir: &'a Ir,
    op: Op,
    buffers: Buffers<N>,
    trailing: &[usize],
) -> Result<([Element; N], &'a [Value])> {
    let mut rest = op.operands(ir);
    let mut elements = Vec::with_capacity(N);
    for (name, noun) in buffers {
        let Some((&memref, after)) = rest.split_first().filter(|(memref, _)| memref.ty(ir).is::<MemRefType>()) else {
            return Err(op.error(ir, format_args!("expected DMA {noun} to be of memref type")));
        };
        let map = op.attr(ir, name).and_then(Attribute::cast::<AffineMap>);
        let map = map.ok_or_else(|| op.error(ir, format_args!("requires an affine map attribute named '{name}'")))?;
        let Some((indices, after)) = after.split_at_checked(map.num_inputs()) else { break };
        elements.push(Element { memref, subscripts: ValueMap::of(map, indices) });
        rest = after;
    }
    let elements = elements.try_into().ok().filter(|_| trailing.contains(&rest.len()));
    Ok((elements.ok_or_else(|| op.error(ir, "incorrect number of operands"))?, rest))
}

fn verify_indices(ir: &Ir, op: Op, element: &Element, prefix: &str) -> Result<()> {
    let scope = Scope::around(ir, op);
    let mnemonic = op.name(ir).mnemonic();
    for &index in &element.subscripts.operands {
        ensure!(index.ty(ir).is_index(), op, ir, "{prefix}index to {mnemonic} must have 'index' type");
        ensure!(scope.allows(index, Role::Dim), op, ir, "{prefix}index must be a valid dimension or symbol identifier");
    }
    Ok(())
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (elements, _) = self.parts(ir)?;
        elements
            .iter()
            .zip(["src ", "dst ", "tag "])
            .try_for_each(|(element, prefix)| verify_indices(ir, *self, element, prefix))
    }
}

impl Verify for DmaWaitOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_indices(ir, *self, &self.parts(ir)?.0, "")
    }
}

/// `%buffer[..],`. The map goes to the attribute `name`.
fn parse_element(p: &mut OpParser, state: &mut OpState, name: &str) -> Result<(OperandName, Vec<OperandName>)> {
    let memref = p.operand()?;
    let (map, indices) = Subscripts::parse(p)?;
    state.set_attr(name, map);
    p.expect(",").map(|()| (memref, indices))
}

fn print_element(p: &mut OpPrinter, Element { memref, subscripts }: &Element) {
    Subscripts::print(p.text(" ").value(*memref), (subscripts.map, &subscripts.operands));
    p.text(",");
}

impl Syntax for DmaStartOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let elements = STARTED.iter().map(|(name, _)| parse_element(p, state, name)).collect::<Result<Vec<_>>>()?;
        let mut counts = vec![p.operand()?];
        if p.eat(",") {
            counts.extend(p.operands(Delimiter::None)?);
        }
        if !matches!(counts.len(), 1 | 3) {
            return Err(p.error_at(p.name_location(), "expected two stride related operands"));
        }
        let types = p.colon_types()?;
        if types.len() != elements.len() {
            return Err(p.error_at(p.name_location(), "expected three types"));
        }
        for ((memref, indices), ty) in elements.into_iter().zip(types) {
            state.add_operands([p.resolve(memref, ty)?]).add_operands(p.resolve_each(&indices, Type::INDEX)?);
        }
        state.add_operands(p.resolve_each(&counts, Type::INDEX)?);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let Ok((elements, counts)) = self.parts(ir) else { return };
        elements.iter().for_each(|element| print_element(p, element));
        p.text(" ").values(counts).text(" : ").types_of(&elements.map(|element| element.memref));
    }
}

impl Syntax for DmaWaitOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (memref, mut indices) = parse_element(p, state, AWAITED[0].0)?;
        indices.push(p.operand()?);
        let ty = p.colon_type()?;
        state.add_operands([p.resolve(memref, ty)?]).add_operands(p.resolve_each(&indices, Type::INDEX)?);
        if !ty.is::<MemRefType>() {
            return Err(p.error_at(p.name_location(), "expected tag to be of memref type"));
        }
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let Ok((tag, count)) = self.parts(ir) else { return };
        print_element(p, &tag);
        p.text(" ").value(count).text(" : ").types_of(&[tag.memref]);
    }
}
