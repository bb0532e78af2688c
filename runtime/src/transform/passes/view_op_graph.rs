//! Draws the IR as a Graphviz graph.

use rustc_hash::FxHashMap;

use crate::ir::{Definition, Stream};
use crate::pass::{Pass, Run};
use crate::{Block, Ir, Op, Result, Value, stack};

/// Writes the ops as a graph in Graphviz's DOT language, to the standard error.
///
/// An op is a node with its operands on top and its results below. An op with regions, and each of its blocks, also
/// gets a frame.
#[derive(Debug, Pass)]
#[pass(name = "view-op-graph")]
#[non_exhaustive]
pub struct ViewOpGraph {
    /// Cut types and attributes to this many characters.
    #[pass(default = 20)]
    pub max_label_len: usize,
    /// Show attributes.
    #[pass(default = true)]
    pub print_attrs: bool,
    /// Draw a dashed edge from each op to the next, and from each branch to its targets.
    pub print_control_flow_edges: bool,
    /// Draw an edge from each value to its uses.
    #[pass(default = true)]
    pub print_data_flow_edges: bool,
    /// Show the types of results and block arguments.
    #[pass(default = true)]
    pub print_result_types: bool,
}

impl Run for ViewOpGraph {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let mut graph = Graph { pass: self, ir, text: "digraph G {\n".into(), nodes: FxHashMap::default() };
        graph.line(1, "node [shape = Mrecord];");
        graph.op(root, 1);
        for op in root.walk(ir) {
            if self.print_data_flow_edges {
                graph.data_flow_edges(op);
            }
            if self.print_control_flow_edges {
                graph.control_flow_edges(op);
            }
        }
        ir.write(Stream::Error, graph.text + "}\n");
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(Op),
    Arguments(Block),
}

struct Graph<'a> {
    pass: &'a ViewOpGraph,
    ir: &'a Ir,
    text: String,
    nodes: FxHashMap<Node, usize>,
}

impl Graph<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        self.text.extend([&"  ".repeat(depth), text, "\n"]);
    }

    fn add_node(&mut self, node: Node, depth: usize, rows: &[String]) {
        let number = self.nodes.len();
        self.nodes.insert(node, number);
        let rows: Vec<&str> = rows.iter().map(String::as_str).filter(|row| !row.is_empty()).collect();
        self.line(depth, &format!("v{number} [label = \"{{{}}}\"];", rows.join("|")));
    }

    fn op(&mut self, op: Op, depth: usize) {
        let ir = self.ir;
        let mut title = escaped(op.name(ir).as_str()) + "\\l";
        if self.pass.print_attrs {
            for (name, value) in op.attrs(ir).entries() {
                title += &format!("{}: {}\\l", escaped(name), self.shortened(&value.to_string()));
            }
        }
        let operands = ports("in", (0..op.operands(ir).len()).map(|index| index.to_string()));
        let rows = [operands, title, self.values(op.results(ir))];
        if op.regions(ir).iter().all(|region| region.is_empty(ir)) {
            return self.add_node(Node::Op(op), depth, &rows);
        }
        self.line(depth, &format!("subgraph cluster_op{} {{", self.nodes.len()));
        self.add_node(Node::Op(op), depth + 1, &rows);
        for (index, block) in op.regions(ir).iter().flat_map(|region| region.blocks(ir)).enumerate() {
            stack::grow(|| self.block(block, self.nodes[&Node::Op(op)], index, depth + 1));
        }
        self.line(depth, "}");
    }

    fn block(&mut self, block: Block, owner: usize, index: usize, depth: usize) {
        self.line(depth, &format!("subgraph cluster_op{owner}_block{index} {{"));
        if !block.arguments(self.ir).is_empty() {
            self.add_node(
                Node::Arguments(block),
                depth + 1,
                &["arguments".into(), self.values(block.arguments(self.ir))],
            );
        }
        for op in block.ops(self.ir) {
            self.op(op, depth + 1);
        }
        self.line(depth, "}");
    }

    fn values(&self, values: &[Value]) -> String {
        let label = |(index, value): (usize, &Value)| match self.pass.print_result_types {
            true => self.shortened(&value.ty(self.ir).to_string()),
            false => index.to_string(),
        };
        ports("out", values.iter().enumerate().map(label))
    }

    fn shortened(&self, text: &str) -> String {
        match text.char_indices().nth(self.pass.max_label_len) {
            Some((end, _)) => escaped(&text[..end]) + "...",
            None => escaped(text),
        }
    }

    fn data_flow_edges(&mut self, op: Op) {
        let ir = self.ir;
        let own = self.nodes[&Node::Op(op)];
        for (index, operand) in op.operands(ir).iter().enumerate() {
            let (node, port) = match operand.definition(ir) {
                Definition::Result(producer, port) => (Node::Op(producer), port),
                Definition::Argument(block, port) => (Node::Arguments(block), port),
                Definition::Outside => continue,
            };
            if let Some(source) = self.nodes.get(&node) {
                self.text += &format!("  v{source}:out{port}:s -> v{own}:in{index}:n;\n");
            }
        }
    }

    fn control_flow_edges(&mut self, op: Op) {
        let ir = self.ir;
        let own = self.nodes[&Node::Op(op)];
        let targets = op.next(ir).into_iter().chain(op.successors(ir).iter().filter_map(|block| block.first_op(ir)));
        for target in targets {
            if let Some(target) = self.nodes.get(&Node::Op(target)) {
                self.text += &format!("  v{own} -> v{target} [style = dashed];\n");
            }
        }
    }
}

/// A row of fields that edges can attach to, or nothing if there are no `labels`.
fn ports(prefix: &str, labels: impl Iterator<Item = String>) -> String {
    let fields: Vec<String> = labels.enumerate().map(|(index, label)| format!("<{prefix}{index}> {label}")).collect();
    if fields.is_empty() { String::new() } else { format!("{{{}}}", fields.join("|")) }
}

/// `text` as plain text in the label of a record.
fn escaped(text: &str) -> String {
    let mut label = String::new();
    for next in text.chars() {
        match next {
            '&' => label += "&amp;",
            '"' | '\\' | '{' | '}' | '|' | '<' | '>' => label.extend(['\\', next]),
            _ if next.is_control() => label.push(char::REPLACEMENT_CHARACTER),
            _ => label.push(next),
        }
    }
    label
}
