"""The format of a sheet: reading one, and writing the notebooks that come from it."""
