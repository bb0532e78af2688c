//! The numbered metadata nodes of a module, and the named lists of them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Metadata {
    nodes: Vec<String>,
    numbers: FxHashMap<String, usize>,
    lists: BTreeMap<&'static str, Vec<usize>>,
}

impl Metadata {
    /// The number of the node with this text.
    pub(crate) fn node(&mut self, text: String) -> usize {
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.nodes.push(text.clone());
            self.nodes.len() - 1
        })
    }

    /// The number of the node `!{operands}`.
    pub(crate) fn tuple(&mut self, operands: &str) -> usize {
        self.node(format!("!{{{operands}}}"))
    }

    /// The number of a new node, which equals no other.
    pub(crate) fn distinct(&mut self, text: &str) -> usize {
        self.nodes.push(format!("distinct {text}"));
        self.nodes.len() - 1
    }

    pub(crate) fn add_to(&mut self, list: &'static str, node: usize) {
        self.lists.entry(list).or_default().push(node);
    }

    pub(crate) fn finish(self) -> String {
        let mut text = String::new();
        for (name, nodes) in self.lists {
            let nodes: Vec<_> = nodes.iter().map(|node| format!("!{node}")).collect();
            text += &format!("!{name} = !{{{}}}\n", nodes.join(", "));
        }
        for (number, node) in self.nodes.iter().enumerate() {
            text += &format!("!{number} = {node}\n");
        }
        text
    }
}
