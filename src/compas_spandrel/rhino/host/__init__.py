"""The only code that calls Rhino and Grasshopper. It moves plain numbers in and out, and decides nothing.

Python.NET picks an overload by the arguments' types, so no NumPy value may be passed on.
"""
