//! Random programs on tensors. The generator knows each shape, and lets the types tell a part of it.

use crate::seeds;
use crate::writer::{Extent, Slice, Writer, assert_programs_kept, dimensions, list, reassociation};

const PIPELINES: [&str; 3] = ["canonicalize", "cse,canonicalize", "loop-invariant-code-motion,control-flow-sink"];
const MAX_RANK: usize = 4;
const MAX_ELEMENTS: usize = 64;

#[test]
fn passes_keep_the_meaning_of_random_programs() {
    assert_programs_kept(seeds(80, 20_000), Generator::program, &PIPELINES);
}

#[derive(Clone)]
struct Tensor {
    name: String,
    sizes: Vec<Extent>,
}

impl Tensor {
    fn ty(&self) -> String {
        ty(&self.sizes)
    }

    fn count(&self) -> usize {
        self.sizes.iter().map(|size| size.value).product()
    }
}

fn ty(sizes: &[Extent]) -> String {
    format!("tensor<{}i8>", dimensions(sizes))
}

struct Generator {
    w: Writer,
    tensors: Vec<Tensor>,
    elements: Vec<String>,
    /// The last slice and the shape that it is of. Patterns look for ops that use the same one.
    last_slice: Option<(Vec<usize>, Slice, String)>,
}

impl Generator {
    fn program(seed: u64) -> String {
        let grid = Tensor { name: "%grid".into(), sizes: [2, 4].map(Extent::fixed).into() };
        let elements = vec!["%a".into(), "%b".into()];
        let mut this = Self { w: Writer::new(seed), tensors: vec![grid], elements, last_slice: None };
        this.w.hide_zero();
        this.statements(10);
        let tensors = this.tensors.iter().rev().step_by(3).map(|tensor| (tensor.name.clone(), tensor.ty()));
        let elements = this.elements.iter().map(|element| (element.clone(), "i8".to_owned()));
        let (results, types): (Vec<_>, Vec<_>) = tensors.chain(elements).unzip();
        let types = list(types);
        format!(
            "func.func @f(%grid: tensor<2x4xi8>, %a: i8, %b: i8) -> ({types}) {{\n{}return {} : {types}\n}}",
            this.w.text,
            list(results)
        )
    }

    fn statements(&mut self, count: usize) {
        for _ in 0..count {
            let tensor = self.w.recent(&self.tensors);
            let can_grow = tensor.count() < MAX_ELEMENTS;
            match self.w.rng.u8(..20) {
                0 => self.create(),
                1 | 2 => self.extract(&tensor),
                3 => self.insert(&tensor),
                4 => self.measure(&tensor),
                5 | 6 => self.extract_slice(&tensor),
                7 | 8 => self.insert_slice(&tensor),
                9 | 10 if can_grow => self.pad(&tensor),
                11 if can_grow => self.concat(&tensor),
                12 | 13 if tensor.sizes.len() < MAX_RANK => self.expand(&tensor),
                14 | 15 if tensor.sizes.len() > 1 => self.collapse(&tensor),
                16 => self.reshape(&tensor),
                17 if self.w.depth == 0 => self.for_loop(&tensor),
                _ => _ = self.cast(&tensor),
            }
        }
    }

    /// Writes `op`, which lacks only its result type.
    fn define(&mut self, op: &str, sizes: Vec<Extent>) -> Tensor {
        let tensor = Tensor { name: self.w.define(&format!("{op} {}", ty(&sizes))), sizes };
        self.tensors.push(tensor.clone());
        tensor
    }

    fn create(&mut self) {
        let sizes = self.w.shape();
        self.create_in(sizes);
    }

    fn create_in(&mut self, sizes: Vec<Extent>) -> Tensor {
        let dynamic = self.w.dynamic_sizes(&sizes);
        let element = self.w.recent(&self.elements);
        let count = sizes.iter().map(|size| size.value).product();
        let op = match self.w.rng.u8(..6) {
            0 if dynamic.is_empty() => format!("arith.constant dense<{}> :", self.w.rng.u8(..3)),
            1 if dynamic.is_empty() => {
                format!("tensor.from_elements {} :", list((0..count).map(|_| self.w.recent(&self.elements))))
            }
            2 => format!("tensor.empty({dynamic}) :"),
            3 if dynamic.is_empty() => format!("tensor.splat {element} :"),
            3 => format!("tensor.splat {element}[{dynamic}] :"),
            _ => format!("tensor.generate {dynamic} {} :", self.element_body(sizes.len())),
        };
        self.define(&op, sizes)
    }

    /// A region that gives the element at each position.
    fn element_body(&mut self, rank: usize) -> String {
        let position: Vec<_> = (0..rank).map(|_| self.w.fresh()).collect();
        let arguments = list(position.iter().map(|name| format!("{name}: index")));
        if self.w.rng.bool() {
            return format!("{{ ^bb0({arguments}): tensor.yield {} : i8 }}", self.w.recent(&self.elements[..2]));
        }
        let coordinate = self.w.recent(&position);
        format!("{{ ^bb0({arguments}): %e = arith.index_cast {coordinate} : index to i8  tensor.yield %e : i8 }}")
    }

    fn cast(&mut self, tensor: &Tensor) -> Tensor {
        let sizes = self.w.recast(&tensor.sizes);
        self.cast_to(tensor, sizes)
    }

    fn cast_to(&mut self, tensor: &Tensor, sizes: Vec<Extent>) -> Tensor {
        self.define(&format!("tensor.cast {} : {} to", tensor.name, tensor.ty()), sizes)
    }

    /// A tensor of exactly these sizes: an earlier one if there is any.
    fn find(&mut self, sizes: &[Extent]) -> Tensor {
        let fits = |tensor: &&Tensor| values(&tensor.sizes) == values(sizes);
        let found = match self.tensors.iter().rfind(fits).cloned() {
            Some(found) if !self.w.one_in(4) => found,
            _ => {
                let sizes = self.w.recast(sizes);
                self.create_in(sizes)
            }
        };
        if found.sizes == sizes { found } else { self.cast_to(&found, sizes.to_vec()) }
    }

    fn extract(&mut self, tensor: &Tensor) {
        let position = self.w.position(&tensor.sizes);
        self.elements.push(self.w.define(&format!("tensor.extract {}[{position}] : {}", tensor.name, tensor.ty())));
    }

    fn insert(&mut self, tensor: &Tensor) {
        let position = self.w.position(&tensor.sizes);
        let element = self.w.recent(&self.elements);
        self.define(&format!("tensor.insert {element} into {}[{position}] :", tensor.name), tensor.sizes.clone());
    }

    fn measure(&mut self, tensor: &Tensor) {
        let axis = self.w.position(&[Extent::fixed(tensor.sizes.len())]);
        let size = self.w.define(&format!("tensor.dim {}, {axis} : {}", tensor.name, tensor.ty()));
        self.elements.push(self.w.define(&format!("arith.index_cast {size} : index to i8")));
    }

    /// The operands of a slice of `tensor`, and its sizes, less a dimension of 1 at times.
    fn slice(&mut self, tensor: &Tensor) -> (String, Vec<Extent>) {
        let shape = values(&tensor.sizes);
        if self.last_slice.as_ref().is_none_or(|last| last.0 != shape) || self.w.one_in(3) {
            let slice = self.w.slice(&tensor.sizes);
            self.last_slice = Some((shape, slice.clone(), self.w.slice_operands(&slice)));
        }
        let (_, Slice { mut sizes, .. }, operands) = self.last_slice.clone().unwrap();
        let dropped = self.w.rng.usize(..sizes.len());
        if sizes.len() > 1 && sizes[dropped] == Extent::fixed(1) {
            sizes.remove(dropped);
        }
        (operands, sizes)
    }

    fn extract_slice(&mut self, tensor: &Tensor) {
        let (slice, sizes) = self.slice(tensor);
        self.define(&format!("tensor.extract_slice {}{slice} : {} to", tensor.name, tensor.ty()), sizes);
    }

    fn insert_slice(&mut self, tensor: &Tensor) {
        let (slice, sizes) = self.slice(tensor);
        let part = self.find(&sizes);
        let op = format!("tensor.insert_slice {} into {}{slice} : {} into", part.name, tensor.name, part.ty());
        self.define(&op, tensor.sizes.clone());
    }

    fn pad(&mut self, tensor: &Tensor) {
        let [low, high] = [4, 2].map(|odds| {
            let amount = |_| {
                let amount = self.w.one_in(odds).into();
                self.w.extent(amount)
            };
            tensor.sizes.iter().map(amount).collect::<Vec<_>>()
        });
        let sizes = (0..low.len()).map(|dim| tensor.sizes[dim].plus(low[dim]).plus(high[dim])).collect();
        let amounts = format!("low[{}] high[{}]", self.w.operands(&low), self.w.operands(&high));
        let body = self.element_body(low.len());
        self.define(&format!("tensor.pad {} {amounts} {body} : {} to", tensor.name, tensor.ty()), sizes);
    }

    fn concat(&mut self, tensor: &Tensor) {
        let dim = self.w.rng.usize(..tensor.sizes.len());
        let mut sizes = self.w.recast(&tensor.sizes);
        sizes[dim].value = self.w.rng.usize(1..=2);
        let other = self.find(&sizes);
        sizes[dim].value += tensor.sizes[dim].value;
        let op =
            format!("tensor.concat dim({dim}) {}, {} : ({}, {}) ->", tensor.name, other.name, tensor.ty(), other.ty());
        let sizes = self.w.recast(&sizes);
        self.define(&op, sizes);
    }

    fn expand(&mut self, tensor: &Tensor) {
        let dim = self.w.rng.usize(..tensor.sizes.len());
        let mut sizes = tensor.sizes.clone();
        sizes.splice(dim..=dim, self.w.factors(tensor.sizes[dim]));
        let groups = reassociation(tensor.sizes.len(), dim);
        let shape = self.w.operands(&sizes);
        let op = format!("tensor.expand_shape {} {groups} output_shape [{shape}] : {} into", tensor.name, tensor.ty());
        self.define(&op, sizes);
    }

    fn collapse(&mut self, tensor: &Tensor) {
        let mut sizes = tensor.sizes.clone();
        let dim = self.w.rng.usize(..sizes.len() - 1);
        let inner = sizes.remove(dim + 1);
        sizes[dim] = sizes[dim].times(inner);
        let groups = reassociation(sizes.len(), dim);
        self.define(&format!("tensor.collapse_shape {} {groups} : {} into", tensor.name, tensor.ty()), sizes);
    }

    fn reshape(&mut self, tensor: &Tensor) {
        let factors = self.w.factors(Extent::fixed(tensor.count()));
        let sizes = self.w.recast(&factors);
        let extents = list(sizes.iter().map(|size| self.w.index(size.value)));
        let shape = self.w.define(&format!("tensor.from_elements {extents} : tensor<2xindex>"));
        self.define(&format!("tensor.reshape {}({shape}) : ({}, tensor<2xindex>) ->", tensor.name, tensor.ty()), sizes);
    }

    fn for_loop(&mut self, init: &Tensor) {
        let trips = self.w.rng.usize(..=2);
        let [start, end, step] = [0, trips, 1].map(|bound| self.w.index(bound));
        let [result, variable, carried] = [(); 3].map(|()| self.w.fresh());
        let carrying = format!("iter_args({carried} = {}) -> {}", init.name, init.ty());
        self.w.line(&format!("{result} = scf.for {variable} = {start} to {end} step {step} {carrying} {{"));
        let outer = (self.tensors.clone(), self.elements.clone(), self.last_slice.clone());
        self.tensors.push(Tensor { name: carried, ..init.clone() });
        self.w.depth += 1;
        self.statements(3);
        let next = self.find(&init.sizes);
        self.w.line(&format!("scf.yield {} : {} }}", next.name, next.ty()));
        self.w.depth -= 1;
        (self.tensors, self.elements, self.last_slice) = outer;
        self.tensors.push(Tensor { name: result, ..init.clone() });
    }
}

fn values(sizes: &[Extent]) -> Vec<usize> {
    sizes.iter().map(|size| size.value).collect()
}
