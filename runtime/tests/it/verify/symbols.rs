use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef::symbols::{SymbolIndex, Visibility};

use super::{find, parse};

const NESTED: &str = r#"
module @library {
  "x.target"() {sym_name = "f"} : () -> ()
  "x.taken"() {sym_name = "f_0"} : () -> ()
  "x.near"() {uses = [{deep = @f}, tensor<1xi8, @f>, @f_0]} : () -> ()
  module { "x.unrelated"() {use = @f} : () -> () }
}
"x.far"() {inner = @library::@f, own = @f} : () -> ()"#;

fn attrs(ir: &Ir, module: Op, name: &str) -> String {
    find(ir, module, name).attrs(ir).to_string()
}

#[test]
fn references_resolve_from_the_nearest_table() {
    let (ir, module) = parse(NESTED);
    let (op, mut tables) = (|name| find(&ir, module, name), SymbolTables::new());
    let (flat, nested) = (SymbolRefAttr::new("f".into(), &[]), SymbolRefAttr::new("library".into(), &["f".into()]));
    for (from, reference, is_found) in [
        ("near", flat, true),
        ("far", nested, true),
        ("far", flat, false),
        ("unrelated", flat, false),
        ("near", nested, false),
    ] {
        let expected = is_found.then(|| op("target"));
        assert_eq!(tables.resolve(&ir, op(from), reference), expected, "{reference} from {from}");
        assert_eq!(op(from).resolve_symbol(&ir, reference), expected);
    }
}

#[test]
fn uses_are_found_and_replaced_at_any_depth() {
    let (mut ir, module) = parse(NESTED);
    let target = find(&ir, module, "target");
    let users: Vec<Op> = target.uses_of_symbol(&ir, module).unwrap().iter().map(|found| found.op).collect();
    assert_eq!(users, ["near", "near", "far"].map(|name| find(&ir, module, name)));

    ir.replace_symbol_uses(target, "g".into(), module).unwrap();
    assert_eq!(attrs(&ir, module, "near"), "{uses = [{deep = @g}, tensor<1xi8, @g>, @f_0]}");
    assert_eq!(attrs(&ir, module, "far"), "{inner = @library::@g, own = @f}");
    assert_eq!(attrs(&ir, module, "unrelated"), "{use = @f}");
}

#[test]
fn renaming_and_inserting_keep_names_distinct() {
    let (mut ir, module) = parse(NESTED);
    let target = find(&ir, module, "target");
    let mut index = SymbolIndex::new(&ir, target.parent(&ir).unwrap());
    assert!(index.rename(&mut ir, target, "f_0".into()).is_err());
    assert_eq!(index.rename_to_unique(&mut ir, target, &[]), Ok("f_1".into()));
    assert_eq!([index.get("f".into()), index.get("f_1".into())], [None, Some(target)]);

    let newcomer = ModuleOp::create(&mut ir, Location::UNKNOWN);
    newcomer.set_sym_name(&mut ir, "f_1");
    ir.set_visibility(*newcomer, Visibility::Private);
    let newcomer = index.insert(&mut ir, *newcomer).unwrap();
    assert_eq!((newcomer.symbol_name(&ir), newcomer.visibility(&ir)), (Some("f_1_0".into()), Visibility::Private));
    assert_eq!(module.verify(&ir), Ok(()));
}

#[test]
fn an_unknown_op_that_might_be_a_table_hides_uses() {
    let (mut ir, module) = parse(r#""x.target"() {sym_name = "f"} : () -> ()  "x.opaque"() ({}) : () -> ()"#);
    let target = find(&ir, module, "target");
    assert_eq!(target.uses_of_symbol(&ir, module), None);
    assert!(SymbolIndex::new(&ir, module).rename(&mut ir, target, "g".into()).is_err());
    assert_eq!(target.symbol_name(&ir), Some("f".into()));
}
