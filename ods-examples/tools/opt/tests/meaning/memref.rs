//! Random programs on views of memory. The generator knows each layout, and lets the types tell a part of it.

use crate::seeds;
use crate::writer::{Extent, Writer, assert_programs_kept, dimensions, list, reassociation};

const PIPELINES: [&str; 4] =
    ["expand-strided-metadata", "canonicalize", "cse,canonicalize", "loop-invariant-code-motion,control-flow-sink"];
const MAX_RANK: usize = 4;

#[test]
fn passes_keep_the_meaning_of_random_programs() {
    assert_programs_kept(seeds(80, 20_000), Generator::program, &PIPELINES);
}

#[derive(Clone)]
struct Layout {
    offset: Extent,
    sizes: Vec<Extent>,
    strides: Vec<Extent>,
    /// Whether the type leaves the layout out, as that of a new buffer does.
    is_plain: bool,
}

impl Layout {
    fn plain(sizes: Vec<Extent>) -> Self {
        let stride = |dim: usize| sizes[dim + 1..].iter().fold(Extent::fixed(1), |stride, &size| stride.times(size));
        Self { offset: Extent::fixed(0), strides: (0..sizes.len()).map(stride).collect(), sizes, is_plain: true }
    }

    fn ty(&self) -> String {
        if self.is_plain {
            return format!("memref<{}i8>", dimensions(&self.sizes));
        }
        format!("memref<{}i8, strided<[{}], offset: {}>>", dimensions(&self.sizes), list(&self.strides), self.offset)
    }
}

#[derive(Clone)]
struct View {
    name: String,
    layout: Layout,
    /// How many elements the underlying buffer has.
    capacity: usize,
}

impl View {
    /// `%name : type`, with `middle` after the name.
    fn with(&self, middle: &str) -> String {
        format!("{}{middle} : {}", self.name, self.layout.ty())
    }
}

struct Generator {
    w: Writer,
    views: Vec<View>,
    elements: Vec<String>,
}

impl Generator {
    fn program(seed: u64) -> String {
        let grid = View { name: "%grid".into(), layout: Layout::plain([4, 4].map(Extent::fixed).into()), capacity: 16 };
        let mut this = Self { w: Writer::new(seed), views: vec![grid], elements: vec!["%a".into()] };
        this.w.hide_zero();
        this.statements(14);
        let last = this.w.recent(&this.views);
        this.load(&last);
        let types = list(this.elements.iter().map(|_| "i8"));
        format!(
            "func.func @f(%grid: memref<4x4xi8>, %a: i8) -> ({types}) {{\n{}return {} : {types}\n}}\n\
             func.func private @fill(memref<*xi8>)",
            this.w.text,
            list(&this.elements)
        )
    }

    fn statements(&mut self, count: usize) {
        for _ in 0..count {
            let view = self.w.recent(&self.views);
            let rank = view.layout.sizes.len();
            match self.w.rng.u8(..22) {
                0 => {
                    let sizes = self.w.shape();
                    self.allocate(sizes);
                }
                1..=3 => self.load(&view),
                4 | 5 => self.store(&view),
                6 => self.copy(&view),
                7 => self.measure(&view),
                8 => self.metadata(&view),
                9..=11 => self.subview(&view),
                12 => self.reinterpret(&view),
                13 => self.transpose(&view),
                14 | 15 if view.layout.is_plain && rank < MAX_RANK => self.expand(&view),
                16 | 17 if view.layout.is_plain && rank > 1 => self.collapse(&view),
                18 if self.w.depth < 2 => self.region(),
                _ => self.cast(&view),
            }
        }
    }

    /// Writes `op`, which makes a view of `source` and lacks only its result type.
    fn derive(&mut self, source: &View, op: &str, layout: Layout) {
        let name = self.w.define(&format!("{op} {}", layout.ty()));
        self.views.push(View { name, layout, capacity: source.capacity });
    }

    fn observe(&mut self, index: &str) {
        self.elements.push(self.w.define(&format!("arith.index_cast {index} : index to i8")));
    }

    fn allocate(&mut self, sizes: Vec<Extent>) -> View {
        let op = self.w.rng.choice(["alloc", "alloca"]).unwrap();
        let dynamic = self.w.dynamic_sizes(&sizes);
        let capacity = sizes.iter().map(|size| size.value).product();
        let layout = Layout::plain(sizes);
        let view = View { name: self.w.define(&format!("memref.{op}({dynamic}) : {}", layout.ty())), layout, capacity };
        if !self.w.one_in(4) {
            let unranked = self.w.define(&format!("memref.cast {} to memref<*xi8>", view.with("")));
            self.w.line(&format!("func.call @fill({unranked}) : (memref<*xi8>) -> ()"));
        }
        self.views.push(view.clone());
        view
    }

    fn load(&mut self, view: &View) {
        let element = view.with(&format!("[{}]", self.w.position(&view.layout.sizes)));
        self.elements.push(self.w.define(&format!("memref.load {element}")));
    }

    fn store(&mut self, view: &View) {
        let element = view.with(&format!("[{}]", self.w.position(&view.layout.sizes)));
        let value = self.w.recent(&self.elements);
        self.w.line(&format!("memref.store {value}, {element}"));
    }

    fn copy(&mut self, view: &View) {
        let sizes = self.w.recast(&view.layout.sizes);
        let mut ends = [view.clone(), self.allocate(sizes)];
        self.w.rng.shuffle(&mut ends);
        let [from, to] = ends;
        self.w.line(&format!("memref.copy {}, {} : {} to {}", from.name, to.name, from.layout.ty(), to.layout.ty()));
    }

    fn measure(&mut self, view: &View) {
        let axis = self.w.position(&[Extent::fixed(view.layout.sizes.len())]);
        let size = self.w.define(&format!("memref.dim {}", view.with(&format!(", {axis}"))));
        self.observe(&size);
    }

    /// Observes a part of the layout, and puts the view together again.
    fn metadata(&mut self, view: &View) {
        let rank = view.layout.sizes.len();
        let base = self.w.fresh();
        let parts: Vec<_> = (0..=2 * rank).map(|_| self.w.fresh()).collect();
        let types = list(parts.iter().map(|_| "index"));
        let op = format!("memref.extract_strided_metadata {} -> memref<i8>, {types}", view.with(""));
        self.w.line(&format!("{base}, {} = {op}", list(&parts)));
        // The stride of a dimension of 1 moves no element, so rewrites may change it.
        let observed = self.w.recent(&parts[..=rank]);
        self.observe(&observed);
        let hide = |extent: &Extent| Extent { is_static: false, ..*extent };
        let layout = Layout {
            offset: hide(&view.layout.offset),
            sizes: view.layout.sizes.iter().map(hide).collect(),
            strides: view.layout.strides.iter().map(hide).collect(),
            is_plain: false,
        };
        let (sizes, strides) = parts[1..].split_at(rank);
        let operands = format!("offset: [{}], sizes: [{}], strides: [{}]", parts[0], list(sizes), list(strides));
        self.derive(view, &format!("memref.reinterpret_cast {base} to {operands} : memref<i8> to"), layout);
    }

    fn cast(&mut self, view: &View) {
        let sizes = self.w.recast(&view.layout.sizes);
        let layout = if view.layout.is_plain && !self.w.one_in(3) {
            Layout::plain(sizes)
        } else {
            let offset = self.w.extent(view.layout.offset.value);
            Layout { offset, sizes, strides: self.w.recast(&view.layout.strides), is_plain: false }
        };
        self.derive(view, &format!("memref.cast {} to", view.with("")), layout);
    }

    fn subview(&mut self, view: &View) {
        let source = &view.layout;
        let slice = self.w.slice(&source.sizes);
        let steps = slice.offsets.iter().zip(&source.strides).map(|(offset, &stride)| offset.times(stride));
        let mut layout = Layout {
            offset: steps.fold(source.offset, Extent::plus),
            sizes: slice.sizes.clone(),
            strides: slice.strides.iter().zip(&source.strides).map(|(step, &stride)| step.times(stride)).collect(),
            is_plain: false,
        };
        let dropped = self.w.rng.usize(..layout.sizes.len());
        if layout.sizes.len() > 1 && layout.sizes[dropped] == Extent::fixed(1) {
            layout.sizes.remove(dropped);
            layout.strides.remove(dropped);
        }
        let op = format!("memref.subview {} to", view.with(&self.w.slice_operands(&slice)));
        self.derive(view, &op, layout);
    }

    fn reinterpret(&mut self, view: &View) {
        let slice = self.w.slice(&[Extent::fixed(view.capacity)]);
        let [offset, size, stride] = [&slice.offsets, &slice.sizes, &slice.strides].map(|part| self.w.operands(part));
        let operands = format!(" to offset: [{offset}], sizes: [{size}], strides: [{stride}]");
        let layout = Layout { offset: slice.offsets[0], sizes: slice.sizes, strides: slice.strides, is_plain: false };
        self.derive(view, &format!("memref.reinterpret_cast {} to", view.with(&operands)), layout);
    }

    fn transpose(&mut self, view: &View) {
        let mut order: Vec<_> = (0..view.layout.sizes.len()).collect();
        let names = |order: &[usize]| list(order.iter().map(|dim| format!("d{dim}")));
        let inputs = names(&order);
        self.w.rng.shuffle(&mut order);
        let permuted = |extents: &[Extent]| order.iter().map(|&dim| extents[dim]).collect();
        let Layout { offset, sizes, strides, .. } = &view.layout;
        let layout = Layout { offset: *offset, sizes: permuted(sizes), strides: permuted(strides), is_plain: false };
        let op = format!("memref.transpose {} to", view.with(&format!(" ({inputs}) -> ({})", names(&order))));
        self.derive(view, &op, layout);
    }

    fn expand(&mut self, view: &View) {
        let mut sizes = view.layout.sizes.clone();
        let dim = self.w.rng.usize(..sizes.len());
        let groups = reassociation(sizes.len(), dim);
        sizes.splice(dim..=dim, self.w.factors(view.layout.sizes[dim]));
        let operands = format!(" {groups} output_shape [{}]", self.w.operands(&sizes));
        self.derive(view, &format!("memref.expand_shape {} into", view.with(&operands)), Layout::plain(sizes));
    }

    fn collapse(&mut self, view: &View) {
        let mut sizes = view.layout.sizes.clone();
        let dim = self.w.rng.usize(..sizes.len() - 1);
        let inner = sizes.remove(dim + 1);
        sizes[dim] = sizes[dim].times(inner);
        let groups = format!(" {}", reassociation(sizes.len(), dim));
        self.derive(view, &format!("memref.collapse_shape {} into", view.with(&groups)), Layout::plain(sizes));
    }

    /// A loop or a scope, whose last element is stored in the argument.
    fn region(&mut self) {
        let trips = self.w.rng.usize(..=3);
        let [start, end, step] = [0, trips, 1].map(|bound| self.w.index(bound));
        let for_loop = format!("scf.for {} = {start} to {end} step {step} {{", self.w.fresh());
        let head = if self.w.rng.bool() { &for_loop } else { "memref.alloca_scope {" };
        self.w.line(head);
        let outer = (self.views.clone(), self.elements.clone());
        self.w.depth += 1;
        self.statements(4);
        self.store(&outer.0[0]);
        self.w.depth -= 1;
        (self.views, self.elements) = outer;
        self.w.line("}");
    }
}
