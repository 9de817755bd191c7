//! Any text is refused, or is a sheet that reads back as itself.
#![no_main]

use astragal_engine::Sheet;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(sheet) = Sheet::from_toml(text) {
        assert_eq!(Sheet::from_toml(&sheet.to_toml()), Ok(sheet));
    }
});
