//! Locations.

use std::ffi::{c_int, c_uint};

use opdef::{Attribute, Location, LocationKind};

use crate::prelude::*;

/// A part of a location, which must be of the kind that has it.
macro_rules! part {
    ($location:ident, $kind:ident, $field:ident) => {
        match $location.get().kind() {
            LocationKind::$kind { $field, .. } => $field,
            _ => misuse!("{} is another kind of location", $location.get()),
        }
    };
}

macro_rules! kinds {
    ($($kind:ident $name:literal: $is:ident, $id:ident;)*) => {
        export! {$(
            fn $is(location: MlirLocation) -> bool { matches!(location.get().kind(), LocationKind::$kind { .. }) }
            fn $id() -> MlirTypeID { MlirTypeID::named(concat!("#builtin.", $name)) }
        )*}
    };
}

uniqued!(MlirLocation: mlirLocationGetContext, mlirLocationEqual, mlirLocationPrint);

kinds! {
    File "file_line_range": mlirLocationIsAFileLineColRange, mlirLocationFileLineColRangeGetTypeID;
    CallSite "call_site_loc": mlirLocationIsACallSite, mlirLocationCallSiteGetTypeID;
    Fused "fused_loc": mlirLocationIsAFused, mlirLocationFusedGetTypeID;
    Named "name_loc": mlirLocationIsAName, mlirLocationNameGetTypeID;
}

export!(
    fn mlirLocationGetAttribute(location: MlirLocation) -> MlirAttribute {
        location.wrap(location.get())
    }

    /// Returns null if the attribute is no location.
    fn mlirLocationFromAttribute(attr: MlirAttribute) -> MlirLocation {
        attr.wrap_optional(attr.get().cast())
    }

    fn mlirLocationUnknownGet(context: MlirContext) -> MlirLocation {
        context.object().wrap(Location::UNKNOWN)
    }

    fn mlirLocationFileLineColGet(
        context: MlirContext,
        file: MlirStringRef,
        line: c_uint,
        column: c_uint,
    ) -> MlirLocation {
        context.object().wrap(Location::file(file.intern(), line, column))
    }

    fn mlirLocationFileLineColRangeGet(
        context: MlirContext,
        file: MlirStringRef,
        line: c_uint,
        column: c_uint,
        end_line: c_uint,
        end_column: c_uint,
    ) -> MlirLocation {
        context.object().wrap(Location::file_range(file.intern(), (line, column), (end_line, end_column)))
    }

    fn mlirLocationFileLineColRangeGetFilename(location: MlirLocation) -> MlirIdentifier {
        location.wrap(part!(location, File, file))
    }

    fn mlirLocationFileLineColRangeGetStartLine(location: MlirLocation) -> c_int {
        part!(location, File, line).cast_signed()
    }

    fn mlirLocationFileLineColRangeGetStartColumn(location: MlirLocation) -> c_int {
        part!(location, File, column).cast_signed()
    }

    fn mlirLocationFileLineColRangeGetEndLine(location: MlirLocation) -> c_int {
        part!(location, File, end_line).cast_signed()
    }

    fn mlirLocationFileLineColRangeGetEndColumn(location: MlirLocation) -> c_int {
        part!(location, File, end_column).cast_signed()
    }

    fn mlirLocationCallSiteGet(callee: MlirLocation, caller: MlirLocation) -> MlirLocation {
        callee.wrap(Location::call_site(callee.get(), caller.get()))
    }

    fn mlirLocationCallSiteGetCallee(location: MlirLocation) -> MlirLocation {
        location.wrap(part!(location, CallSite, callee))
    }

    fn mlirLocationCallSiteGetCaller(location: MlirLocation) -> MlirLocation {
        location.wrap(part!(location, CallSite, caller))
    }

    /// `metadata` may be null. Without it, a single location stays as it is.
    fn mlirLocationFusedGet(
        context: MlirContext,
        length: isize,
        locations: Const<MlirLocation>,
        metadata: MlirAttribute,
    ) -> MlirLocation {
        context.object().wrap(Location::fused(&locations.targets(length), metadata.optional()))
    }

    fn mlirLocationFusedGetNumLocations(location: MlirLocation) -> c_uint {
        if let LocationKind::Fused { locations, .. } = location.get().kind() { locations.len() as c_uint } else { 0 }
    }

    /// `parts` needs room for them all.
    fn mlirLocationFusedGetLocations(location: MlirLocation, parts: Mut<MlirLocation>) {
        if let LocationKind::Fused { locations, .. } = location.get().kind() {
            parts.write(&locations.iter().map(|&part| location.wrap(part)).collect::<Vec<_>>());
        }
    }

    fn mlirLocationFusedGetMetadata(location: MlirLocation) -> MlirAttribute {
        let metadata: Option<Attribute> = part!(location, Fused, metadata);
        location.wrap_optional(metadata)
    }

    /// `child` may be null.
    fn mlirLocationNameGet(context: MlirContext, name: MlirStringRef, child: MlirLocation) -> MlirLocation {
        context.object().wrap(Location::named(name.intern(), child.optional().unwrap_or_default()))
    }

    fn mlirLocationNameGetName(location: MlirLocation) -> MlirIdentifier {
        location.wrap(part!(location, Named, name))
    }

    fn mlirLocationNameGetChildLoc(location: MlirLocation) -> MlirLocation {
        location.wrap(part!(location, Named, child))
    }
);
