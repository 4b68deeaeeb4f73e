"""The one SQLite file: its schema, its writer and its backup. It knows nothing of games."""

from asobiba.store.database import Database, default_path
from asobiba.store.errors import StoreError

__all__ = ["Database", "StoreError", "default_path"]
