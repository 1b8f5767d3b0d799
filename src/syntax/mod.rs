pub(crate) mod betza;
