//! Writing bytecode. The functions that parse read it.

use std::sync::Mutex;

use opdef_bytecode::VERSION;

use crate::prelude::*;

handles! {
    MlirBytecodeWriterConfig("void");
}

/// The version that is asked for, if one is.
pub(crate) struct Config(Mutex<Option<i64>>);

owned! {
    MlirBytecodeWriterConfig => Config;
}

/// Returns false after a diagnostic if nothing can be written.
fn write(op: MlirOperation, version: Option<i64>, callback: MlirStringCallback, user_data: UserData) -> bool {
    let encode = |ir: &View<'_>| {
        let op = ir.get(op);
        if let Some(version) = version.filter(|&version| u64::try_from(version) != Ok(VERSION)) {
            let message = format_args!("unsupported version requested {version}, must be {VERSION}");
            return Err(op.plain_error(ir, message));
        }
        opdef_bytecode::write(ir, op)
    };
    let Some(bytes) = op.context().check(encode) else { return false };
    required(callback)(MlirStringRef::to(&bytes), user_data);
    true
}

export!(
    fn mlirBytecodeWriterConfigCreate() -> MlirBytecodeWriterConfig {
        MlirBytecodeWriterConfig::new(Config(Mutex::default()))
    }

    fn mlirBytecodeWriterConfigDestroy(config: MlirBytecodeWriterConfig) {
        config.destroy()
    }

    /// Writing fails for any version but the current one, which is 6.
    fn mlirBytecodeWriterConfigDesiredEmitVersion(config: MlirBytecodeWriterConfig, version: i64) {
        *lock(&config.object().0) = Some(version)
    }

    fn mlirOperationWriteBytecode(op: MlirOperation, callback: MlirStringCallback, user_data: UserData) {
        write(op, None, callback, user_data);
    }

    fn mlirOperationWriteBytecodeWithConfig(
        op: MlirOperation,
        config: MlirBytecodeWriterConfig,
        callback: MlirStringCallback,
        user_data: UserData,
    ) -> MlirLogicalResult {
        let version = *lock(&config.object().0);
        write(op, version, callback, user_data).into()
    }
);
