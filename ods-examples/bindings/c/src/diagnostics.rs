//! Handlers, and the diagnostics that they get.

use std::ffi::c_char;
use std::sync::Arc;

use opdef::syntax::PrintOptions;
use opdef::{Diagnostic, Ir, Location, Severity};

use crate::prelude::*;

handles! {
    /// A diagnostic or one of its notes. It is valid only while the handler runs.
    MlirDiagnostic("void");
}

enumeration! {
    MlirDiagnosticSeverity {
        MlirDiagnosticError => ERROR = 0,
        MlirDiagnosticWarning => WARNING = 1,
        MlirDiagnosticNote => NOTE = 2,
        MlirDiagnosticRemark => REMARK = 3,
    }
}

callbacks! {
    /// Returns success if it has dealt with the diagnostic, and failure to pass it on.
    MlirDiagnosticHandler(diagnostic: MlirDiagnostic, user_data: UserData) -> MlirLogicalResult;
}

type MlirDiagnosticHandlerID = u64;

/// A diagnostic that no longer refers to the IR.
pub(crate) struct Report {
    own: Text,
    notes: Vec<Text>,
}

#[derive(Clone)]
struct Text {
    severity: Severity,
    location: Location,
    message: String,
}

/// What a handle stands for.
pub(crate) struct Delivery {
    context: Context,
    text: Text,
    notes: Vec<MlirDiagnostic>,
}

owned! {
    MlirDiagnostic => Delivery;
}

struct Handler {
    id: MlirDiagnosticHandlerID,
    handle: extern "C" fn(MlirDiagnostic, UserData) -> MlirLogicalResult,
    resource: Resource,
}

#[derive(Default)]
pub(crate) struct Handlers {
    attached: Vec<Arc<Handler>>,
    last_id: MlirDiagnosticHandlerID,
}

impl Text {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self { severity: diagnostic.severity(), location: diagnostic.location(), message: diagnostic.message().into() }
    }
}

impl Report {
    /// As in MLIR, a diagnostic about an op of `ir` shows it in a note.
    pub(crate) fn new(ir: Option<&Ir>, diagnostic: &Diagnostic) -> Self {
        let own = Text::of(diagnostic);
        let mut notes = Vec::new();
        if let Some(ir) = ir
            && let Some(op) = diagnostic.op(ir)
        {
            let options = PrintOptions::new().generic(true).local_scope(true).elide_elements_above(Some(16));
            let text = op.display(ir).with(options).to_string();
            let separator = if text.contains('\n') { "\n" } else { "" };
            let message = format!("see current operation: {separator}{text}");
            notes.push(Text { severity: Severity::Note, location: own.location, message });
        }
        notes.extend(diagnostic.notes().iter().map(Text::of));
        Self { own, notes }
    }

    /// The reports for an error of the runtime and for its followers.
    pub(crate) fn all(ir: Option<&Ir>, diagnostic: &Diagnostic) -> Vec<Self> {
        let all = std::iter::once(diagnostic).chain(diagnostic.followers());
        all.filter(|diagnostic| !diagnostic.message().is_empty()).map(|diagnostic| Self::new(ir, diagnostic)).collect()
    }
}

impl Context {
    /// Offers each report to the handlers, newest first. No lock may be held.
    pub(crate) fn deliver(&self, reports: Vec<Report>) {
        for Report { own, notes } in reports {
            let delivery = |text, notes| Delivery { context: self.clone(), text, notes };
            let notes: Vec<_> = notes.into_iter().map(|note| MlirDiagnostic::new(delivery(note, Vec::new()))).collect();
            let handlers = lock(&self.handlers).attached.clone();
            let is_handled = MlirDiagnostic::lend(delivery(own.clone(), notes.clone()), |diagnostic| {
                handlers.iter().rev().any(|handler| (handler.handle)(diagnostic, handler.resource.data).is_success())
            });
            notes.into_iter().for_each(Owned::destroy);
            if !is_handled && own.severity == Severity::Error {
                let place = if own.location.is_unknown() { String::new() } else { format!("{}: ", own.location) };
                dump(format_args!("{place}error: {}", own.message));
            }
        }
    }

    /// The value of `result`. An error is delivered, at `location` if it has none.
    pub(crate) fn report<T>(&self, location: Location, result: opdef::Result<T>) -> Option<T> {
        result.map_err(|error| self.deliver(Report::all(None, &error.or_at(location)))).ok()
    }
}

export!(
    /// Prints the message, without its location, severity or notes.
    fn mlirDiagnosticPrint(diagnostic: MlirDiagnostic, callback: MlirStringCallback, user_data: UserData) {
        send(&diagnostic.object().text.message, callback, user_data);
    }

    fn mlirDiagnosticGetLocation(diagnostic: MlirDiagnostic) -> MlirLocation {
        let delivery = diagnostic.object();
        delivery.context.wrap(delivery.text.location)
    }

    fn mlirDiagnosticGetSeverity(diagnostic: MlirDiagnostic) -> MlirDiagnosticSeverity {
        match diagnostic.object().text.severity {
            Severity::Warning => MlirDiagnosticSeverity::WARNING,
            Severity::Note => MlirDiagnosticSeverity::NOTE,
            Severity::Remark => MlirDiagnosticSeverity::REMARK,
            _ => MlirDiagnosticSeverity::ERROR,
        }
    }

    fn mlirDiagnosticGetNumNotes(diagnostic: MlirDiagnostic) -> isize {
        count(&diagnostic.object().notes)
    }

    fn mlirDiagnosticGetNote(diagnostic: MlirDiagnostic, position: isize) -> MlirDiagnostic {
        at(&diagnostic.object().notes, position)
    }

    /// The newest handler is asked first. An error that none takes goes to the standard error. `release` is called when
    /// the handler is detached or the context is destroyed.
    fn mlirContextAttachDiagnosticHandler(
        context: MlirContext,
        handler: MlirDiagnosticHandler,
        user_data: UserData,
        release: OpdefUserDataCallback,
    ) -> MlirDiagnosticHandlerID {
        let context = context.object();
        let handle = required(handler);
        let mut handlers = lock(&context.handlers);
        handlers.last_id += 1;
        let id = handlers.last_id;
        handlers.attached.push(Arc::new(Handler { id, handle, resource: Resource::new(user_data, None, release) }));
        id
    }

    fn mlirContextDetachDiagnosticHandler(context: MlirContext, id: MlirDiagnosticHandlerID) {
        let context = context.object();
        // The user data is released once the lock is.
        let _detached: Vec<_> = lock(&context.handlers).attached.extract_if(.., |handler| handler.id == id).collect();
    }

    /// In a verifier that then fails, this is the verifier's message.
    fn mlirEmitError(location: MlirLocation, message: Const<c_char>) {
        let (context, location) = location.open();
        context.emit(Diagnostic::error(location, message.until_zero().text()));
    }
);
