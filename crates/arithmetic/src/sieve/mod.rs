pub(crate) mod powers;
