"""Grasshopper components and Rhino scripts. Only `host` imports Rhino, so the rest runs anywhere."""
