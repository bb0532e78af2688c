//! The command-line flags.

use opdef::{Diagnostic, Driver, Location};

use crate::{Irdl, export, load};

/// Gives a driver the `irdl` dialect and the flags `-irdl-file` and `-export-irdl`.
pub fn add_flags(driver: Driver) -> Driver {
    driver
        .dialect(Irdl)
        .load_flag("irdl-file", "FILE", "Load the dialects that an IRDL file defines", |context, path| {
            let unreadable =
                |error| Diagnostic::error(Location::UNKNOWN, format_args!("cannot read '{path}': {error}"));
            load(context, &std::fs::read(path).map_err(unreadable)?, path)
        })
        .print_flag(
            "export-irdl",
            "DIALECT[:NAME]",
            "Print a dialect as IRDL, under any name",
            |context, value, warnings| {
                let (dialect, name) = value.split_once(':').unwrap_or((value, value));
                let exported = export(context, dialect, name)?;
                warnings.extend(exported.warnings);
                Ok(exported.text)
            },
        )
}
