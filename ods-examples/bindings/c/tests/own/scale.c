// Many ops, many modules in one context, and several threads on it.
#include <malloc.h>
#include <pthread.h>

#include "../common.h"

static MlirContext context;

// A module of functions that each multiply their argument by `length` equal constants.
static MlirModule build(int functions, int length) {
  MlirLocation here = mlirLocationUnknownGet(context);
  MlirType i32 = mlirIntegerTypeGet(context, 32);
  MlirModule module = mlirModuleCreateEmpty(here);
  for (int function = 0; function < functions; ++function) {
    MlirBlock body = mlirBlockCreate(1, &i32, &here);
    MlirValue value = mlirBlockGetArgument(body, 0);
    for (int step = 0; step < length; ++step) {
      MlirValue two = result(
          append(body, CREATE("arith.constant", .attributes = {named(context, "value", "2 : i32")}, .results = {i32})));
      value = result(append(body, CREATE("arith.muli", .operands = {value, two}, .results = {i32})));
    }
    append(body, CREATE("func.return", .operands = {value}));
    char name[32];
    snprintf(name, sizeof name, "\"f%d\"", function);
    append(mlirModuleGetBody(module),
           CREATE("func.func", .regions = {regionOf(body)},
                  .attributes = {named(context, "sym_name", name), named(context, "function_type", "(i32) -> i32")}));
  }
  return module;
}

static void optimize(int functions, int length) {
  MlirModule module = build(functions, length);
  MlirValue two = result(nth(bodyOf(nth(mlirModuleGetBody(module), functions - 1)), 0));
  CHECK(mlirOperationVerify(mlirModuleGetOperation(module)) && runPasses(module, "func.func(cse)"));
  int uses = 0;
  for (MlirOpOperand use = mlirValueGetFirstUse(two); !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use))
    ++uses;
  CHECK(uses == length);
  mlirModuleDestroy(module);
}

static void *work(void *unused) {
  for (int round = 0; round < 3; ++round) optimize(4, 300);
  return NULL;
}

static size_t allocatedAfter(int rounds) {
  while (rounds--) optimize(2, 100);
  struct mallinfo2 info = mallinfo2();
  return info.uordblks + info.hblkhd;
}

int main(void) {
  context = newContext();
  // Each round makes 400 ops, so a leak of 50 bytes for each would show.
  size_t warm = allocatedAfter(50);
  CHECK(allocatedAfter(150) < warm + 3000000);

  optimize(1, 10000);
  mlirContextEnableMultithreading(context, true);
  pthread_t threads[3];
  for (int index = 0; index < 3; ++index) pthread_create(&threads[index], NULL, work, NULL);
  for (int index = 0; index < 3; ++index) pthread_join(threads[index], NULL);
  mlirContextDestroy(context);
}
