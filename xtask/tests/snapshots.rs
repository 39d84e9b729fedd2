//! Asserts the same snapshots as `cargo xtask verify`, so that `cargo insta test` sees them.

#[test]
fn snapshots_are_current() {
    xtask::verify::assert_all(&xtask::Workspace::current().unwrap()).unwrap();
}
