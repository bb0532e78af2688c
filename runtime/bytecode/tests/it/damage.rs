//! Files that are cut off, damaged or hostile.

use opdef::Ir;

use crate::{bytecode, exact_text, open_context, refusal};

const SOURCE: &str = r#"
    module @m attributes {a.all = [1 : i70, dense<[1, 2]> : tensor<2xi8>, dense_resource<r> : tensor<1xi8>, memref<2xf32>]} {
      "a.loop"(%x) ({
      ^entry(%y: i8 loc(fused["a":1:2, "name"])):
        "a.jump"(%y, %x)[^exit] <{weight = 2}> : (i8, i8) -> ()
      ^exit:
        "a.end"(%x) : (i8) -> ()
      }) : (i8) -> ()
      %x = "a.one"() : () -> i8
    }
    {-# dialect_resources: { builtin: { r: "0x0400000001" } }, external_resources: { tool: { note: "x" } } #-}"#;

fn number(value: u64) -> Vec<u8> {
    if value < 128 { vec![(value as u8) << 1 | 1] } else { [&[0], &value.to_le_bytes()[..]].concat() }
}

fn numbers(values: &[u64]) -> Vec<u8> {
    values.iter().copied().flat_map(number).collect()
}

/// A file with the one op name `builtin.module`, the given builtin attributes, and `ops` as its section of ops.
fn file(attrs: &[&[u64]], ops: &[u8]) -> Vec<u8> {
    let entries: Vec<Vec<u8>> = attrs.iter().map(|attr| numbers(attr)).collect();
    let count = entries.len() as u64;
    let sizes: Vec<u64> = entries.iter().map(|entry| (entry.len() as u64) << 1 | 1).collect();
    let sections = [
        (0, [&numbers(&[2, 7, 8])[..], b"builtin\0module\0"].concat()),
        (1, numbers(&[1, 0, 1, 0, 1, 3])),
        (2, entries.concat()),
        (3, numbers(&[&[count, 0, 0, count], &sizes[..]].concat())),
        (4, ops.to_vec()),
        (8, numbers(&[0])),
    ];
    let sections = sections.map(|(id, data)| [vec![id], number(data.len() as u64), data].concat());
    [b"ML\xEFR\x0Dtest\0".to_vec(), sections.concat()].concat()
}

const UNKNOWN_LOCATION: &[u64] = &[15];

/// One op at the location 0, with one region whose contents follow.
fn op_with_region(region: &[u64]) -> Vec<u8> {
    [numbers(&[2, 0]), vec![0x10], numbers(&[0, 2]), numbers(region)].concat()
}

#[test]
fn every_prefix_is_called_cut_off() {
    let bytes = bytecode(open_context(), SOURCE);
    for len in 0..bytes.len() {
        let message = refusal(open_context(), &bytes[..len]);
        assert!(
            message.starts_with(&format!("test.mlirbc:0:0: error: the bytecode is cut off at offset {len}:")),
            "{message}"
        );
    }
}

#[test]
fn any_changed_byte_is_read_or_refused_with_an_offset() {
    let bytes = bytecode(open_context(), SOURCE);
    let context = std::sync::Arc::new(open_context());
    for (offset, &byte) in bytes.iter().enumerate() {
        for other in [0, 1, 0xFF, byte ^ 2, byte ^ 4, byte ^ 0x80] {
            let mut damaged = bytes.clone();
            damaged[offset] = other;
            let mut ir = Ir::new(context.clone());
            match opdef_bytecode::read(&mut ir, &damaged, "test.mlirbc") {
                Ok(top) => assert!(top.verify(&ir).is_err() || exact_text(&ir, top).contains("builtin.module")),
                Err(error) => assert!(error.message().contains(" at offset "), "{error}"),
            }
        }
    }
}

#[test]
fn a_later_version_is_named() {
    let message = refusal(open_context(), b"ML\xEFR\x0Fnew\0");
    assert!(
        message.ends_with("at offset 4: it has version 7, which is later than the latest known one, 6"),
        "{message}"
    );
}

#[test]
fn a_hand_made_file_is_read() {
    let mut ir = Ir::new(open_context());
    let top = opdef_bytecode::read(&mut ir, &file(&[UNKNOWN_LOCATION], &op_with_region(&[1, 0, 0])), "a").unwrap();
    assert_eq!(top.display(&ir).to_string(), "module {\n}\n");
}

#[test]
fn no_count_is_trusted() {
    const HUGE: u64 = 1 << 60;
    let no_ops = number(0);
    let cases = [
        (file(&[&[0, HUGE]], &no_ops), "its section or entry has 0 left"),
        (file(&[UNKNOWN_LOCATION], &op_with_region(&[HUGE])), "has no room for"),
        (file(&[UNKNOWN_LOCATION], &op_with_region(&[1, HUGE])), "has no room for"),
        (file(&[UNKNOWN_LOCATION], &op_with_region(&[1, 1, 0])), "defines fewer values"),
        (file(&[UNKNOWN_LOCATION], &op_with_region(&[1, 0, HUGE])), "its section or entry has 0 left"),
    ];
    for (bytes, wanted) in cases {
        let message = refusal(open_context(), &bytes);
        assert!(message.contains("is damaged at offset") && message.contains(wanted), "{message}");
    }
}

#[test]
fn an_entry_cannot_contain_itself() {
    assert!(refusal(open_context(), &file(&[&[0, 1, 1], &[0, 1, 0]], &number(0))).ends_with("contains itself"));
    let named_after_itself = file(&[&[11, 0, 1, 1]], &op_with_region(&[0]));
    assert!(refusal(open_context(), &named_after_itself).ends_with("expected the name of a file"));
}

#[test]
fn entries_have_the_limits_of_text() {
    let chain = |len: u64, link: fn(u64) -> Vec<u64>| {
        let entries: Vec<Vec<u64>> = (1..len).map(link).chain([vec![7]]).collect();
        refusal(open_context(), &file(&entries.iter().map(Vec::as_slice).collect::<Vec<_>>(), &number(0)))
    };
    assert!(chain(600, |next| vec![0, 1, next]).contains("nest past the limit of 512"));
    assert!(chain(100_000, |next| vec![0, 1, next]).contains("nest past the limit"));
    assert!(chain(60, |next| vec![0, 2, next, next]).contains("expands past the limit"));
}

#[test]
fn an_unknown_code_is_called_an_unknown_encoding() {
    let message = refusal(open_context(), &file(&[&[99]], &number(0)));
    assert!(
        message.ends_with("an attribute of the dialect 'builtin' is in a binary encoding that is unknown"),
        "{message}"
    );
}
