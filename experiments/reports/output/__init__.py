"""A Page as HTML, PNG, CSV and a workbook."""
