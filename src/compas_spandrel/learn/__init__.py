"""Training and scoring. Nothing here is needed to predict."""

from compas_spandrel.learn.training import Training, train

__all__ = ["Training", "train"]
