// Random edits of a forest of ops and blocks, some of them isolated from above. Handles and uses must survive each
// move.
#include "../common.h"

enum { OPS = 24, BLOCKS = 10, STEPS = 3000 };

static MlirOperation ops[OPS];
static MlirBlock blocks[BLOCKS];

static unsigned pick(unsigned bound) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 33) % bound;
}

static MlirValue valueAt(unsigned index) {
  return index < OPS ? result(ops[index]) : mlirBlockGetArgument(blocks[index - OPS], 0);
}

static int numberOf(const void *handle) {
  for (int index = 0; index < OPS + BLOCKS; ++index) {
    const void *owner = index < OPS ? ops[index].ptr : blocks[index - OPS].ptr;
    if (handle == owner || handle == valueAt(index).ptr) return index;
  }
  return handle ? -2 : -1;
}

// Whether `inner` is or lies in the op or the block at `outer`.
static bool isInside(MlirBlock inner, const void *outer) {
  while (inner.ptr && inner.ptr != outer) {
    MlirOperation parent = mlirBlockGetParentOperation(inner);
    if (!parent.ptr) return false;
    if (parent.ptr == outer) return true;
    inner = mlirOperationGetBlock(parent);
  }
  return inner.ptr;
}

static void edit(void) {
  MlirOperation op = ops[pick(OPS)];
  MlirBlock block = blocks[pick(BLOCKS)];
  MlirValue value = valueAt(pick(OPS + BLOCKS));
  switch (pick(8)) {
  case 0:
    return mlirOperationSetOperand(op, pick(2), value);
  case 1:
    return mlirOperationSetSuccessor(op, 0, block);
  case 2:
    // MLIR does not end if the two are the same.
    if (!mlirValueEqual(value, result(op))) mlirValueReplaceAllUsesOfWith(value, result(op));
    return;
  case 3:
    return mlirOperationDestroy(mlirOperationClone(op));
  case 4:
  case 5:
    if (mlirOperationGetBlock(op).ptr) mlirOperationRemoveFromParent(op);
    if (!isInside(block, op.ptr)) mlirBlockInsertOwnedOperation(block, 0, op);
    return;
  default:
    if (mlirBlockGetParentRegion(block).ptr) mlirBlockDetach(block);
    if (!isInside(mlirOperationGetBlock(op), block.ptr))
      mlirRegionAppendOwnedBlock(mlirOperationGetRegion(op, 0), block);
  }
}

static void describe(void) {
  for (MlirOperation *op = ops; op < ops + OPS; ++op)
    printf("%d:%d(%d,%d)[%d] ", numberOf(mlirOperationGetBlock(*op).ptr),
           numberOf(mlirOperationGetNextInBlock(*op).ptr), numberOf(mlirOperationGetOperand(*op, 0).ptr),
           numberOf(mlirOperationGetOperand(*op, 1).ptr), numberOf(mlirOperationGetSuccessor(*op, 0).ptr));
  for (MlirBlock *block = blocks; block < blocks + BLOCKS; ++block)
    printf("%d:%d ", numberOf(mlirBlockGetParentOperation(*block).ptr),
           numberOf(mlirBlockGetFirstOperation(*block).ptr));
  for (int index = 0; index < OPS + BLOCKS; ++index) {
    int uses = 0;
    for (MlirOpOperand use = mlirValueGetFirstUse(valueAt(index)); use.ptr; use = mlirOpOperandGetNextUse(use)) ++uses;
    printf("%d ", uses);
  }
  puts("");
}

int main(void) {
  MlirContext context = newContext();
  MlirLocation here = mlirLocationUnknownGet(context);
  MlirType i32 = mlirIntegerTypeGet(context, 32);
  for (int index = 0; index < BLOCKS; ++index) blocks[index] = mlirBlockCreate(1, &i32, &here);
  MlirValue first = mlirBlockGetArgument(blocks[0], 0);
  // Nothing is verified, so a module can have operands, results and successors too.
  for (int index = 0; index < OPS; ++index)
    ops[index] = CREATE(index % 2 ? "builtin.module" : "t.op", .operands = {first, first}, .results = {i32},
                        .regions = {mlirRegionCreate()}, .successors = {blocks[0]});
  for (int step = 1; step <= STEPS; ++step) {
    edit();
    if (step % 200 == 0) describe();
  }
  mlirContextDestroy(context);
}
