//! Rule files: reading, writing back, compiling, and the first steps of the walk.
#![no_main]

use trapped_knight_catalog::Definition;
use trapped_knight_walker::Walk;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(definition) = Definition::read(bytes) else { return };
    assert_eq!(Definition::from_toml(&definition.to_string()).ok().as_ref(), Some(&definition));
    if let Some(setup) = definition.compile().ok().and_then(|sequence| sequence.setup().cloned()) {
        let mut walk = Walk::new(&setup).expect("a compiled walk can start");
        let _ =
            walk.advance(5).and_then(|_| walk.explain()).map(|explanation| explanation.to_string());
    }
});
