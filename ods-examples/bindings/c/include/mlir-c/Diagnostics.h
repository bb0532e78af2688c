// Diagnostics and their handlers.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIAGNOSTICS_H
#define MLIR_C_DIAGNOSTICS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t MlirDiagnosticHandlerID;

/// A diagnostic or one of its notes. It is valid only while the handler runs.
typedef struct MlirDiagnostic {
  void *ptr;
} MlirDiagnostic;

typedef enum MlirDiagnosticSeverity {
  MlirDiagnosticError = 0,
  MlirDiagnosticWarning = 1,
  MlirDiagnosticNote = 2,
  MlirDiagnosticRemark = 3
} MlirDiagnosticSeverity;

/// Returns success if it has dealt with the diagnostic, and failure to pass it on.
typedef MlirLogicalResult (*MlirDiagnosticHandler)(MlirDiagnostic diagnostic, void *user_data);

/// Prints the message, without its location, severity or notes.
extern void mlirDiagnosticPrint(MlirDiagnostic diagnostic, MlirStringCallback callback, void *user_data);
extern MlirLocation mlirDiagnosticGetLocation(MlirDiagnostic diagnostic);
extern MlirDiagnosticSeverity mlirDiagnosticGetSeverity(MlirDiagnostic diagnostic);
extern intptr_t mlirDiagnosticGetNumNotes(MlirDiagnostic diagnostic);
extern MlirDiagnostic mlirDiagnosticGetNote(MlirDiagnostic diagnostic, intptr_t position);

/// The newest handler is asked first. An error that none takes goes to the standard error. `release` is called when
/// the handler is detached or the context is destroyed.
extern MlirDiagnosticHandlerID mlirContextAttachDiagnosticHandler(
    MlirContext context,
    MlirDiagnosticHandler handler,
    void *user_data,
    OpdefUserDataCallback release);
extern void mlirContextDetachDiagnosticHandler(MlirContext context, MlirDiagnosticHandlerID id);

/// In a verifier that then fails, this is the verifier's message.
extern void mlirEmitError(MlirLocation location, const char *message);

#ifdef __cplusplus
}
#endif

#endif
