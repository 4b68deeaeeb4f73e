import pytest

from asobiba.tables import Tables


@pytest.fixture
def db(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
async def tables(db):
    tables = Tables(db)
    async with tables.running():
        yield tables
