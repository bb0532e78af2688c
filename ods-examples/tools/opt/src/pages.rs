//! Runs the Rust examples in the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    bytecode: "docs/bytecode.md",
    dataflow: "docs/dataflow.md",
    definitions: "docs/definitions.md",
    effects: "docs/effects.md",
    embedding: "docs/embedding.md",
    formats: "docs/formats.md",
    llvm: "docs/llvm.md",
    lowering: "docs/lowering.md",
    meaning: "docs/meaning.md",
    pdl: "docs/pdl.md",
    rewriting: "docs/rewriting.md",
    run_time: "docs/run-time.md",
    slots: "docs/slots.md",
    tool: "docs/tool.md",
    transform: "docs/transform.md",
    types: "docs/types.md",
    verifying: "docs/verifying.md",
}
