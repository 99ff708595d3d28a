"""Writes the components, examples, scripts and reference page from the declarations, in pure Python."""
