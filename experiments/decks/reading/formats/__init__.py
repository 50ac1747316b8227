"""One reader for each family of files. Each gives sheets of plain text."""
