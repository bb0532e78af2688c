//! Stops every panic at the boundary.

use std::any::Any;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// What the caller did wrong.
struct Misuse(String);

/// Ends the running call. This skips the panic hook, as [`guard`] prints the message.
#[cold]
pub(crate) fn raise(message: String) -> ! {
    resume_unwind(Box::new(Misuse(message)))
}

/// Runs the body of the API function `name`. If that unwinds, this says why and returns null, zero, false or failure.
pub(crate) fn guard<R: Default>(name: &str, body: impl FnOnce() -> R) -> R {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        // `eprintln!` would panic if the stream is closed.
        let _ = writeln!(std::io::stderr(), "opdef: {name}: {}", reason(&*payload));
        crate::context::fail_callback();
        R::default()
    })
}

fn reason(payload: &(dyn Any + Send)) -> &str {
    if let Some(Misuse(message)) = payload.downcast_ref() {
        return message;
    }
    if let Some(message) = payload.downcast_ref::<String>() {
        return message;
    }
    // The runtime has one payload that is no message.
    payload.downcast_ref::<&str>().copied().unwrap_or("a pass reached outside the op that it runs on")
}
