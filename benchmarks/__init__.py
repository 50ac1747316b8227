"""Measures of speed, scale and strength. Run each from the project's folder: `python -m benchmarks.scale`."""
