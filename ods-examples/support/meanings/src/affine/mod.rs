//! The meanings of the `affine` dialect.

mod axis;
mod for_op;
mod if_op;
mod linearize;
mod load_store;
mod maps;
mod parallel;
mod reduction;

use opdef_affine::YieldOp;
use opdef_interpret::Meanings;

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(maps::apply).add(maps::min).add(maps::max);
    meanings.add(linearize::delinearize).add(linearize::linearize);
    meanings.add(for_op::for_loop).add(parallel::parallel).add(if_op::conditional).add(crate::exit::<YieldOp>);
    meanings.add(load_store::load).add(load_store::store).add(load_store::vector_load).add(load_store::vector_store);
    meanings.add(load_store::prefetch).add(load_store::dma_start).add(load_store::dma_wait);
}
