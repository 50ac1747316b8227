"""From a file to cards: files give sheets, sheets give tables, tables give cards and settings."""
