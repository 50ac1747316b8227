"""A Page as HTML, CSV and a workbook."""
