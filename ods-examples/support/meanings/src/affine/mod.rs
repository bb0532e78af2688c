//! The meanings of the `affine` dialect.

mod access;
mod control;
mod grid;
mod maps;
mod reduction;

use opdef_affine::YieldOp;
use opdef_interpret::Meanings;

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(maps::apply).add(maps::min).add(maps::max);
    meanings.add(grid::delinearize).add(grid::linearize);
    meanings.add(control::for_loop).add(control::parallel).add(control::conditional).add(crate::exit::<YieldOp>);
    meanings.add(access::load).add(access::store).add(access::vector_load).add(access::vector_store);
    meanings.add(access::prefetch).add(access::dma_start).add(access::dma_wait);
}
