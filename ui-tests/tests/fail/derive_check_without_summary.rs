use opdef::prelude::*;

#[derive(TypeConstraint)]
#[constraint(check = |ty| ty.width() > 8)]
struct Wide(AnyInteger);

fn main() {}
