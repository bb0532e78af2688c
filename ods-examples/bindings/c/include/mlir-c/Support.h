// Strings, results, type identifiers and thread pools.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_SUPPORT_H
#define MLIR_C_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For the headers of libraries that build on this one.
#define MLIR_CAPI_EXPORTED
#define MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Name, Namespace) \
  MlirDialectHandle mlirGetDialectHandle__##Namespace##__(void)

#ifdef __cplusplus
extern "C" {
#endif

/// Threads that several contexts can share.
typedef struct MlirLlvmThreadPool {
  void *ptr;
} MlirLlvmThreadPool;

/// Identifies a kind of op, type, attribute, trait, interface or pass.
typedef struct MlirTypeID {
  const void *ptr;
} MlirTypeID;
static inline bool mlirTypeIDIsNull(MlirTypeID handle) { return !handle.ptr; }

/// Makes identifiers that last as long as it does.
typedef struct MlirTypeIDAllocator {
  void *ptr;
} MlirTypeIDAllocator;

/// Bytes that someone else owns, and that need no terminating zero. Those that a function returns have one, and
/// stay until the process ends.
typedef struct MlirStringRef {
  const char *data;
  size_t length;
} MlirStringRef;

/// Success, or failure if the value is zero.
typedef struct MlirLogicalResult {
  int8_t value;
} MlirLogicalResult;

/// Receives a piece of text, which is valid only during the call.
typedef void (*MlirStringCallback)(MlirStringRef text, void *user_data);

/// Sets up or releases the user data of other callbacks. It may be null.
typedef void (*OpdefUserDataCallback)(void *user_data);

/// Refers to the bytes before the first zero, and does not copy them.
extern MlirStringRef mlirStringRefCreateFromCString(const char *text);
extern bool mlirStringRefEqual(MlirStringRef lhs, MlirStringRef rhs);

/// The threads start when they are first needed.
extern MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void);
extern void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool);

/// The identifier that an address stands for.
extern MlirTypeID mlirTypeIDCreate(const void *address);
extern bool mlirTypeIDEqual(MlirTypeID lhs, MlirTypeID rhs);
extern size_t mlirTypeIDHashValue(MlirTypeID id);
extern MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);
extern void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator);
extern MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator);

static inline MlirStringRef mlirStringRefCreate(const char *data, size_t length) {
  MlirStringRef text = {data, length};
  return text;
}
static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult result = {1};
  return result;
}
static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult result = {0};
  return result;
}
static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) { return result.value != 0; }
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) { return result.value == 0; }

#ifdef __cplusplus
}
#endif

#endif
