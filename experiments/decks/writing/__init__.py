"""From a deck to a workbook or a CSV file."""
