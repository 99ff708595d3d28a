"""Glass panes: size them, check them or analyse them."""

from compas_spandrel.glass.api import analyse, check, fields, size
from compas_spandrel.glass.pane import Pane
from compas_spandrel.glass.results import Analysis, Design

__all__ = ["Analysis", "Design", "Pane", "analyse", "check", "fields", "size"]
