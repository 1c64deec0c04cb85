"""The project folder: SQLite for the catalogue, Parquet for samples, and uploaded files as they came."""

from litho_core.project.database import Project

__all__ = ["Project"]
