"""Reports. `pages` decides what each says, as plain values; `output` turns those into files."""
