// Bytecode reads back, and a version from the future is refused.
#include "../common.h"

static char bytes[4096];
static size_t length;

static void collect(MlirStringRef part, void *unused) {
  CHECK(length + part.length <= sizeof bytes);
  memcpy(bytes + length, part.data, part.length);
  length += part.length;
}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *unused) { return mlirLogicalResultSuccess(); }

int main(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  MlirModule module = mlirModuleCreateParse(context, S("module @model attributes {a.b = dense<[1, 2]> : tensor<2xi8>} {}"));
  mlirOperationWriteBytecode(mlirModuleGetOperation(module), collect, NULL);
  MlirModule copy = mlirModuleCreateParse(context, mlirStringRefCreate(bytes, length));
  SHOW(copy);

  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  for (int version = 6; version < 8; version++) {
    length = 0;
    mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
    SHOW(mlirOperationWriteBytecodeWithConfig(mlirModuleGetOperation(module), config, collect, NULL));
  }

  mlirBytecodeWriterConfigDestroy(config);
  mlirModuleDestroy(copy);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
}
