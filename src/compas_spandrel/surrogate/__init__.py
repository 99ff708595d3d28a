"""Trained models that predict with NumPy: values, error band, domain and file format."""

from compas_spandrel.surrogate import learned  # Each kind of function must be known before a file names it.
from compas_spandrel.surrogate.regressor import Prediction, Regressor, Surrogate

__all__ = ["Prediction", "Regressor", "Surrogate", "learned"]
