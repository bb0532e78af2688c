//! Regions.

use std::sync::Mutex;

use crate::prelude::*;

export!(
    /// The caller owns the region.
    fn mlirRegionCreate() -> MlirRegion {
        MlirRegion::new(Mutex::default())
    }

    /// Destroys a region that no op has taken, with its blocks.
    fn mlirRegionDestroy(region: MlirRegion) {
        if !region.is_null() {
            require!(region.try_open().is_none(), "the region belongs to an op");
            region.clear();
            region.destroy();
        }
    }

    fn mlirRegionEqual(lhs: MlirRegion, rhs: MlirRegion) -> bool {
        lhs == rhs
    }

    fn mlirRegionGetFirstBlock(region: MlirRegion) -> MlirBlock {
        region.first_block()
    }

    fn mlirRegionGetNextInOperation(region: MlirRegion) -> MlirRegion {
        if region.is_loose() {
            return MlirRegion::default();
        }
        region.read(|ir, region| {
            ir.wrap_optional(region.parent(ir).and_then(|op| op.regions(ir).get(region.index(ir) + 1).copied()))
        })
    }

    fn mlirRegionAppendOwnedBlock(region: MlirRegion, block: MlirBlock) {
        region.insert(&[block], MlirBlock::default())
    }

    /// Takes time for each block of the region.
    fn mlirRegionInsertOwnedBlock(region: MlirRegion, position: isize, block: MlirBlock) {
        let mut places = region.blocks();
        places.push(MlirBlock::default());
        region.insert(&[block], at(&places, position));
    }

    /// With a null reference, the block becomes the first.
    fn mlirRegionInsertOwnedBlockAfter(region: MlirRegion, reference: MlirBlock, block: MlirBlock) {
        require!(reference.is_null() || reference.region() == region, "the reference block is not in the region");
        region.insert(&[block], if reference.is_null() { region.first_block() } else { reference.next() });
    }

    /// With a null reference, the block becomes the last.
    fn mlirRegionInsertOwnedBlockBefore(region: MlirRegion, reference: MlirBlock, block: MlirBlock) {
        region.insert(&[block], reference);
    }

    /// Destroys the blocks of `target`, and moves those of `source` there.
    fn mlirRegionTakeBody(target: MlirRegion, source: MlirRegion) {
        require!(target != source, "a region cannot take its own body");
        // The source may lie inside the target, so its blocks leave first.
        let blocks = source.blocks();
        blocks.iter().rev().for_each(|block| block.detach());
        target.clear();
        target.insert(&blocks, MlirBlock::default());
    }
);
