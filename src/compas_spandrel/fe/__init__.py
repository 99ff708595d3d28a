"""Finite elements. Units are N, mm and MPa."""
