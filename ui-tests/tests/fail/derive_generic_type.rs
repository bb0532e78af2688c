use opdef::prelude::*;

#[derive(Type)]
struct BoxType<T> {
    content: T,
}

fn main() {}
